"""The lines of a roll's result. Each game adds kinds of its own."""

from collections.abc import Collection
from typing import ClassVar, Literal, NamedTuple

from rules.core.dice import Roll
from rules.core.stored import Fact

Side = Literal["actor", "target"]

OTHER: dict[Side, Side] = {"actor": "target", "target": "actor"}


class Upshot(NamedTuple):
    """How an attack has gone, if this step is its last word."""

    words: str  # may name {by}, whose step it is, and the {other}
    is_gain: bool = False  # for the side whose step it is


class ShownStep(NamedTuple):
    label: str
    verdict: str
    why: str
    roll: Roll | None
    success: bool | None


class Step(Fact):
    """Only `roll` and `why` may give away a sheet's figures."""

    words: ClassVar[str] = "{name}"
    verdict_words: ClassVar[str] = ""

    name: str = ""
    roll: Roll | None = None
    by: Side = "actor"  # whose dice these are
    about: Side = "actor"  # whose figures `why` names

    @property
    def verdict(self) -> str:
        return self.verdict_words.format(**vars(self))

    @property
    def why(self) -> str:
        return ""

    @property
    def success(self) -> bool | None:
        return None

    @property
    def upshot(self) -> Upshot | None:
        return None

    def shown(self, hidden: Collection[Side] = ()) -> ShownStep:
        roll = None if self.by in hidden else self.roll
        why = "" if self.by in hidden or self.about in hidden else self.why
        return ShownStep(str(self), self.verdict, why, roll, self.success)


class TextStep(Step):
    """As release 1.0 stored every step: in words."""

    kind = "text_step"

    result: str = ""
    reason: str = ""
    passed: bool | None = None

    @property
    def verdict(self) -> str:
        return self.result

    @property
    def why(self) -> str:
        return self.reason

    @property
    def success(self) -> bool | None:
        return self.passed


class Thrown(Step):
    kind = "thrown"
    words = "{roll.dice}"
    verdict_words = "{roll.total}"

    roll: Roll


class Total(Step):
    kind = "total"
    words = "Total"
    verdict_words = "{total}"

    total: int


class Wounded(Step):
    kind = "wounded"
    words = "Damage"
    verdict_words = "{name} loses {amount}"

    amount: int
    weapon: str = ""

    @property
    def why(self) -> str:
        return self.weapon

    @property
    def upshot(self) -> Upshot:
        return Upshot(f"{{by}} hits {{other}} for {self.amount:,}", is_gain=True)


class ReachedLevel(Step):
    kind = "reached_level"
    verdict_words = "Reaches level {level}"

    level: int

    @property
    def success(self) -> bool:
        return True
