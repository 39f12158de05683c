"""The GM's overview of a table, which says less of each sheet the more of them there are."""

from collections.abc import Sequence
from typing import NamedTuple

from sheets.outline import Section, Track
from sheets.printing.printable import Printable
from sheets.printing.templates import shorten

ROOMY, UNCROWDED, LISTED = 6, 8, 14  # the most glances of a page that is so
ROOMY_ROWS, TIGHT_ROWS = 12, 5  # of each section
TITLES, SUBTITLE, NAME, ATTRIBUTE = 90, 50, 24, 3  # characters


class Pair(NamedTuple):
    label: str
    value: str
    is_unapproved: bool = False


class Excerpt(NamedTuple):
    """The first rows of a section."""

    label: str
    pairs: list[Pair]
    left_out: int


class Glance(NamedTuple):
    title: str
    holder: str
    subtitle: str
    tracks: list[Track]
    figures: list[Pair]
    excerpts: list[Excerpt]


class Overview:
    def __init__(self, sheets: Sequence[Printable]) -> None:
        groups = _alike(sheets)
        self.is_roomy = len(groups) <= ROOMY
        self.is_crowded = len(groups) > UNCROWDED
        rows = ROOMY_ROWS if self.is_roomy else TIGHT_ROWS if len(groups) <= LISTED else 0
        self.glances = [_glance(group, rows) for group in groups]


def _alike(sheets: Sequence[Printable]) -> list[list[Printable]]:
    """Grouped where they differ in name alone, so that six zombies take one row."""
    groups: dict[str, list[Printable]] = {}
    for each in sheets:
        groups.setdefault(each.document.edit(name="").fresh.model_dump_json(), []).append(each)
    return list(groups.values())


def _glance(group: list[Printable], rows: int) -> Glance:
    sheet = group[0]
    sections = filter(_matters_in_play, sheet.outline.sections) if rows else ()
    return Glance(
        shorten(", ".join(each.document.title for each in group), TITLES),
        shorten(sheet.holder, NAME),
        shorten(sheet.document.subtitle, SUBTITLE),
        sheet.outline.tracks,
        [
            Pair(figure.label[:ATTRIBUTE] if figure.slot else figure.label, figure.value)
            for figure in sheet.outline.brief
        ],
        [_excerpt(sheet, section, rows) for section in sections],
    )


def _matters_in_play(section: Section) -> bool:
    return any(section.cards or section.columns or row.figure for row in section.rows)


def _excerpt(sheet: Printable, section: Section, most: int) -> Excerpt:
    pairs = [
        Pair(shorten(row.name, NAME), row.figure or ", ".join(row.cells[:2]), row.is_unapproved)
        for row in sheet.rows(section)[:most]
    ]
    return Excerpt(section.field, pairs, len(section.rows) - len(pairs))
