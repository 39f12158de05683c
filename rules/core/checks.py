"""A roll against a target."""

import operator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar, Literal, Self

from rules.core.conditions import Condition
from rules.core.dice import Dice, Roll, Roller
from rules.core.odds import ways
from rules.core.refusal import Refusal
from rules.core.steps import Step, Thrown, Total

Comparison = Literal["at or under", "under", "at or over", "over"]

COMPARISONS = {
    "at or under": (operator.le, "over"),
    "under": (operator.lt, "not under"),
    "at or over": (operator.ge, "under"),
    "over": (operator.gt, "not over"),
}


@dataclass(frozen=True, slots=True)
class Check:
    """Carries its dice, target and comparison, so that the log and the odds need no game."""

    dice: Dice
    comparison: Comparison
    target: int
    sure: int | None = None  # the natural roll that always succeeds
    doomed: int | None = None  # and the one that always fails

    def __str__(self) -> str:
        return f"{self.dice} {self.comparison} {self.target}"

    def passes(self, natural: int) -> bool:
        if natural in (self.sure, self.doomed):
            return natural == self.sure
        return bool(COMPARISONS[self.comparison][0](self.dice.total(natural), self.target))

    @property
    def chance(self) -> Fraction:
        return _chance(self)


class Checked(Step):
    """A check that has been rolled."""

    kind = "checked"
    verdicts: ClassVar[tuple[str, str]] = ("Success", "Failure")

    check: Check
    roll: Roll
    affected_by: tuple[Condition, ...] = ()  # where the entry's headline does not say so

    @classmethod
    def rolling(cls, check: Check, roller: Roller, purpose: str = "roll", **values: object) -> Self:
        return cls.build(check=check, roll=roller.roll(check.dice, purpose), **values)

    @property
    def success(self) -> bool:
        return self.check.passes(self.roll.natural)

    @property
    def verdict(self) -> str:
        return self.verdicts[not self.success].format(**vars(self))

    @property
    def why(self) -> str:
        check, roll = self.check, self.roll
        if roll.natural in (check.sure, check.doomed):
            return f"a natural {roll.natural} always {'succeeds' if self.success else 'fails'}"
        stands = check.comparison if self.success else COMPARISONS[check.comparison][1]
        changed_by = "".join(f", with {each}" for each in self.affected_by if each.difficulty)
        return f"{roll.total} is {stands} {check.target}{changed_by}"


@dataclass(frozen=True, slots=True)
class Offer:
    """A check that a sheet offers, under a heading of the play view."""

    key: str
    group: str
    label: str
    check: Check


@lru_cache(maxsize=4096)
def _chance(check: Check) -> Fraction:
    counts = ways(check.dice)
    passing = sum(count for natural, count in counts.items() if check.passes(natural))
    return Fraction(passing, sum(counts.values()))


def throw(terms: tuple[Dice, ...], roller: Roller) -> list[Step]:
    """A free roll of any notation."""
    if len(terms) > 1 and roller.typed:
        raise Refusal("Real dice can be typed for one kind of die at a time.", "roll")
    rolls = [roller.roll(dice) for dice in terms]
    steps: list[Step] = [Thrown(roll=roll) for roll in rolls]
    if len(rolls) > 1:
        steps.append(Total(total=sum(roll.total for roll in rolls)))
    return steps
