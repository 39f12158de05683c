"""A campaign's Discord channel, and what waits to go there."""

from django.db import models
from django.utils import timezone

from sheets.models.base import CompactEncoder, Row
from sheets.models.campaigns import Campaign, Seat


class Topic(models.TextChoices):
    ROLLS = "rolls", "Open rolls and fights"
    APPROVALS = "approvals", "Requests for the GM, and the answers"
    AWARDS = "awards", "Awards and loot"
    RECAPS = "recaps", "Recaps"


class Trouble(models.TextChoices):
    NONE = "", "None"
    UNREACHABLE = "unreachable", "Discord cannot be reached, or did not answer in time."
    BROKEN = "broken", "Discord answered with an error."
    LIMITED = "limited", "Discord has asked for a pause."
    REFUSED = "refused", "Discord refused a message."
    GONE = "gone", "Discord no longer knows this webhook."


class Webhook(Row):
    campaign = models.OneToOneField(
        Campaign, models.CASCADE, primary_key=True, related_name="webhook"
    )
    given_by = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    # The parts of its address. The host is never stored, so nothing can be sent to another.
    number = models.CharField(max_length=20)
    token = models.CharField(max_length=200)
    thread = models.CharField(max_length=20, default="")
    topics = models.JSONField(default=list)

    # How far the campaign has been read into the outbox.
    version = models.PositiveBigIntegerField()
    bookmark_data = models.JSONField(encoder=CompactEncoder)
    dropped = models.PositiveIntegerField(default=0)  # from a full outbox

    due = models.DateTimeField(null=True, default=timezone.now)  # none: only when the GM says
    held_until = models.DateTimeField(default=timezone.now)  # by the server that is sending
    failures = models.PositiveIntegerField(default=0)  # in a row
    trouble = models.CharField(max_length=20, choices=Trouble, default="")
    delivered = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Webhook {self.number}"

    def disconnect(self) -> None:
        self.campaign.set(discord_is_failing=False)
        self.delete()


class Outgoing(models.Model):
    """A line for the channel, deleted once Discord has it."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="outbox")
    text = models.TextField()

    def __str__(self) -> str:
        return self.text
