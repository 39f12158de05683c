"""What play uses up or earns. These change by amounts, so that simultaneous changes all count."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar, Literal, Self

from rules.core.entries import HasEntries
from rules.core.fields import MOST_POINTS
from rules.core.refusal import Refusal
from rules.core.steps import Step


class State(StrEnum):
    """What running out of hit points has done, if anything."""

    STANDING = ""
    OUT = "Out of action"
    DOWN = "Down"
    DEAD = "Dead"
    DISABLED = "Disabled"


class StateChanged(Step):
    kind = "state_changed"

    state: Literal["STANDING", "OUT", "DOWN", "DEAD", "DISABLED"]

    @property
    def verdict(self) -> str:
        return State[self.state].value or "Back in action"


class HasTrackers(HasEntries):
    """Trackers are what play uses up. With what is `earned`, they are the sheet's tallies."""

    earned: ClassVar[tuple[str, ...]] = ()  # the GM's to change, in a campaign
    refilled_by_gm: ClassVar[tuple[str, ...]] = ()  # trackers that a player can only use up

    if TYPE_CHECKING:
        damage: int = 0

    @property
    def hit_points(self) -> int | None:
        """The maximum, once enough has been rolled to know it."""
        raise NotImplementedError

    @property
    def state(self) -> State:
        raise NotImplementedError

    @property
    def gone(self) -> bool:
        """Whether it is past all help."""
        return self.state == State.DEAD

    @property
    def current(self) -> int | None:
        return None if self.hit_points is None else self.hit_points - self.damage

    @property
    def is_badly_harmed(self) -> bool:
        """Still standing, on less than half of its hit points."""
        return not self.state and self.damage * 2 > (self.hit_points or 0)

    @property
    def condition(self) -> str:
        """How it looks to someone who cannot see its figures."""
        if self.state or not self.damage:
            return self.state or "Unharmed"
        return "Badly harmed" if self.is_badly_harmed else "Harmed"

    def trackers(self) -> dict[str, int]:
        """By field name, or as `entry id.field name`."""
        return {"damage": self.damage}

    def gauges(self) -> dict[str, int]:
        """What to watch in a fight, besides hit points."""
        return {}

    def stocks(self) -> dict[str, int]:
        """By tracker, what is left now: the figure that a player keeps on paper."""
        entries = (entry for _, entry in self.entries.values())
        left = {f"{e.id}.{field}": n for e in entries for field, n in e.stocks().items()}
        return left if self.current is None else left | {"damage": self.current}

    def stock_label(self, tracker: str) -> str:
        entry_id = tracker.rpartition(".")[0]
        return f"{self.find(entry_id)[1].title} shots" if entry_id else "Hit points"

    def with_stock(self, tracker: str, left: int) -> Self:
        """Only hit points can go below 0."""
        full = self.fresh.stocks()[tracker]
        least = full - self.ceiling(tracker)
        if left > full:
            raise Refusal(f"It can be at most {full:,}.")
        if tracker != "damage" and left < max(0, least):
            raise Refusal(f"It must be at least {max(0, least)}.")
        return self._with({tracker: full - max(left, least)})

    @property
    def experience_field(self) -> str:
        """Which of the `earned` fields decides its level, if any does."""
        return next(iter(self.earned), "")

    def tallies(self) -> dict[str, int]:
        return self.trackers() | {field: getattr(self, field) for field in self.earned}

    def ceiling(self, tally: str) -> int:
        return MOST_POINTS

    def shifted(self, amounts: Mapping[str, int]) -> Self:
        """With amounts added to its tallies. One that has since left the sheet is skipped."""
        now = self.tallies()
        keys = (key for key, amount in amounts.items() if amount and key in now)
        return self._with({key: clamp(now[key] + amounts[key], self.ceiling(key)) for key in keys})

    def with_trackers(self, values: Mapping[str, int]) -> Self:
        wanted = ((key, values.get(key, 0), now) for key, now in self.trackers().items())
        return self._with({key: value for key, value, now in wanted if value != now})

    def with_earnings(self, of: "HasTrackers") -> Self:
        return self._with({field: getattr(of, field) for field in self.earned})

    @property
    def fresh(self) -> Self:
        """The build alone: what a printout shows, and what a revision keeps."""
        return self.with_trackers({})

    def _with(self, tallies: Mapping[str, int]) -> Self:
        """In one edit, as each checks the whole sheet."""
        changes: dict[str, dict[str, int]] = {}  # by entry; the sheet's own have no id
        for key, value in tallies.items():
            entry_id, _, field = key.rpartition(".")
            changes.setdefault(entry_id, {})[field] = value
        own = changes.pop("", {})
        lists = {
            name: [e.edit(**changes[e.id]) if e.id in changes else e for e in getattr(self, name)]
            for name in (self.lists if changes else ())
        }
        return self.edit(**own, **lists) if tallies else self


def clamp(value: int, ceiling: int) -> int:
    return min(max(0, value), ceiling)


def replay(start: int, amounts: Iterable[int], ceiling: int) -> list[int]:
    """What each amount really adds to a tally, in turn: healing stops at full health.

    An undo plays the later amounts again without the undone one, as if it had never happened.
    """
    value, added = clamp(start, ceiling), []
    for amount in amounts:
        added.append(clamp(value + amount, ceiling) - value)
        value += added[-1]
    return added
