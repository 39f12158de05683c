"""Starting a campaign, closing it, and its rules."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.urls import reverse

from rules.core.fields import Json
from rules.games import GAMES
from sheets.access import Access, CampaignAccess
from sheets.campaigns import closing, events, seating
from sheets.looks import GAME_OF
from sheets.models import Campaign, Event
from sheets.web.actions import Action, Redirect
from sheets.web.editing import Autosave
from sheets.web.fields import Choice, Text, Tick

# By look; or by game, for a table where each sheet has its own.
KINDS_OF_TABLE = {
    look: f"{game.title}: {game.looks[look]}" if len(game.looks) > 1 else game.title
    for look, game in GAME_OF.items()
} | {slug: f"{game.title}: a mix of looks" for slug, game in GAMES.items() if len(game.looks) > 1}


class CreateCampaign(Action[Access]):
    slug = "create_campaign"
    needs = "anyone"
    admits_guest = True

    name = Text("Campaign’s name", required=True)
    game = Choice("Game and look", KINDS_OF_TABLE)
    gm_name = Text("Your name", required=True, autocomplete="nickname")

    def setup(self) -> None:
        self.initial["gm_name"] = self.access.user.name if self.access.user else ""

    def run(self) -> Redirect:
        values = self.cleaned_data
        game = GAME_OF.get(chosen := values["game"]) or GAMES[chosen]
        table = game.table().with_look(chosen) if chosen in game.looks else game.table()
        seat = seating.create_campaign(
            values["name"], game.slug, self.user, values["gm_name"], table_data=table.dump()
        )
        said = "Your campaign is ready. Show players this link."
        return Redirect(reverse("people", args=[seat.campaign_id]), said)


class CampaignAction(Action[CampaignAccess]):
    needs = "is_gm"

    @property
    def campaign(self) -> Campaign:
        return self.access.campaign

    def announce(self, event: Event) -> str:
        """Add it to the log, and say it."""
        return str(self.access.record(event))


class CloseCampaign(CampaignAction):
    slug = "close_campaign"

    sure = Tick(
        "Delete its log, approvals, journal and prepared encounters for good", required=True
    )

    @contextmanager
    def staged(self) -> Iterator[None]:
        closing.send_sheets_home(self.access.seat)
        yield

    def run(self) -> Redirect:
        closing.close(self.access.seat)
        said = f"{self.campaign} is closed. Its NPCs, and any stash, are among your sheets."
        return Redirect(reverse("sheets"), said)


class TableRules(CampaignAction, Autosave[CampaignAccess]):
    slug = "table_rules"

    def setup(self) -> None:
        options = self.campaign.game.options
        self.fields = {each.name: Choice(each.label, each.choices, each.effect) for each in options}
        super().setup()

    def stored(self) -> Mapping[str, object]:
        return dict(self.campaign.table)

    def save(self, edits: Json) -> str:
        campaign = self.campaign
        campaign.set_table(campaign.table.edit(**edits))
        for sheet in campaign.sheets.all():
            sheet.write(sheet.document, self.access.author)  # takes on the new house rules
        return self.announce(events.RulesChanged(game=campaign.slug, rules=edits))
