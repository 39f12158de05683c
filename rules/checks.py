"""A roll against a target, and the account of it that the log keeps."""

import operator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from rules.dice import Dice, Roll, Roller
from rules.odds import ways
from rules.refusal import Refusal

Side = Literal["actor", "target"]
Comparison = Literal["at or under", "under", "at or over", "over"]

COMPARISONS = {
    "at or under": (operator.le, "over"),
    "under": (operator.lt, "not under"),
    "at or over": (operator.ge, "under"),
    "over": (operator.gt, "not over"),
}


@dataclass(frozen=True, slots=True)
class Step:
    """One line of a result. Only `roll` and `why` may give away a sheet's figures."""

    label: str
    verdict: str = ""
    why: str = ""
    roll: Roll | None = None
    success: bool | None = None
    by: Side = "actor"  # whose dice these are
    about: Side = "actor"  # whose figures `why` names

    def hiding(self, sides: set[Side]) -> "Step":
        if self.by in sides:
            return replace(self, roll=None, why="")
        return replace(self, why="") if self.about in sides else self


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

    def roll(
        self,
        roller: Roller,
        label: str,
        purpose: str = "roll",
        verdicts: tuple[str, str] = ("Success", "Failure"),
    ) -> Step:
        roll = roller.roll(self.dice, purpose)
        success = self.passes(roll.natural)
        if roll.natural in (self.sure, self.doomed):
            why = f"a natural {roll.natural} always {'succeeds' if success else 'fails'}"
        else:
            stands = self.comparison if success else COMPARISONS[self.comparison][1]
            why = f"{roll.total} is {stands} {self.target}"
        return Step(label, verdicts[not success], why, roll, success)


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
    steps = [Step(str(roll.dice), str(roll.total), roll=roll) for roll in rolls]
    if len(rolls) > 1:
        steps.append(Step("Total", str(sum(roll.total for roll in rolls))))
    return steps
