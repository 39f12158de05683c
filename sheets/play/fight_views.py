"""The table: every fighter, whoever is up, and the log. Only a GM has its controls."""

from functools import cached_property
from typing import NamedTuple

from sheets.access import SheetAccess
from sheets.models import PreparedEncounter, Visibility
from sheets.play import (
    aiming,
    encounter_forms,
    events,
    fight_forms,
    fighter_forms,
    fighter_rows,
    log_rows,
    prompt_forms,
    roll_forms,
)
from sheets.play.attacks import Group
from sheets.play.fighter_rows import FighterRow
from sheets.play.fights import FightAccess
from sheets.play.forms import LOG_ACTIONS
from sheets.play.kits import kit_for, situation_names
from sheets.play.log_rows import RECENT, Log, LogRow
from sheets.play.rolls import Rolls
from sheets.play.waiting import WaitingRoll
from sheets.web.actions import Redirect
from sheets.web.pages import Actions, CampaignPage

NEXT_ENCOUNTERS = 4


class Tally(NamedTuple):
    row: LogRow
    waiting: list[WaitingRoll]


class FightPage(CampaignPage):
    template_name = "play/fight.html"
    visibilities = Visibility.choices

    rolls: Rolls | None = None

    def get_actions(self) -> Actions:
        return (
            *fight_forms.ACTIONS,
            *encounter_forms.ACTIONS,
            *fighter_forms.ACTIONS,
            *prompt_forms.ACTIONS,
            *LOG_ACTIONS,
            roll_forms.Reload,
            *kit_for(self.campaign.game).fight_actions,
        )

    def get_query_names(self) -> list[str]:
        return ["actor", *aiming.NAMES, *situation_names(self.campaign.game)]

    def prepare(self) -> Redirect | None:
        if self.submission:
            aiming.forget_lost_target(self.query)
        actor = self.access.sheets.get(self.query.get("actor", "")) or self.fight.up
        if actor and self.access.is_gm:
            self.rolls = Rolls(self.fight, actor, self.query)
        else:
            aiming.forget(self.query)
        return None

    @cached_property
    def fight(self) -> FightAccess:
        return FightAccess(self.access)

    @cached_property
    def fighters(self) -> list[FighterRow]:
        return fighter_rows.rows(self.fight)

    @property
    def turn(self) -> dict[str, object]:
        """The arguments by which a button says which turn it was drawn for."""
        return {"round": self.fight.encounter.round, "up": self.fight.encounter.up}

    @property
    def picked(self) -> list[str]:
        return self.request.POST.getlist("picked")

    @property
    def groups(self) -> list[Group]:
        """That the actor belongs to: its kind, and its side if that has others."""
        if not (self.rolls and self.rolls.aim and self.rolls.actor.sheet.is_npc):
            return []
        kind, side = (Group.around(self.fight, self.rolls.actor, alike) for alike in (True, False))
        distinct = [kind] if kind.members == side.members else [kind, side]
        return [
            group for group in distinct if len(group.members) > 1 and group.has_target(self.fight)
        ]

    @cached_property
    def own(self) -> object:
        presenter = kit_for(self.campaign.game).fight_presenter
        return presenter and presenter(self.fight, self.rolls.actor if self.rolls else None)

    @cached_property
    def played(self) -> list[PreparedEncounter]:
        """Those in this fight, or if there is none, in the last. Only a GM may read them."""
        number = self.fight.encounter.number - (not self.fight.is_on)
        return list(self.campaign.encounters.filter(fight=number)) if self.access.is_gm else []

    @property
    def prepared(self) -> list[PreparedEncounter]:
        """The next few to be played."""
        waiting = self.campaign.encounters.ready_to_play()
        return list(waiting[:NEXT_ENCOUNTERS])

    @property
    def absent_hordes(self) -> dict[str, list[SheetAccess]]:
        kinds = self.fight.absent_kinds.items()
        return {kind: npcs for kind, npcs in kinds if len(npcs) > 1}

    @property
    def absent_party(self) -> list[SheetAccess]:
        absent = self.fight.absent
        return [each for each in absent if not (each.sheet.is_npc or each.sheet.document.gone)]

    @property
    def party_has_vessel(self) -> bool:
        return any(not each.sheet.is_player_character for each in self.absent_party)

    @property
    def has_fallen_npcs(self) -> bool:
        return any(each.sheet.is_npc and each.sheet.document.state for each in self.fight.fighters)

    def tallies(self, waiting: list[WaitingRoll]) -> list[Tally]:
        """Of every request that is still open, and the latest while it is in the recent log."""
        asked = (row for row in self.log.rows if row.entry.is_of(events.AskedForRoll))
        rows = {row.entry.pk: row for row in list(asked)[:1] if row.parts}
        others = {each.entry for each in waiting if not each.is_block and each.entry.pk not in rows}
        rows |= {row.entry.pk: row for row in log_rows.rows(others, self.access)}
        return [
            Tally(row, [each for each in waiting if each.entry.pk == key])
            for key, row in sorted(rows.items(), reverse=True)
        ]

    @cached_property
    def log(self) -> Log:
        return Log(self.access, self.query, RECENT)

    def latest_result(self, answered: LogRow | None) -> LogRow | None:
        return self.log.latest_result(None, answered)
