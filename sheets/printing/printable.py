import base64
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from rules.core.approval import STATUSES, Status
from rules.core.document import Document
from rules.games import GAMES
from sheets.outline import Outline, Row, Section, outline

NOT_CLEARED = "Not cleared by a GM"
LONG_ROW = 400  # characters
MOST_SHOTS = 24  # that have a box each


@dataclass(frozen=True)
class MarkedRow(Row):
    """A row, and its standing with the GM."""

    mark: str = ""  # empty if it needs no approval
    is_unapproved: bool = False

    @property
    def small_print(self) -> str:
        approval = "" if self.is_unapproved else self.mark
        return " · ".join(filter(None, (self.tag, self.chance, approval)))

    @property
    def figures(self) -> str:
        return " · ".join(filter(None, (self.figure, *self.cells)))

    @property
    def prose(self) -> str:
        return self.text + self.origin

    @property
    def is_long(self) -> bool:
        """Enough so that it may break across pages."""
        return len(self.prose) > LONG_ROW or "\n" in self.prose

    @property
    def has_boxes(self) -> bool:
        return 0 < self.load <= MOST_SHOTS


@dataclass
class Printable:
    """A sheet as one reader may see it."""

    document: Document
    portrait: bytes = b""
    statuses: Mapping[str, Status] | None = None  # none: no GM has a say
    url: str = ""
    imprint: str = ""
    dice: str = ""
    holder: str = ""  # whose it is, in a table pack
    blank: bool = field(default=False, kw_only=True)

    @cached_property
    def outline(self) -> Outline:
        return outline(self.document)

    @property
    def game(self) -> str:
        return GAMES[self.document.game].title

    @cached_property
    def marks(self) -> dict[str, str]:
        """Each entry's standing with the GM, in words."""
        if self.statuses is None:
            return {each.entry.id: NOT_CLEARED for each in self.document.petitions()}
        return {key: STATUSES[status] for key, status in self.statuses.items()}

    @cached_property
    def unapproved(self) -> set[str]:
        statuses = self.statuses or {}
        return {key for key in self.marks if statuses.get(key) != "approved"}

    def rows(self, section: Section) -> list[MarkedRow]:
        return [
            MarkedRow(
                **vars(row),
                mark=self.marks.get(row.id, ""),
                is_unapproved=row.id in self.unapproved,
            )
            for row in section.rows
        ]

    @property
    def picture(self) -> str:
        return "data:image/jpeg;base64," + base64.b64encode(self.portrait).decode()
