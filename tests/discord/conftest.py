import pytest
from django.utils import timezone

from sheets.discord import outbox
from sheets.models import Webhook
from tests.discord.stand_in import ADDRESS, Discord

TOPICS = ("rolls", "approvals", "awards", "recaps")


class Channel:
    """A campaign's, with the courier's rounds made by hand."""

    def __init__(self, cast, discord):
        self.cast, self.discord, self.url = cast, discord, cast.at("discord/")

    def connect(self, *topics, address=ADDRESS):
        ticked = dict.fromkeys(topics or TOPICS, "on")
        self.cast.gm.do(self.url, "connect_discord", address=address, **ticked)
        return self

    @property
    def webhook(self):
        return Webhook.objects.get()

    def round(self):
        for webhook in outbox.behind():
            outbox.collect(webhook)
        for webhook in outbox.due():
            outbox.deliver(webhook.pk)

    def pause(self):
        """The seconds until the next try, which then pass."""
        seconds = (self.webhook.due - timezone.now()).total_seconds()
        self.webhook.set(due=timezone.now())
        return round(seconds)

    def news(self):
        """The lines that have come since it was last asked."""
        while outbox.behind() or outbox.due():
            self.round()
        lines = self.discord.lines
        self.discord.messages.clear()
        return lines


@pytest.fixture
def discord(settings):
    with Discord() as stand_in:
        settings.DISCORD_API = stand_in.api
        yield stand_in


@pytest.fixture
def unconnected(cast, discord):
    return Channel(cast, discord)


@pytest.fixture
def channel(unconnected):
    assert unconnected.connect().news() == ["👋 **Low Marrow will post here.**"]
    return unconnected
