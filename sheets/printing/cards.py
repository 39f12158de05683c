"""Cards to cut out, all of one size. What does not fit on one goes on to another."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from math import ceil
from typing import NamedTuple

from rules.core.direction import isolated
from sheets.outline import Figure, Track
from sheets.printing import brief
from sheets.printing.measure import fitted, wrap
from sheets.printing.printable import MarkedRow, Printable

# From `print-table.css`: ems across a card's text and its title, and lines of text.
ACROSS, TITLE_ACROSS, ABOUT_ACROSS, LINES = 21.4, 17, 18, 19
FEW_LINES, STRIP_LINES, BOXES_A_ROW = 5, 2.6, 20
CARDS_A_PART = 18


class Paragraph(NamedTuple):
    bold: str
    rest: str = ""


class Card(NamedTuple):
    sheet: Printable
    title: str
    about: str
    icon: str
    foot: str
    paragraphs: list[Paragraph] = []
    strips: list[list[Figure]] = []
    tracks: list[Track] = []
    is_roomy: bool = False  # enough so for a large icon and larger type
    boxes_a_row: int = BOXES_A_ROW


def for_player(sheet: Printable) -> list[Card]:
    return [*_for_sheet(sheet, beside_cards=True), *_for_entries(sheet)]


def for_npc(sheet: Printable) -> list[Card]:
    """With how it behaves, unless that would take another card."""
    told = list(_for_sheet(sheet, behaviour=brief.behaviour(sheet)))
    return told if len(told) == 1 else min(told, list(_for_sheet(sheet)), key=len)


def _for_entries(sheet: Printable) -> Iterator[Card]:
    """One for each power and spell."""
    for section in sheet.outline.sections:
        for row in sheet.rows(section) if section.cards else ():
            about = f"roll {row.figure}, {row.chance}" if row.figure else section.roll
            foot = fitted(sheet.document.title, ABOUT_ACROSS)
            yield from _deal(Card(sheet, row.name, about, row.icon, foot), _of_entry(row))


def _for_sheet(sheet: Printable, beside_cards: bool = False, behaviour: str = "") -> Iterator[Card]:
    """All that it takes to play it."""
    document, tracks = sheet.document, sheet.outline.tracks
    about, foot = (fitted(text, ABOUT_ACROSS) for text in (document.subtitle, sheet.campaign))
    card = Card(sheet, document.title, about, "", foot, [], brief.strips(sheet), tracks)
    excerpts = brief.excerpts(sheet, beside_cards=beside_cards)
    lists = [Paragraph(each.title, f" {each.text}") for each in excerpts]
    notes = [Paragraph("Note", f" {remark}") for remark in sheet.remarks]
    told = [Paragraph("", isolated(behaviour))] if behaviour else []
    return _deal(card, [*told, *lists, *notes])


def _of_entry(row: MarkedRow) -> Iterator[Paragraph]:
    if row.tag:
        yield Paragraph(f"Damage {row.tag}")
    for text in (row.text, row.origin and f"Origin: {isolated(row.origin)}"):
        yield from (Paragraph("", line) for line in text.splitlines() if line)
    if row.is_unapproved:
        yield Paragraph(row.mark, " · GM’s initials\u00a0______")


def _deal(card: Card, paragraphs: Iterable[Paragraph]) -> Iterator[Card]:
    if (title := fitted(card.title, TITLE_ACROSS)) != card.title:
        card, paragraphs = card._replace(title=title), (Paragraph(card.title), *paragraphs)
    lines = [(number, line) for number, each in enumerate(paragraphs) for line in _lines(each)]
    first = LINES - ceil(STRIP_LINES * len(card.strips) + sum(map(_track_lines, card.tracks)))
    hands = [lines[:first], *(lines[at : at + LINES] for at in range(first, len(lines), LINES))]
    for number, hand in enumerate(hands, 1):
        count = f"{number} of {len(hands)}" if len(hands) > 1 else ""
        foot = " · ".join(filter(None, (card.foot, count)))
        is_roomy = bool(card.icon) and len(lines) <= FEW_LINES
        yield card._replace(paragraphs=_joined(hand), foot=foot, is_roomy=is_roomy)
        card = card._replace(strips=[], tracks=[])


def _track_lines(track: Track) -> float:
    return 1.3 + sum(1.1 * ceil(count / BOXES_A_ROW) for _, count in track.rows)


def _lines(paragraph: Paragraph) -> Iterator[Paragraph]:
    bold = len(paragraph.bold)
    for line in wrap(paragraph.bold + paragraph.rest, ACROSS):
        yield Paragraph(line[:bold], line[bold:])
        bold = max(0, bold - len(line))


def _joined(lines: list[tuple[int, Paragraph]]) -> list[Paragraph]:
    runs = ([line for _, line in run] for _, run in groupby(lines, lambda numbered: numbered[0]))
    return [
        Paragraph("".join(line.bold for line in run), "".join(line.rest for line in run))
        for run in runs
    ]
