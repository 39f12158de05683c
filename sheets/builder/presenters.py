"""What the builder's templates lay out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.core import counteroffers
from rules.core.approval import SENT_BACK, Comment, Status, fingerprint
from rules.core.building import Score
from rules.core.counteroffers import Terms
from rules.core.dice import Dice
from rules.core.document import Document
from rules.core.fields import NAME_LENGTH
from rules.core.provenance import HOW, Origin
from sheets.access import SheetAccess
from sheets.art import emblems
from sheets.art.emblems import Emblem
from sheets.builder.entry_forms import EntryForm, Suggestion
from sheets.formatting import plural
from sheets.outline import Figure, Outline, Row, Section, emblem, likeness

EMBLEMS_AT_FIRST = 30


def can_roll_score(access: SheetAccess, slot: str) -> bool:
    sheet = access.sheet
    return access.can_waive_rules or sheet.provenance.may_roll(slot, sheet.table)


class ScoreRow(NamedTuple):
    slot: str
    label: str
    origin: Origin | None
    rerolls: int
    note: str
    icon: str
    can_roll: bool
    can_swap: bool

    @property
    def story(self) -> str:
        """How it was obtained."""
        assert self.origin
        rerolls = plural(self.rerolls, "reroll") if self.rerolls else ""
        moved = "moved" if self.origin.moved else ""
        return ", ".join(filter(None, (HOW[self.origin.how], rerolls, moved)))


@dataclass
class Scores:
    access: SheetAccess
    outline: Outline
    editing: str

    @cached_property
    def rows(self) -> list[ScoreRow]:
        scores = self.access.sheet.document.attribute_scores()
        pairs = zip(scores, self.outline.attributes, strict=True)
        return [self._row(score, figure) for score, figure in pairs]

    def _row(self, score: Score, figure: Figure) -> ScoreRow:
        access, table = self.access, self.access.sheet.table
        provenance = access.sheet.provenance
        origin = provenance.origin(score)
        return ScoreRow(
            score.slot,
            score.label,
            origin,
            provenance.rerolls(score.slot),
            figure.note,
            figure.icon,
            can_roll=can_roll_score(access, score.slot),
            can_swap=origin is not None and (table.arranging or access.is_gm),
        )

    @property
    def picked(self) -> ScoreRow | None:
        """The first of two to swap."""
        return next((row for row in self.rows if row.slot == self.editing), None)

    @property
    def any_rolled(self) -> bool:
        return any(row.origin for row in self.rows)

    @property
    def methods(self) -> tuple[Dice, ...]:
        """The dice on which all six can be rolled now."""
        return self.access.sheet.table.methods if all(row.can_roll for row in self.rows) else ()

    @property
    def concept_advice(self) -> str:
        """Which score matters most to its occupation or role."""
        document = self.access.sheet.document
        if not document.priorities:
            return ""
        needs = f"{document.concept}: {document.priorities[0].capitalize()} matters most."
        if self.access.sheet.table.arranging:
            return f"{needs} Rolling all puts the best score there."
        return f"{needs} If it comes up low, roll it again." if self.methods else needs

    @property
    def advice(self) -> str:
        table, is_gm = self.access.sheet.table, self.access.is_gm
        if self.picked:
            return f"Now choose the score to swap with {self.picked.label}."
        if table.typed == "nothing" and not is_gm:
            return "At this table, scores are rolled here."
        example = " ".join("4531"[: table.methods[-1].count])
        finished = ", or the finished score" if table.typed == "scores" or is_gm else ""
        return f"Rolled at the table? Type each die with spaces, such as {example}{finished}."


class EntryRow(NamedTuple):
    row: Row
    status: Status | None
    thread: tuple[Comment, ...] = ()
    fingerprint: str = ""
    offer: Terms | None = None

    @property
    def was_sent_back(self) -> bool:
        return self.status in SENT_BACK


@dataclass
class EntryList:
    access: SheetAccess
    form: EntryForm[Document]  # for adding one
    section: Section
    gm_list: Outline | None

    @property
    def rows(self) -> list[EntryRow]:
        return [self._row(row) for row in self.section.rows]

    def _row(self, row: Row) -> EntryRow:
        sheet = self.access.sheet
        if row.id not in sheet.petitions or not self.access.can_edit:
            return EntryRow(row, None)
        petition, status = sheet.petitions[row.id], sheet.statuses[row.id]
        thread = sheet.approvals.thread(petition)
        if status == "approved":
            thread = tuple(comment for comment in thread[-1:] if comment.text)
        offer = counteroffers.terms(sheet.document, sheet.approvals, petition)
        return EntryRow(row, status, thread, fingerprint(petition), offer)

    @cached_property
    def names(self) -> set[str]:
        return {row.name for row in self.section.rows}

    @property
    def from_gm(self) -> list[Row]:
        offered = self.gm_list.section(self.section.field).rows if self.gm_list else ()
        return [row for row in offered if row.name not in self.names]

    @cached_property
    def _all_suggestions(self) -> Sequence[Suggestion]:
        return self.form.suggestions()

    @property
    def has_suggestions(self) -> bool:
        return bool(self._all_suggestions) and not self.access.sheet.is_gm_list

    @property
    def suggestions(self) -> list[Suggestion]:
        return [each for each in self._all_suggestions if each.label not in self.names]


@dataclass
class Gallery:
    document: Document
    typed: str
    is_whole: bool

    total = len(emblems.GALLERY)

    @property
    def search(self) -> str:
        return self.typed[:NAME_LENGTH].strip()

    @cached_property
    def chosen(self) -> str:
        return emblem(self.document)

    @cached_property
    def shown(self) -> list[Emblem]:
        if self.search:
            return emblems.search(self.search)
        suited = emblems.suited(self.document.look, likeness(self.document)[0])
        return suited if self.is_whole else suited[:EMBLEMS_AT_FIRST]
