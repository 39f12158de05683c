from functools import cached_property
from typing import NamedTuple

from rules.core.encounter import Encounter, Fighter
from sheets.access import SheetAccess
from sheets.models import Visibility
from sheets.play import aiming, fight_forms, fights
from sheets.play.forms import LOG_ACTIONS
from sheets.play.kits import kit_for, situation_names
from sheets.play.presenters import RECENT, Log
from sheets.web.actions import Redirect
from sheets.web.pages import Actions, CampaignPage


class FighterRow(NamedTuple):
    access: SheetAccess
    is_foe: bool
    is_up: bool
    is_unseen: bool
    notes: list[str]


class FightPage(CampaignPage):
    template_name = "play/fight.html"

    aim: aiming.Aim | None = None

    def get_actions(self) -> Actions:
        return (*fight_forms.ACTIONS, *LOG_ACTIONS, *kit_for(self.campaign.game).fight_actions)

    def get_query_names(self) -> list[str]:
        return ["arrange", *aiming.NAMES, *situation_names(self.campaign.game)]

    def prepare(self) -> Redirect | None:
        if self.submission:
            self.query.pop("fell", None)  # they have acted since they were told
        if actor := aiming.choose_actor(self.access, self.query):
            self.aim = aiming.Aim(self.access, actor, self.query)
        return None

    @property
    def encounter(self) -> Encounter:
        return self.campaign.encounter

    @cached_property
    def fighters(self) -> list[FighterRow]:
        titles = fights.titles(self.access)
        return [self._row(fighter, each, titles) for fighter, each in fights.fighters(self.access)]

    def _row(self, fighter: Fighter, access: SheetAccess, titles: dict[str, str]) -> FighterRow:
        is_up, seen = fighter.sheet == self.encounter.up, access.visibility
        notes = (
            "opposition" if fighter.foe else "party",
            "up now" if is_up else "",
            self.encounter.whereabouts(fighter.sheet, fights.documents(self.access)),
            seen.label.lower() if self.access.is_gm and seen != Visibility.OPEN else "",
        )
        return FighterRow(
            access, fighter.foe, is_up, seen == Visibility.UNSEEN, [n for n in notes if n]
        )

    @property
    def is_arranging(self) -> bool:
        return self.access.is_gm and bool(self.query.get("arrange"))

    @property
    def any_fallen(self) -> bool:
        return bool(fights.fallen(self.access))

    @cached_property
    def absent(self) -> list[SheetAccess]:
        present = {fighter.sheet for fighter in self.encounter.fighters}
        return [each for key, each in self.access.sheets.items() if key not in present]

    @property
    def party_is_absent(self) -> bool:
        return bool(
            {e.key for e in fights.living_party(self.access)} & {e.key for e in self.absent}
        )

    @property
    def own_template(self) -> str:
        return f"games/{self.campaign.slug}/fight.html"

    @cached_property
    def log(self) -> Log:
        return Log(self.access.log(), self.access, self.query, RECENT)
