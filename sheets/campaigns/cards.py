"""The sheets at a table, as the Party page shows them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.core.encounter import kind_of
from sheets.access import SheetAccess
from sheets.formatting import matches, searchable
from sheets.outline import Outline, Row

ROWS_IN_BRIEF = 6


class Gist(NamedTuple):
    title: str
    rows: list[Row]
    has_more: bool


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
            Gist(each.title, each.rows[:ROWS_IN_BRIEF], len(each.rows) > ROWS_IN_BRIEF)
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
