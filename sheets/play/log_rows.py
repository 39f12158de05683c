"""The log, as one reader may see it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache, cached_property
from typing import Literal

from django.db.models import Q, QuerySet
from django.http import QueryDict
from django.utils import timezone

from rules.core.dice import Roll
from rules.core.direction import isolated
from rules.core.steps import OTHER, ShownStep, Side, Step, Wounded
from rules.core.things import Received
from rules.core.trackers import StateChanged
from sheets.access import Access, SheetAccess
from sheets.formatting import plural
from sheets.models import LogEntry
from sheets.models.statements import compiled
from sheets.play import events

RECENT = 8
A_PAGE = 40
RECENT_PARTS = 24  # drawn beside play, which is fetched again at every change
STAYS_ON_SHOW = timedelta(minutes=2)

Tone = Literal["", "good", "bad"]  # from the party's side


@dataclass
class LogRow:
    entry: LogEntry
    reader: Access
    parts: list["LogRow"] = field(default_factory=list)  # those that the reader may see
    shows_parts: bool = True
    out_of: int = 0  # the group's attacks, where `parts` are only those that concern one sheet

    @property
    def stamp(self) -> object:
        entry, face = self.entry, self.face
        marks = entry.undone, entry.secret, entry.reversible, entry.seat_id
        parts = self.shows_parts, self.out_of, [part.stamp for part in self.parts]
        return entry.pk, entry.created.timestamp(), marks, parts, face and face.face_stamp

    @cached_property
    def steps(self) -> list[ShownStep]:
        return self.entry.result.shown(self.reader.is_gm)

    @property
    def face(self) -> SheetAccess | None:
        """Of whoever acted, if the reader still knows of them."""
        if self.parts and self.entry.is_of(events.GroupAttacked):
            return self.parts[0].face
        key, reader = self.entry.sheet_on("actor"), self.reader
        is_own = isinstance(reader, SheetAccess) and reader.sheet.pk == key
        return reader if is_own else reader.sheets.get(key)  # type: ignore[return-value]

    # An attack is told in one line, and opens to its steps.

    @cached_property
    def _last_word(self) -> Step | None:
        steps = self.entry.result.steps if isinstance(self.entry.event, events.Attacked) else ()
        return next((step for step in reversed(steps) if step.upshot), None)

    @property
    def is_abridged(self) -> bool:
        return self._last_word is not None

    @cached_property
    def title(self) -> str:
        event, step = self.entry.event, self._last_word
        if isinstance(event, events.Whispered):
            return f"{isolated(self.entry.author)} whispers to {event.to or 'the GM'}: “{event}”"
        if self.entry.is_message:
            return f"{isolated(self.entry.author)}: “{event}”"
        if not (step and step.upshot and isinstance(event, events.Attacked)):
            return str(event)
        names: dict[Side, str] = {"actor": isolated(event.sheet), "target": isolated(event.target)}
        return step.upshot.words.format(by=names[step.by], other=names[OTHER[step.by]])

    @property
    def telling_steps(self) -> list[ShownStep]:
        """Without those that have no dice to show, and say no more than the title."""
        pairs = zip(self.entry.result.steps, self.steps, strict=True)
        return [
            shown for step, shown in pairs if shown.roll or not (self.is_abridged and step.upshot)
        ]

    @property
    def dice(self) -> Roll | None:
        """The first roll that the reader may see."""
        return next((step.roll for step in self.steps if step.roll), None)

    @property
    def reason(self) -> str:
        """For an abridged entry or a group, what there is room for in a line."""
        if self.parts:
            return self._summary
        if not self.is_abridged:
            return ""
        # The first is of the dice that stand beside it. Any other has to say what it was.
        whys = [
            step.why if step is self.steps[0] else f"{step.verdict.lower()}: {step.why}"
            for step in self.steps
            if step.why and step.success is not None
        ]
        waiting = ["waiting for the block"] if self.entry.result.waiting else []
        return " · ".join([*whys, *waiting, *self._falls])

    @property
    def _falls(self) -> list[str]:
        changes = (step for step in self.entry.result.steps if isinstance(step, StateChanged))
        return [f"{isolated(step.name)} is {step.verdict.lower()}" for step in changes]

    @property
    def attacks(self) -> list["LogRow"]:
        return [row for row in self.parts if row.is_abridged and not row.entry.undone]

    @property
    def _summary(self) -> str:
        if isinstance(self.entry.event, events.AskedForRoll):
            return ""
        if not isinstance(self.entry.event, events.GroupAttacked):
            return " · ".join(row.title for row in self.parts if not row.entry.undone)
        attacks = self.attacks
        counts = Counter("waiting" if r.entry.result.waiting else r._has_hit for r in attacks)
        steps = (step for row in attacks for step in row.entry.result.steps)
        harm = Counter[Side]()
        for step in steps:
            harm[step.by] += step.amount if isinstance(step, Wounded) else 0
        said = f"{len(attacks)} of " if len(attacks) < self.out_of else ""
        said += f"{plural(self.out_of or len(attacks), 'attack')}: {plural(counts[True], 'hit')}"
        waiting = [f"{plural(counts['waiting'], 'block')} to come"] if counts["waiting"] else []
        falls = [each for row in attacks for each in row._falls]
        said += f" for {harm['actor']:,}" if harm["actor"] else ""
        back = [f"{harm['target']:,} taken in return"] if harm["target"] else []
        stops = Counter(filter(None, (row._stopped for row in attacks)))
        stopped = [f"{count} {how}" for how, count in stops.items()]
        return " · ".join([said, *stopped, *back, *waiting, *falls])

    @property
    def _stopped(self) -> str:
        """How an attack that was on target came to nothing, such as “blocked”."""
        step = self._last_word
        is_stop = step and step.by == "target" and step.success
        return step.verdict.lower() if step and is_stop else ""

    @property
    def _has_hit(self) -> bool:
        step = self._last_word
        return bool(step and step.by == "actor" and step.upshot and step.upshot.is_gain)

    @property
    def rewards(self) -> str:
        """What the party got as loot, or the reader's characters at the end of an adventure."""
        if isinstance(self.entry.event, events.Looted):
            got = (step.what for step in self.entry.result.steps if isinstance(step, Received))
            return f"In the stash: {' · '.join(got)}"
        if not isinstance(self.entry.event, events.AdventureEnded):
            return ""
        names = {str(each.sheet) for each in self.reader.characters}
        return " · ".join(step.verdict for step in self.entry.result.steps if step.name in names)

    @property
    def answers(self) -> list["LogRow"]:
        """To a request for rolls."""
        is_request = isinstance(self.entry.event, events.AskedForRoll)
        rolls = (row for row in self.parts if isinstance(row.entry.event, events.Rolled))
        return [row for row in rolls if is_request and row.steps and not row.entry.undone]

    @property
    def tone(self) -> Tone:
        result, step = self.entry.result, self._last_word
        if isinstance(self.entry.event, events.GroupAttacked):
            return next((row.tone for row in self.parts if row._has_hit), "")
        if step and step.upshot:
            actor_gains = (step.by == "actor") if step.upshot.is_gain else None
        else:
            actor_gains = result.steps[0].success if self.entry.is_roll and result.steps else None
        return "" if actor_gains is None else "good" if actor_gains != result.by_foe else "bad"

    @property
    def spoken(self) -> str:
        return (
            f"{self.title}. {self.reason}" if self.parts else self.entry.spoken(self.reader.is_gm)
        )

    @property
    def can_undo(self) -> bool:
        return self.reader.can_reverse(self.entry) and not self.entry.undone

    @property
    def can_redo(self) -> bool:
        return self.reader.can_reverse(self.entry) and self.entry.undone

    @property
    def can_overrule(self) -> bool:
        return self.reader.is_gm and self.entry.is_roll and not self.entry.undone

    def holds(self, key: str) -> bool:
        """Whether it, or one of its parts, is the entry of this id."""
        return any(str(row.entry.pk) == key for row in (self, *self.parts))


