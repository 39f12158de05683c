"""Named tags on a sheet. They change no roll, unless the GM gives one a difficulty."""

from collections.abc import Callable
from typing import Annotated, Self

from pydantic import Field

from rules.core.dice import signed
from rules.core.direction import isolated
from rules.core.fields import Model, Name, Points
from rules.core.refusal import Refusal
from rules.core.stored import Stored

MOST_CONDITIONS = 20
MOST_ROUNDS = 99
MOST_DIFFICULTY = 20
USUAL = ("Bitten", "Bleeding", "Blinded", "Entangled", "Hidden", "Poisoned", "Prone", "Terrified")


class Condition(Model):
    name: Name
    difficulty: Annotated[int, Field(ge=-MOST_DIFFICULTY, le=MOST_DIFFICULTY)] = 0
    until: Points | None = None  # the last round in which it holds
    fight: Points = 0  # of that round, by number

    def __str__(self) -> str:
        name = isolated(self.name)
        return f"{name} {signed(self.difficulty)}" if self.difficulty else name


class Conditions(Stored):
    """One that has run out is kept for a while, so that Back can bring it back."""

    items: Annotated[tuple[Condition, ...], Field(max_length=MOST_CONDITIONS)] = ()

    def named(self, name: str) -> Condition | None:
        return next((each for each in self.items if each.name.casefold() == name.casefold()), None)

    def without(self, name: str) -> Self:
        return self.edit(items=[each for each in self.items if each is not self.named(name)])

    def add(self, condition: Condition, holds: Callable[[Condition], bool]) -> Self:
        """In place of any of the same name, and if need be of those that no longer hold."""
        others = self.without(condition.name).items
        if len(others) >= MOST_CONDITIONS:
            others = tuple(filter(holds, others))
        if len(others) >= MOST_CONDITIONS:
            raise Refusal(f"A sheet has at most {MOST_CONDITIONS} conditions. Take one off first.")
        return self.edit(items=[*others, condition])
