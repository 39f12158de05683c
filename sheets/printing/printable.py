from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from rules.core.approval import STATUSES, Status
from rules.core.direction import dotted
from rules.core.document import Document
from rules.core.game import Game
from rules.core.table import Table
from rules.games import GAMES
from sheets.outline import Outline, Row, Section, Tip, emblem, outline

LONG_ROW = 400  # characters
MOST_SHOTS = 24  # that have a box each


@dataclass(frozen=True)
class MarkedRow(Row):
    """A row, and its standing with the GM."""

    status: Status | None = None  # none if it needs no approval

    @property
    def mark(self) -> str:
        return STATUSES[self.status] if self.status else ""

    @property
    def is_unapproved(self) -> bool:
        return self.status not in (None, "approved")

    @property
    def small_print(self) -> str:
        return " · ".join(filter(None, (self.tag, self.chance)))

    @property
    def is_long(self) -> bool:
        """A long row may break across pages."""
        prose = self.text + self.origin
        return len(prose) > LONG_ROW or "\n" in prose

    @property
    def has_boxes(self) -> bool:
        return 0 < self.load <= MOST_SHOTS


@dataclass
class Printable:
    """A sheet as one reader may see it."""

    document: Document
    portrait: bytes = b""
    statuses: Mapping[str, Status] = field(default_factory=dict)
    url: str = ""
    is_on_offer: bool = False  # its `url` takes it
    imprint: str = ""
    dice: str = ""
    holder: str = ""  # whose seat it belongs to
    campaign: str = ""
    table: Table | None = None  # its campaign's rules
    turn: list[Tip] | None = None  # tips that leave out what the GM has not approved
    blank: bool = field(default=False, kw_only=True)

    @cached_property
    def outline(self) -> Outline:
        whole = outline(self.document)
        return whole if self.turn is None else replace(whole, turn=self.turn)

    @cached_property
    def emblem(self) -> str:
        return emblem(self.document)

    @property
    def game(self) -> Game:
        return GAMES[self.document.game]

    @property
    def player(self) -> str:
        return self.document.player or self.holder

    @property
    def byline(self) -> str:
        return " · ".join(filter(None, (self.document.subtitle, dotted(self.player))))

    @cached_property
    def remarks(self) -> list[str]:
        """What is outside the rules, so that such a sheet does not look legal on paper."""
        found = self.document.all_remarks(self.table or self.game.table())
        return [] if self.blank else [remark.text for remark in found if not remark.todo]

    def rows(self, section: Section) -> list[MarkedRow]:
        return [
            MarkedRow(**vars(row), status=self.statuses.get(row.id)) for row in section.all_rows
        ]