def rows(entries: Iterable[LogEntry], reader: Access) -> list[LogRow]:
    """`entries` have no parent. Each comes with its parts."""
    listed, parts = list(entries), defaultdict(list)
    if groups := [entry for entry in listed if entry.is_of(events.GroupEvent)]:
        for part in reader.log().filter(parent__in=groups).reverse():
            parts[part.parent_id].append(LogRow(part, reader))
    return [LogRow(entry, reader, parts[entry.pk]) for entry in listed]


def number_in(query: QueryDict, name: str) -> int | None:
    text = query.get(name, "")
    return int(text[:17]) if text.isdecimal() else None


@cache
def _newest_at(count: int) -> Callable[[str, int, bool], list[LogEntry]]:
    roots = LogEntry.objects.filter(parent=None).order_by("-id")
    return compiled(lambda campaign, seat, gm: roots.visible_at(campaign, seat, gm)[:count])


class Log:
    """A stretch of a log, by id rather than by page number, so that new entries never shift it."""

    def __init__(
        self,
        reader: Access,
        query: QueryDict,
        most: int = A_PAGE,
        among: QuerySet[LogEntry] | None = None,
    ) -> None:
        self.reader, self.among, self.before = reader, among, number_in(query, "before")
        most = most if self.before is None else A_PAGE
        found = self._newest(most + 1)
        shown = found[:most]
        self.older = shown[-1].pk if len(found) > most else None
        # An entry that is being overruled stays, however many arrive meanwhile.
        if self.older and (opened := number_in(query, "edit")):
            earlier = self._roots.filter(pk__lt=self.older)
            shown += earlier.filter(Q(pk=opened) | Q(parts=opened)).distinct()
        self.rows = rows(shown, reader)
        drawn = 0
        for row in self.rows if most == RECENT else ():
            row.shows_parts = drawn < RECENT_PARTS or row.holds(query.get("edit", ""))
            drawn += len(row.parts)

    @property
    def _roots(self) -> QuerySet[LogEntry]:
        roots = (self.reader.log() if self.among is None else self.among).filter(parent=None)
        return roots if self.before is None else roots.filter(pk__lt=self.before)

    def _newest(self, count: int) -> list[LogEntry]:
        seat = self.reader.seat
        if seat and self.among is None and self.before is None:
            return _newest_at(count)(seat.campaign_id, seat.pk, seat.gm)
        return list(self._roots[:count])

    def latest_result(
        self,
        sheet: SheetAccess | None,
        answered: LogRow | None,
        vessel: SheetAccess | None = None,
    ) -> LogRow | None:
        """The newest roll, while it is news and its fight is on. With `sheet`, one that concerns it.

        An undo brings no older one back. `answered` may belong to a request that is too old to be
        among the rows.
        """
        results = [row for row in self.rows if self.before is None and not row.entry.undone]
        if sheet:
            results = [each for root in results for each in self._concerning(root, sheet, vessel)]
        if answered and not (self.older and answered.entry.created < self.rows[-1].entry.created):
            results.append(answered)
        entries = (each.entry for row in self.rows for each in (row, *row.parts))
        endings = (each.created for each in entries if each.undone or each.is_of(events.FightEnded))
        since = max([timezone.now() - STAYS_ON_SHOW, *endings])
        fresh = [row for row in results if row.entry.created > since and not row.entry.undone]
        told = (row for row in fresh if row.entry.is_roll or row.reason)
        return max(told, key=lambda row: row.entry.created, default=None)

    def _concerning(
        self, root: LogRow, sheet: SheetAccess, vessel: SheetAccess | None
    ) -> list[LogRow]:
        """Several blows of one group's attack are told together."""
        found = [row for row in root.parts or [root] if self._concerns(row.entry, sheet, vessel)]
        if found[1:] and root.entry.is_of(events.GroupAttacked):
            return [LogRow(root.entry, self.reader, found, out_of=len(root.attacks))]
        return found

    def _concerns(self, entry: LogEntry, sheet: SheetAccess, vessel: SheetAccess | None) -> bool:
        """Its own rolls, those at it or its vessel, and the reader's that are no sheet's."""
        actor, target, key = entry.sheet_on("actor"), entry.sheet_on("target"), sheet.sheet.pk
        if vessel and target == vessel.key:
            return True
        if key not in (actor, target):
            return not actor and entry.author == self.reader.author
        blow = entry.result.waiting
        return not (blow and entry.sheet_on(OTHER[blow.by]) == key)  # or its prompt says so
