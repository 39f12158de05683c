"""What the templates of play lay out."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import QueryDict

from rules.core.steps import ShownStep
from sheets.access import Access
from sheets.models import LogEntry

RECENT = 6
A_PAGE = 40


class AttackButton(NamedTuple):
    key: str
    name: str
    terms: str  # what is rolled, or else why it cannot be
    is_ready: bool
    chance: Fraction | None  # none: it would give a hidden NPC's figures away
    expected: Fraction | None
    shots: int | None
    can_reload: bool


@dataclass
class LogRow:
    entry: LogEntry
    reader: Access

    @cached_property
    def steps(self) -> list[ShownStep]:
        return self.entry.result.shown(self.reader.is_gm)

    @property
    def can_undo(self) -> bool:
        return self.reader.can_reverse(self.entry) and not self.entry.undone

    @property
    def can_redo(self) -> bool:
        return self.reader.can_reverse(self.entry) and self.entry.undone

    @property
    def can_overrule(self) -> bool:
        return self.reader.is_gm and self.entry.is_roll and not self.entry.undone


def rows(entries: Iterable[LogEntry], reader: Access) -> list[LogRow]:
    return [LogRow(entry, reader) for entry in entries]


def _number(text: str) -> int | None:
    return int(text[:17]) if text.isdecimal() else None


class Log:
    """A stretch of a log, by id rather than by page number, so that new entries never shift it."""

    def __init__(
        self, entries: QuerySet[LogEntry], reader: Access, query: QueryDict, most: int = A_PAGE
    ) -> None:
        self.before = _number(query.get("before", ""))
        if self.before is not None:
            entries, most = entries.filter(pk__lt=self.before), A_PAGE
        found = list(entries[: most + 1])
        shown = found[:most]
        self.older = shown[-1].pk if len(found) > most else None
        # An entry that is being overruled stays, however many arrive meanwhile.
        if self.older and (opened := _number(query.get("edit", ""))):
            shown += entries.filter(pk=opened, pk__lt=self.older)
        self.rows = rows(shown, reader)

    @property
    def latest_roll(self) -> LogRow | None:
        newest = self.rows[:1] if self.before is None else ()
        return next((row for row in newest if row.steps and not row.entry.is_award), None)
