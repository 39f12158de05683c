"""A whole sheet, ready for `templates/sheet` to lay out."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sheets.art.icons import ORNAMENTS
from sheets.formatting import number
from sheets.outline import Figure, Section, Track
from sheets.printing.fitting import Fit, best_fit, boxes_a_row, can_pair
from sheets.printing.measure import width
from sheets.printing.printable import MarkedRow, Printable
from sheets.printing.templates import shorten

TITLE_SIZES = {"": 8.5, "long": 13, "longer": 20}  # by the most ems that each suits
LONG_VALUE = 3  # characters; longer ones are set smaller
IMPRINT_TITLE, IMPRINT, CAMPAIGN = 30, 95, 40  # what the head and foot of a page have room for
UNKNOWN = number(None)  # a score that is not rolled yet


class Tile(NamedTuple):
    label: str
    value: str  # empty where it is to be written in
    note: str
    icon: str
    is_long: bool
    is_field: bool

    @property
    def is_bonus(self) -> bool:
        """Whether its note is a figure that is added to rolls."""
        return self.note.startswith(("+", "−"))


class RuledSection(NamedTuple):
    section: Section
    rows: list[MarkedRow]
    spare: int  # ruled lines under the rows
    has_width: bool  # for two rows abreast

    @property
    def is_paired(self) -> bool:
        return self.has_width and can_pair(self.rows)


@dataclass(frozen=True)
class SheetLayout:
    """What a sheet has both on screen and on paper."""

    printable: Printable
    look: str

    classes = ""
    imprint = ""
    is_fillable = False
    is_ruled = False  # wherever its text leaves room
    is_flowing = False  # in one column, over several pages
    heading = "h2"
    subheading = "h3"

    @property
    def ornament(self) -> str:
        return ORNAMENTS.get(self.look, "")

    @property
    def title_size(self) -> str:
        ems = width(self.printable.document.title)
        return next((size for size, most in TITLE_SIZES.items() if ems <= most), "longest")

    @property
    def boxes_a_row(self) -> int:
        return boxes_a_row(self.printable.outline)

    @property
    def campaign(self) -> str:
        offer = " · scan to take" * self.printable.is_on_offer
        return shorten(self.printable.campaign, CAMPAIGN - len(offer)) + offer

    @property
    def has_story(self) -> bool:
        document = self.printable.document
        return bool(self.is_ruled or document.description or document.notes)

    @property
    def remarks(self) -> list[str]:
        return self.printable.remarks

    @property
    def identity(self) -> list[Tile]:
        figures = [*self.printable.outline.identity, Figure("Player", self.printable.player)]
        return [self.tile(figure) for figure in figures]

    def tile(self, figure: Figure) -> Tile:
        blank = self.printable.blank
        return Tile(
            figure.label,
            value="" if blank or figure.value == UNKNOWN else figure.value,
            note="" if blank else figure.note,
            icon=figure.icon,
            is_long=len(figure.value) > LONG_VALUE,
            is_field=self.is_fillable and figure.slot == "xp",
        )

    def sections(self, side: str, tables: bool = False) -> list[RuledSection]:
        return [
            RuledSection(each, self.printable.rows(each), self.spare(each), self.has_width(each))
            for each in self.printable.outline.sections
            if each.side == side
            and bool(each.columns) == tables
            and (each.all_rows or self.spare(each))
        ]

    def spare(self, section: Section) -> int:
        return 0

    def has_width(self, section: Section) -> bool:
        return section.paired

    def used(self, track: Track) -> int:
        """How many of its boxes are ticked."""
        return 0

    def fired(self, row: MarkedRow) -> int:
        return 0

    def link(self, part: str) -> str:
        """Where a part of the sheet, or an entry, is edited."""
        return ""

    def anchor(self, section: Section) -> str:
        """The id of its heading, if links lead there."""
        return ""


class PlayedSheet(SheetLayout):
    """On a screen, where no pencil will tick off what play has used."""

    def used(self, track: Track) -> int:
        return 0 if track.now is None else track.total - track.now

    def fired(self, row: MarkedRow) -> int:
        return row.load - row.left


@dataclass(frozen=True)
class PaperSheet(SheetLayout):
    """Ordinary, in large print, fillable or blank."""

    paper: str
    layout: str = "sheet"

    heading = "h1"
    subheading = "h2"

    @property
    def is_fillable(self) -> bool:  # type: ignore[override]
        return self.layout == "fillable"

    @property
    def is_ruled(self) -> bool:  # type: ignore[override]
        return self._fit.in_columns

    @property
    def is_flowing(self) -> bool:  # type: ignore[override]
        return not self._fit.in_columns

    @property
    def classes(self) -> str:  # type: ignore[override]
        return f"{self._fit.size} {'flowing' if self.is_flowing else 'in-columns'}"

    @property
    def imprint(self) -> str:  # type: ignore[override]
        printable = self.printable
        if printable.blank:
            return ""
        dice = printable.dice and f"scores {printable.dice}"
        about = shorten(" · ".join(filter(None, (printable.imprint, dice))), IMPRINT)
        return " · ".join(filter(None, (shorten(printable.document.title, IMPRINT_TITLE), about)))

    def spare(self, section: Section) -> int:
        return self._fit.spare[section.field]

    def has_width(self, section: Section) -> bool:
        return section.paired or (section.side == "left" and self.is_flowing)

    @cached_property
    def _fit(self) -> Fit:
        if self.layout == "large":  # no ruled lines, which would spill onto a page of their own
            sections = self.printable.outline.sections
            return Fit("large", {each.field: 0 for each in sections}, in_columns=False)
        return best_fit(self.printable, self.paper)
