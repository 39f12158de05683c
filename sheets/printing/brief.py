"""A sheet in few words, for stat blocks and cards."""

from typing import NamedTuple

from rules.core.direction import isolated
from sheets.outline import Figure, Section
from sheets.printing.measure import fitted
from sheets.printing.printable import MarkedRow, Printable

STRIP = 6  # figures abreast
SHORT_LABEL = 3  # letters
BEHAVIOUR_ACROSS = 90  # ems


class Phrase(NamedTuple):
    name: str
    rest: str


class Excerpt(NamedTuple):
    title: str
    phrases: list[Phrase]

    @property
    def text(self) -> str:
        return " ".join(isolated(phrase.name) + phrase.rest for phrase in self.phrases)


def behaviour(npc: Printable) -> str:
    return fitted(" ".join(npc.document.description.split()), BEHAVIOUR_ACROSS)


def strips(printable: Printable) -> list[list[Figure]]:
    figures = [
        each._replace(label=each.label[:SHORT_LABEL].upper()) if each.slot else each
        for each in printable.outline.brief
    ]
    return [figures[start : start + STRIP] for start in range(0, len(figures), STRIP)]


def excerpts(
    printable: Printable, with_given: bool = True, beside_cards: bool = False
) -> list[Excerpt]:
    """`with_given` includes the rows that every sheet has, such as fists, which have no id.

    `beside_cards` leaves out the text of each entry that has a card of its own.
    """
    return [
        Excerpt(section.title, [_phrase(section, row, beside_cards) for row in rows])
        for section in printable.outline.sections
        if section.brief and (rows := [r for r in printable.rows(section) if r.id or with_given])
    ]


def _phrase(section: Section, row: MarkedRow, beside_cards: bool) -> Phrase:
    cells = section.labelled(row) if section.columns else ()
    figures = [row.figure, *(_cell(column, cell) for column, cell in cells)]
    figures += [row.tag if "tag" in section.brief else row.other_roll]
    listed = ", ".join(map(isolated, filter(None, figures)))
    if row.is_unapproved:
        listed = f"{listed} ({row.mark})".strip()
    has_text = "text" in section.brief and not (beside_cards and section.cards)
    text = isolated(" ".join(row.text.split())) if has_text else ""
    return Phrase(row.name, (f" {listed}" if listed else "") + (f": {text}" if text else "."))


def _cell(column: str, cell: str) -> str:
    """Such as “range 10/20/30 ft”, from under the heading “Range, ft”."""
    label, _, unit = column.lower().partition(", ")
    return f"{label} {cell} {unit}".strip()
