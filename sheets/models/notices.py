from typing import Self

from django.db import models
from django.utils import timezone

from sheets.models.accounts import User


class NoticeQuerySet(models.QuerySet["Notice"]):
    def of_losing_seats(self, campaigns: list[str]) -> Self:
        """No longer true once the seats are back."""
        return self.filter(kind=Notice.Kind.RESEATED, campaign__in=campaigns)


class Notice(models.Model):
    """Tells someone what another person has taken from them, until they have read it."""

    class Kind(models.TextChoices):
        REMOVED = "removed"
        RESEATED = "reseated"
        ARRIVED = "arrived"
        CLOSED = "closed"
        DEMOTED = "demoted"
        WITHDRAWN = "withdrawn"

    WORDS: dict[str, str] = {
        Kind.REMOVED: "{by} removed you from {campaign}. Your characters are under Sheets.",
        Kind.RESEATED: (
            "Your seat at {campaign} has moved to another device, with its characters, and any "
            "share links to them have ended. Copies are in your Archive, under Sheets. To have the "
            "seat here, open the invitation."
        ),
        Kind.ARRIVED: (
            "Your seat at {campaign} is on this device now. The recovery link or password that you "
            "had before no longer leads to it: see Account for this device’s."
        ),
        Kind.CLOSED: (
            "{by} closed {campaign}. Your characters are under Sheets, with a copy of any sheet "
            "that belonged to the party."
        ),
        Kind.DEMOTED: (
            "{by} made you a player at {campaign}. You keep your characters; its NPCs and journal "
            "stay with the campaign."
        ),
        Kind.WITHDRAWN: (
            "{by} took {sheet} out of {campaign}. The sheet is under Sheets, without its approvals."
        ),
    }

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=20, choices=Kind)
    # Names and not keys: the reader can no longer see these rows, if they still exist.
    campaign = models.CharField(max_length=200)
    by = models.CharField(max_length=200)
    sheet = models.CharField(max_length=200, default="")
    created = models.DateTimeField(default=timezone.now)

    objects = NoticeQuerySet.as_manager()

    def __str__(self) -> str:
        return self.WORDS[self.kind].format(campaign=self.campaign, by=self.by, sheet=self.sheet)
