"""What the table says about one roll. Each game adds parts of its own."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from typing import Self

from rules.core.dice import signed
from rules.core.stored import Fact

MOST_DIFFICULTY = 20
FARTHEST = 100_000


class Modifier(Fact):
    """A part of the situation, as the log keeps it."""


class Difficulty(Modifier):
    kind = "difficulty"

    amount: int

    def __str__(self) -> str:
        return f"difficulty {signed(self.amount)}"


class Distance(Modifier):
    kind = "distance"
    words = "distance {amount}"

    amount: int


@dataclass(frozen=True)
class Situation:
    difficulty: int = 0  # added to the roller's chances: below zero is harder
    distance: int | None = None  # none: in range, with no modifier

    @classmethod
    def of(cls, situation: "Situation") -> Self:
        """With this game's parts at their defaults, if it had none."""
        return situation if isinstance(situation, cls) else cls(**vars(situation))

    def modifiers(self) -> Iterator[Modifier]:
        if self.difficulty:
            yield Difficulty(amount=self.difficulty)
        if self.distance is not None:
            yield Distance(amount=self.distance)

    def applied(self, roll: Callable[[Self], object]) -> list[Modifier]:
        """Only the modifiers without which the roll would be another one."""
        situation, wanted = self, roll(self)
        for part in fields(self):
            without = replace(situation, **{part.name: part.default})  # type: ignore[arg-type]
            if without != situation and roll(without) == wanted:
                situation = without
        return list(situation.modifiers())
