"""What the table says about one roll. Each game adds parts of its own."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from typing import Self

from rules.core.conditions import Condition
from rules.core.dice import signed
from rules.core.stored import Fact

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


class Affected(Modifier):
    kind = "affected"
    words = "{condition}"

    condition: Condition


@dataclass(frozen=True)
class Situation:
    difficulty: int = 0  # added to the roller's chances: below zero is harder
    distance: int | None = None  # none: in range, with no modifier
    conditions: tuple[Condition, ...] = ()  # the roller's
    target_conditions: tuple[Condition, ...] = ()

    @classmethod
    def chosen_parts(cls) -> list[str]:
        """Those that the table says, where the others come from the sheets."""
        return [part.name for part in fields(cls) if not part.name.endswith("conditions")]

    @property
    def ease(self) -> int:
        """All that is added to the roller's chances."""
        return self.difficulty + sum(each.difficulty for each in self.conditions)

    @property
    def for_target(self) -> "Situation":
        """For the target's own rolls, which the attacker's difficulty does not touch."""
        return Situation(conditions=self.target_conditions, target_conditions=self.conditions)

    @classmethod
    def of(cls, situation: "Situation") -> Self:
        """With this game's parts at their defaults, if it had none."""
        return situation if isinstance(situation, cls) else cls(**vars(situation))

    def modifiers(self) -> Iterator[Modifier]:
        if self.difficulty:
            yield Difficulty(amount=self.difficulty)
        if self.distance is not None:
            yield Distance(amount=self.distance)
        yield from (Affected(condition=each) for each in self.conditions if each.difficulty)

    def applied(self, roll: Callable[[Self], object]) -> list[Modifier]:
        """Only the modifiers without which the roll would be another one."""
        situation, wanted = self, roll(self)
        for part in fields(self):
            without = replace(situation, **{part.name: part.default})  # type: ignore[arg-type]
            if without != situation and roll(without) == wanted:
                situation = without
        return list(situation.modifiers())
