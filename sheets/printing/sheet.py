"""A whole sheet on paper: ordinary, in large print, fillable or blank."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sheets.formatting import number
from sheets.outline import Figure
from sheets.printing.printable import MarkedRow, Printable
from sheets.printing.room import Room, plan
from sheets.printing.templates import shorten

LONG_TITLE, LONG_VALUE = 30, 6  # characters; longer ones are set smaller
IMPRINT_TITLE, IMPRINT = 40, 70  # what the foot of a page has room for
LARGE_SPARE = 2  # ruled lines; `plan` measures ordinary print only
UNKNOWN = number(None)


class Tile(NamedTuple):
    label: str
    value: str  # empty where it is to be written in
    note: str
    is_long: bool
    is_field: bool


class RuledSection(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: list[MarkedRow]
    spare: int  # ruled lines under the rows

    @property
    def width(self) -> int:
        """In columns, with the one for names."""
        return 1 + len(self.columns)


@dataclass(frozen=True)
class PaperSheet:
    printable: Printable
    paper: str
    layout: str = "sheet"

    @property
    def is_fillable(self) -> bool:
        return self.layout == "fillable"

    @property
    def has_long_title(self) -> bool:
        return len(self.printable.document.title) > LONG_TITLE

    @property
    def imprint(self) -> str:
        title = shorten(self.printable.document.title, IMPRINT_TITLE)
        return " · ".join(filter(None, (title, shorten(self.printable.imprint, IMPRINT))))

    @property
    def has_columns(self) -> bool:
        return self._room.columns and self.layout != "large"

    @property
    def has_notes(self) -> bool:
        return bool(self.printable.document.notes or self._room.spare["notes"])

    def tile(self, figure: Figure) -> Tile:
        blank = self.printable.blank
        return Tile(
            figure.label,
            value="" if blank or figure.value == UNKNOWN else figure.value,
            note="" if blank else figure.note,
            is_long=len(figure.value) > LONG_VALUE,
            is_field=self.is_fillable and figure.slot == "xp",
        )

    def sections(self, side: str) -> list[RuledSection]:
        return [
            RuledSection(
                each.title, each.columns, self.printable.rows(each), self.spare(each.field)
            )
            for each in self.printable.outline.sections
            if each.side == side and (each.rows or each.spare)
        ]

    def spare(self, field: str) -> int:
        return LARGE_SPARE if self.layout == "large" else self._room.spare[field]

    @cached_property
    def _room(self) -> Room:
        document = self.printable.document
        prose = f"{document.description}\n{document.notes}".strip()
        return plan(self.printable.outline, prose, self.printable.unapproved, self.paper)
