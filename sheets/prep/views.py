from functools import cached_property
from typing import NamedTuple

from django.shortcuts import get_object_or_404

from rules.core.document import Document
from sheets.access import CampaignAccess
from sheets.bestiary import listings
from sheets.bestiary.listings import Listing
from sheets.builder.starters import STARTERS
from sheets.campaigns.cards import Pitch
from sheets.forecasts import scenes
from sheets.models import Foe, PreparedEncounter, Sheet
from sheets.play import encounter_forms as playing
from sheets.prep import encounter_forms as forms
from sheets.prep import ready_made_forms
from sheets.prep.one_shot_forms import MakeOneShot
from sheets.web import links
from sheets.web.pages import CampaignPage, SitePage
from sheets.web.queries import SearchForm

CREATURES_OFFERED = 90


class OneShotPage(SitePage):
    template_name = "prep/one_shot.html"
    actions = [MakeOneShot]
    starters = STARTERS.values()


class GmPage(CampaignPage):
    needs = "is_gm"


class PrepPage(GmPage):
    template_name = "prep/prep.html"
    actions = [
        forms.NewEncounter,
        forms.MoveEncounter,
        forms.CountReadyMade,
        playing.StartEncounter,
        *ready_made_forms.ACTIONS,
    ]

    @cached_property
    def encounters(self) -> list[PreparedEncounter]:
        return list(self.campaign.encounters.unplayed().prefetch_related("foes"))

    @cached_property
    def played(self) -> list[PreparedEncounter]:
        return list(self.campaign.encounters.exclude(fight=None).order_by("fight", "position"))

    @cached_property
    def ready_made(self) -> list[Pitch]:
        return [Pitch(sheet) for sheet in self.campaign.sheets.ready_made()]

    def link(self, sheet: Sheet) -> links.SecretLink:
        assert sheet.code
        return links.SecretLink.to(self.request, "take", sheet.code)


class FoeRow(NamedTuple):
    foe: Foe
    document: Document  # under the table's house rules

    @property
    def threat(self) -> float | None:
        return listings.threat_of(self.document)


class OfEncounter(GmPage):
    encounter: PreparedEncounter

    def open_checked(self) -> CampaignAccess:
        """Access is checked first, so that a player cannot tell which encounters exist."""
        opened = super().open_checked()
        self.encounter = get_object_or_404(opened.campaign.encounters, pk=self.kwargs["encounter"])
        return opened


class EncounterPage(OfEncounter):
    template_name = "prep/encounter.html"
    query_names = ["q", "vary"]
    actions = [
        forms.EditEncounter,
        forms.EditFoes,
        forms.AddFoe,
        forms.StepFoes,
        forms.CountFoes,
        forms.RemoveFoes,
        forms.CopyEncounter,
        forms.DeleteEncounter,
        *playing.ACTIONS,
    ]

    def prepare(self) -> None:
        if self.submission:
            self.open_checked()  # reads the encounter again, as the action changed another copy

    @cached_property
    def rows(self) -> list[FoeRow]:
        table = self.campaign.table
        return [FoeRow(foe, foe.document.under(table)) for foe in self.encounter.foes.all()]

    @property
    def has_party(self) -> bool:
        return bool(scenes.party(self.access))

    @property
    def varied(self) -> Foe:
        """Whose number is suggested: the one that the GM has chosen, or else the last added."""
        chosen = (row.foe for row in self.rows if str(row.foe.pk) == self.query.get("vary"))
        return next(chosen, self.rows[-1].foe)

    @cached_property
    def search(self) -> SearchForm:
        return SearchForm(self.query, "Search the bestiary")

    @cached_property
    def creatures(self) -> list[Listing]:
        """Until there is a search, those that suit the table's look."""
        campaign, text = self.campaign, self.search.text
        look = "" if text else campaign.table.look
        return listings.search(campaign.game, self.access.user, text, look, by_threat=True)

    @property
    def offered_creatures(self) -> list[Listing]:
        return self.creatures[:CREATURES_OFFERED]

    @property
    def has_more_creatures(self) -> bool:
        return len(self.creatures) > CREATURES_OFFERED


class OfFoe(OfEncounter):
    foe: Foe

    def open_checked(self) -> CampaignAccess:
        opened = super().open_checked()
        self.foe = get_object_or_404(self.encounter.foes, pk=self.kwargs["foe"])
        return opened


class FoePage(OfFoe):
    template_name = "prep/foe.html"
    actions = [forms.EditFoe]
