"""What a sheet shows, in the one shape that the screen, paper and Markdown all lay out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.core.document import Document
from sheets.discovery import game_module

MOST_BOXES = 60
LONG_FIGURE = 4


class Figure(NamedTuple):
    label: str
    value: str
    note: str = ""
    slot: str = ""  # of the score, or the tally that a fillable sheet lets a player change

    @property
    def is_long(self) -> bool:
        return len(self.value) > LONG_FIGURE


@dataclass(frozen=True)
class Row:
    id: str
    name: str
    tag: str = ""
    figure: str = ""
    chance: str = ""
    text: str = ""
    origin: str = ""
    cells: tuple[str, ...] = ()  # under the section's columns
    load: int = 0  # shots to tick off
    left: int = 0

    @property
    def key_figure(self) -> str:
        """Its score, or a weapon's damage."""
        return self.figure or "".join(self.cells[1:2])

    @property
    def gist(self) -> str:
        return self.text or self.tag or self.key_figure


@dataclass(frozen=True)
class Section:
    field: str
    title: str
    rows: list[Row]
    side: Literal["left", "right", "wide"]
    columns: tuple[str, ...] = ()
    spare: int = 2  # its share of the ruled lines that there is room for
    cards: bool = False

    def labelled(self, row: Row) -> list[tuple[str, str]]:
        """The row's cells that have something in them, each with its column."""
        return [
            (column, cell) for column, cell in zip(self.columns, row.cells, strict=True) if cell
        ]


class Track(NamedTuple):
    """Boxes to tick off. A long track counts by place value, so any size fits in a few rows."""

    label: str
    total: int
    now: int | None
    note: str = ""

    @property
    def slug(self) -> str:
        return self.label.lower().replace(" ", "-")

    @property
    def is_short(self) -> bool:
        """Enough so to have a box for every point."""
        return self.total <= MOST_BOXES

    @property
    def rows(self) -> list[tuple[int, int]]:
        """What each box of a row is worth, and how many boxes it has."""
        if self.is_short:
            return [(1, self.total)]
        top = 10 ** (len(str(self.total // 3)) - 1)
        lower = [(10**power, 9) for power in reversed(range(len(str(top)) - 1))]
        return [(top, self.total // top), *lower]


class Shape(NamedTuple):
    symbol: str
    x: float
    scale: float
    stroke: float
    label: str
    filled: bool
    ringed: bool  # too small to find otherwise


class Drawing(NamedTuple):
    """Things side by side to one scale, in a strip 600 units wide."""

    shapes: list[Shape]
    view_box: str
    description: str


@dataclass(frozen=True)
class Outline:
    identity: list[Figure]  # written on lines, beside the name
    vitals: list[Figure]
    attributes: list[Figure]
    sections: list[Section]
    tracks: list[Track]
    reminder: str
    brief: list[Figure]  # what a GM wants at a glance
    more: list[Figure] = field(default_factory=list)
    drawing: Drawing | None = None

    @property
    def figures(self) -> list[Figure]:
        return self.identity + self.vitals + self.attributes + self.more

    def section(self, name: str) -> Section:
        return next(section for section in self.sections if section.field == name)


def outline(document: Document) -> Outline:
    made: Outline = game_module(document.game, "outline").OUTLINES[document.kind](document)
    return made


def reference(slug: str) -> Mapping[str, object]:
    """The figures that a game's rules page and summary may read."""
    figures: Mapping[str, object] = game_module(slug, "reference").REFERENCE
    return figures
