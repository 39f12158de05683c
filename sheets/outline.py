"""What a sheet shows, in the one shape that the screen, paper and Markdown all lay out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.core.document import Document
from sheets.art import emblems
from sheets.art.icons import attribute_icon
from sheets.discovery import game_module
from sheets.formatting import number

MOST_BOXES = 60
LONG_FIGURE = 4


class Figure(NamedTuple):
    label: str
    value: str
    note: str = ""
    slot: str = ""  # of the score, or the tally that a fillable sheet lets a player change
    icon: str = ""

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
    icon: str = ""
    price: str = ""
    other_roll: str = ""  # such as a weapon's when thrown; it is in the tag too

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
    side: Literal["left", "right"]
    columns: tuple[str, ...] = ()
    spare: int = 2  # its share of the ruled lines that there is room for
    cards: bool = False
    note: str = ""  # beside the title
    given: tuple[Row, ...] = ()  # on the sheet, though they are no entries: fists, say
    paired: bool = False  # its rows are short enough to stand two abreast
    roll: str = ""  # for rows that have no figure of their own
    # What a stat block gives of each row. With nothing here, it leaves the section out.
    brief: tuple[Literal["name", "tag", "text"], ...] = ("name",)

    @property
    def all_rows(self) -> list[Row]:
        return [*self.rows, *self.given]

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
    icon: str = ""

    @property
    def figure(self) -> Figure:
        return Figure(self.label, number(None if self.now is None else self.total))

    @property
    def slug(self) -> str:
        return self.label.lower().replace(" ", "-")

    @property
    def is_short(self) -> bool:
        """Whether it has a box for every point."""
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


class Tip(NamedTuple):
    """One step of a turn, in this sheet's own numbers."""

    title: str
    text: str


@dataclass(frozen=True)
class Outline:
    identity: list[Figure]  # written on lines, beside the name
    vitals: list[Figure]  # beside the tracks
    attributes: list[Figure]
    sections: list[Section]
    tracks: list[Track]
    turn: list[Tip]
    brief: list[Figure]  # what a GM wants at a glance
    more: Mapping[str, list[Figure]] = field(default_factory=dict)  # rows of tiles, by title
    drawing: Drawing | None = None

    @property
    def figures(self) -> list[Figure]:
        tracks = (track.figure for track in self.tracks)
        more = (figure for figures in self.more.values() for figure in figures)
        return [*self.identity, *tracks, *self.vitals, *self.attributes, *more]

    def section(self, name: str) -> Section:
        return next(section for section in self.sections if section.field == name)


def attribute_figures(document: Document, note: Callable[[int], str]) -> list[Figure]:
    """With the game's own `note` under each score that has been rolled."""
    return [
        Figure(
            label, number(value), "" if value is None else note(value), slot, attribute_icon(slot)
        )
        for slot, label, value in document.attribute_scores()
    ]


def outline(document: Document) -> Outline:
    made: Outline = game_module(document.game, "outline").OUTLINES[document.kind](document)
    return made


def likeness(document: Document) -> tuple[str, ...]:
    """The gallery's group for it, then what to choose an emblem by."""
    found: tuple[str, ...] = game_module(document.game, "outline").LIKENESSES[document.kind](
        document
    )
    return found


def emblem(document: Document, name_only: bool = False) -> str:
    """The one that was chosen, or else one that fits. By its name only, it gives nothing away."""
    if document.emblem in emblems.GALLERY and not name_only:
        return document.emblem
    group, *clues = likeness(document)
    return emblems.fitting(document.look, group, *([document.name] if name_only else clues))


def reference(slug: str) -> Mapping[str, object]:
    """The figures that a game's rules page and summary may read."""
    figures: Mapping[str, object] = game_module(slug, "reference").REFERENCE
    return figures
