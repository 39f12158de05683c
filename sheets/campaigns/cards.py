"""Sheets in brief: those at a table, and the ready-made characters who wait to join it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.core.encounter import kind_of
from sheets.access import SheetAccess
from sheets.formatting import matches, searchable
from sheets.models import Sheet
from sheets.outline import Outline, Row, Section

ROWS_ON_A_CARD = 6
ROWS_IN_A_PITCH = 5


class Gist(NamedTuple):
    """The first few rows of one of a sheet's lists."""

    title: str
    rows: list[Row]
    has_more: bool

    @classmethod
    def of(cls, section: Section, most: int) -> "Gist":
        return cls(section.title, section.rows[:most], len(section.rows) > most)


@dataclass
class Pitch:
    """Enough of a ready-made character to choose it by."""

    sheet: Sheet

    @property
    def outline(self) -> Outline:
        return self.sheet.contents.outline

    @property
    def gists(self) -> list[Gist]:
        """The lists of what it can do."""
        return [
            Gist.of(each, ROWS_IN_A_PITCH)
            for each in self.outline.sections
            if each.rows and (each.cards or any(row.key_figure for row in each.rows))
        ]


@dataclass
class SheetCard:
    access: SheetAccess

    @property
    def outline(self) -> Outline:
        return self.access.sheet.contents.playable_outline

    @property
    def gists(self) -> list[Gist]:
        """The lists that have figures in them."""
        return [
            Gist.of(each, ROWS_ON_A_CARD)
            for each in self.outline.sections
            if each.rows and each.rows[0].key_figure
        ]

    @property
    def dice(self) -> str:
        sheet = self.access.sheet
        return sheet.provenance.summary(sheet.playable) or "none yet"

    @property
    def printout(self) -> Literal["none", "current", "old"]:
        sheet = self.access.sheet
        if not sheet.printed:
            return "none"
        return "current" if sheet.printed == sheet.edition else "old"

    @property
    def can_give(self) -> bool:
        return self.access.can_share and bool(self.access.sheet.document.shared)

    @property
    def keywords(self) -> str:
        """Only what the reader may know, or a search would tell them more."""
        document = self.access.sheet.document
        known = (document.subtitle, document.description) if self.access.can_read else ()
        return searchable(" ".join((document.title, *known)))


class Horde(NamedTuple):
    """NPCs of one kind."""

    name: str
    cards: list[SheetCard]

    @property
    def standing(self) -> int:
        return sum(not card.access.sheet.document.state for card in self.cards)


def hordes(npcs: Iterable[SheetAccess], search: str) -> list[Horde]:
    """By name. What a search finds is shown one by one."""
    cards = [SheetCard(each) for each in npcs]
    if search:
        return [Horde(str(c.access.sheet), [c]) for c in cards if matches(search, c.keywords)]
    kinds = defaultdict(list)
    for card in cards:
        kinds[kind_of(card.access.sheet.document)].append(card)
    return [Horde(name, kinds[name]) for name in sorted(kinds, key=searchable)]
