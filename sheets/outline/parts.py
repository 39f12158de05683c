from dataclasses import dataclass, field
from typing import Literal, NamedTuple

MOST_BOXES = 60


class Figure(NamedTuple):
    label: str
    value: str
    note: str = ""
    slot: str = ""  # of the score, or the tally that a fillable sheet lets a player change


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


@dataclass(frozen=True)
class Section:
    field: str
    title: str
    rows: list[Row]
    side: Literal["left", "right", "wide"]
    columns: tuple[str, ...] = ()
    spare: int = 2  # its share of the ruled lines that there is room for
    cards: bool = False


class Track(NamedTuple):
    """Boxes to tick off. A long track counts by place value, so any size fits in a few rows."""

    label: str
    total: int
    now: int | None
    note: str = ""

    @property
    def rows(self) -> list[tuple[int, int]]:
        """What each box of a row is worth, and how many boxes it has."""
        if self.total <= MOST_BOXES:
            return [(1, self.total)]
        top = 10 ** (len(str(self.total // 3)) - 1)
        lower = [(10**power, 9) for power in reversed(range(len(str(top)) - 1))]
        return [(top, self.total // top), *lower]


class Drawing(NamedTuple):
    """Things side by side to one scale, in a strip 600 units wide."""

    shapes: list[tuple[str, float, float, str]]  # symbol, x, width, label
    height: float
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

    def section(self, name: str) -> Section:
        return next(section for section in self.sections if section.field == name)
