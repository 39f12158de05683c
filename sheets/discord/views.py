from functools import cached_property

from sheets.discord import forms
from sheets.models import Webhook
from sheets.models.discord import Trouble
from sheets.web.pages import CampaignPage

ADVICE = {
    Trouble.UNREACHABLE: "Is this computer online? It keeps trying.",
    Trouble.BROKEN: "It keeps trying.",
    Trouble.LIMITED: "Sending goes on by itself afterwards.",
    Trouble.REFUSED: (
        "A forum channel needs ?thread_id= and a post’s id after the address. A word filter may "
        "also be the cause: if so, discard what is waiting."
    ),
    Trouble.GONE: "Make a new one, and give its address below. What is waiting will go there.",
}


class DiscordPage(CampaignPage):
    template_name = "discord/discord.html"
    needs = "is_gm"
    actions = forms.ACTIONS

    @cached_property
    def webhook(self) -> Webhook | None:
        """Without its secret, which no page shows again."""
        return Webhook.objects.filter(campaign=self.campaign).defer("token").first()

    @cached_property
    def waiting(self) -> int:
        """How many lines have yet to be sent."""
        return self.webhook.outbox.count() if self.webhook else 0

    @property
    def trouble(self) -> str:
        assert self.webhook
        trouble = Trouble(self.webhook.trouble)
        return f"{trouble.label} {ADVICE[trouble]}" if trouble else ""

    @property
    def is_gone(self) -> bool:
        return self.webhook is not None and self.webhook.trouble == Trouble.GONE
