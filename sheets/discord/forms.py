from collections.abc import Mapping

from django.utils import timezone

from rules.core.direction import isolated
from rules.core.fields import Json
from rules.core.refusal import Refusal
from sheets.access import CampaignAccess
from sheets.campaigns.forms import CampaignAction
from sheets.discord import addresses, outbox
from sheets.discord.lines import Line
from sheets.discord.news import Bookmark
from sheets.models import Webhook
from sheets.models.discord import Topic, Trouble
from sheets.web import throttle
from sheets.web.actions import Redirect
from sheets.web.editing import Autosave
from sheets.web.fields import Text, Tick

ABOUT = {
    Topic.ROLLS: "With damage and conditions. Never a secret roll, a whisper or an unseen NPC.",
    Topic.APPROVALS: "That one is waiting, or answered. It is named only once it is approved.",
    Topic.AWARDS: "Experience, pay, and whatever you hand out.",
    Topic.RECAPS: "The players’ summary, when an adventure ends.",
}


def topic_fields() -> dict[str, Tick]:
    return {topic.value: Tick(topic.label, about) for topic, about in ABOUT.items()}


class WebhookAction(CampaignAction):
    def webhook(self) -> Webhook:
        found = Webhook.objects.select_for_update().filter(campaign=self.campaign).first()
        if found is None:
            raise Refusal("No Discord channel is connected any more.")
        found.campaign = self.campaign  # the one that this page is drawn from
        return found

    def resume(self, webhook: Webhook) -> None:
        """At once, unless Discord has asked for a pause."""
        throttle.DISCORD_TRIES.spend(throttle.who(self.request))
        if webhook.trouble != Trouble.LIMITED:
            due = timezone.now() if webhook.trouble else webhook.due
            webhook.set(due=due, trouble=Trouble.NONE, failures=0, delivered=None)
            self.campaign.set(discord_is_failing=False)


class Connect(WebhookAction):
    """Or change the address, in which case whatever is waiting goes to the new one."""

    slug = "connect_discord"

    address = Text("Webhook address", required=True, most=400, read=addresses.read)

    def setup(self) -> None:
        if not Webhook.objects.filter(campaign=self.campaign).exists():
            self.fields |= topic_fields()
            self.initial = dict.fromkeys(Topic.values, True)

    def run(self) -> Redirect:
        address = self.cleaned_data["address"]._asdict()
        address |= {"given_by": self.access.seat, "trouble": Trouble.NONE, "due": timezone.now()}
        start = {
            "topics": [topic for topic in Topic.values if self.cleaned_data.get(topic)],
            "version": 0,
            "bookmark_data": Bookmark.at_the_end(self.campaign).dump(),
        }
        webhook, _ = Webhook.objects.update_or_create(
            address, address | start, campaign=self.campaign
        )
        self.resume(webhook)
        outbox.add(webhook, [Line("👋", f"{isolated(self.campaign.name)} will post here.")])
        # A new page, so that a phone is back at the top, where it says how that goes.
        return Redirect(self.request.path, "Connected. A first message is on its way.")


class ChooseTopics(WebhookAction, Autosave[CampaignAccess]):
    slug = "discord_topics"

    def setup(self) -> None:
        self.fields = dict(topic_fields())
        super().setup()

    def stored(self) -> Mapping[str, object]:
        chosen = Webhook.objects.filter(campaign=self.campaign).values_list("topics", flat=True)
        return {topic: topic in (chosen.first() or ()) for topic in Topic.values}

    def save(self, edits: Json) -> str:
        chosen = {**self.stored(), **edits}
        self.webhook().set(topics=[topic for topic, is_on in chosen.items() if is_on])
        return " ".join(
            f"{Topic(k).label}: {'on' if is_on else 'off'}." for k, is_on in edits.items()
        )


class TryAgain(WebhookAction):
    slug = "retry_discord"

    def run(self) -> str:
        webhook = self.webhook()
        if webhook.trouble == Trouble.GONE:
            raise Refusal("That webhook has been deleted in Discord. Give a new address.")
        self.resume(webhook)
        if not webhook.outbox.exists():
            outbox.add(webhook, [Line("👋", f"A test, from {isolated(self.campaign.name)}.")])
        return "Sending."


class DiscardOutbox(WebhookAction):
    slug = "discard_outbox"

    def question(self) -> str:
        return "Never send what is waiting? It stays in the campaign’s log."

    def run(self) -> str:
        webhook = self.webhook()
        webhook.outbox.all().delete()
        webhook.set(dropped=0)
        if webhook.trouble != Trouble.GONE:
            self.resume(webhook)
        return "Nothing is waiting now."


class Disconnect(WebhookAction):
    slug = "disconnect_discord"

    def question(self) -> str:
        return "Stop posting to Discord? The address is forgotten, with whatever is waiting."

    def run(self) -> str:
        self.webhook().disconnect()
        return "Nothing more goes to Discord."


ACTIONS = (Connect, ChooseTopics, TryAgain, DiscardOutbox, Disconnect)
