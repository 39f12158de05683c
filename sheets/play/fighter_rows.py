"""A fighter's line in the order, as one member of the table may see it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.core.conditions import Condition
from rules.core.encounter import Sheets, unnumbered
from sheets.access import SheetAccess
from sheets.formatting import plural
from sheets.models import Visibility
from sheets.play.fights import FightAccess


class Tag(NamedTuple):
    condition: Condition
    rounds: int | None

    def __str__(self) -> str:
        length = f" · {plural(self.rounds, 'round')}" if self.rounds else ""
        return f"{self.condition}{length}"


def tags(fight: FightAccess, access: SheetAccess) -> list[Tag]:
    return [Tag(each, fight.encounter.rounds_left(access.key, each)) for each in access.conditions]


@dataclass
class FighterRow:
    fight: FightAccess
    access: SheetAccess
    known: Sheets
    is_up: bool

    @cached_property
    def stamp(self) -> object:
        return self.access.stamp, self.is_up, self.is_foe, self.notes, [*map(str, self.tags)]

    @property
    def name(self) -> str:
        """Apart from its number, so that a long one is cut short before that."""
        return unnumbered(str(self.access.sheet))

    @property
    def number(self) -> str:
        return str(self.access.sheet).removeprefix(self.name).strip()

    @property
    def is_fighting(self) -> bool:
        return self.access.key in self.known

    @property
    def is_foe(self) -> bool:
        return self.is_fighting and self.fight.encounter.find(self.access.key).foe

    @property
    def is_unseen(self) -> bool:
        return self.access.visibility == Visibility.UNSEEN

    @property
    def tags(self) -> list[Tag]:
        return tags(self.fight, self.access) if self.access.can_read else []

    @cached_property
    def notes(self) -> list[str]:
        access, encounter = self.access, self.fight.encounter
        document = access.sheet.document
        gauges = document.gauges() if access.can_read else {}
        notes = (
            "up now" if self.is_up else "",
            "has attacked" if access.is_gm and access.key in encounter.acted else "",
            document.state.lower() if access.can_read else "",
            "unseen" if self.is_unseen else "",
            "ally" if self.is_fighting and access.sheet.is_npc and not self.is_foe else "",
            "opposition" if self.is_foe and not access.sheet.is_npc else "",
            encounter.whereabouts(access.key, self.known) if self.is_fighting else "",
            *(f"{label.lower()} {value}" for label, value in gauges.items()),
        )
        return [note for note in notes if note]


def rows(fight: FightAccess) -> list[FighterRow]:
    """In order. With no fight, the party."""
    known, up = fight.known, fight.up
    listed = fight.fighters if fight.is_on else fight.access.party
    return [FighterRow(fight, each, known, each is up) for each in listed]
