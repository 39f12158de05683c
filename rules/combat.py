"""The shapes that a fight has in any game."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from rules.checks import Check, Side, Step
from rules.dice import Dice, Roller
from rules.refusal import Refusal

Ranges = tuple[int, int, int]

MOST_COVER = 4


@dataclass(frozen=True)
class Situation:
    """What the table says about one roll. Each game reads the parts that it has."""

    difficulty: int = 0  # added to the roller's chances: below zero is harder
    distance: int | None = None  # none: in range, with no modifier
    skill: str = ""
    block: Literal["", "skilled", "unskilled"] = ""
    cover: int = 0
    defence: int = 10  # of a target that has no sheet


@dataclass(frozen=True, kw_only=True)
class Attack:
    key: str
    name: str
    damage: Dice
    reach: int | None  # none: any distance
    unit: str
    ammunition: str = ""  # the tracker that a shot adds to
    shots: int | None = None  # left in this load

    def check(self, situation: Situation) -> Check:
        raise NotImplementedError

    def harm(self, rolled: int) -> int:
        """What a damage roll does to a person."""
        return max(0, rolled)

    def aim(self, situation: Situation) -> str:
        """The attacker's own part of the roll, in words."""
        return str(self.check(situation))

    def effect(self, rolled: int) -> str:
        """A damage roll in words, when the target is not known."""
        return str(self.harm(rolled))

    def obstacle(self, distance: int | None) -> str:
        if self.shots == 0:
            return f"{self.name} is empty. Reload first."
        if distance is not None and self.reach is not None and distance > self.reach:
            return f"{self.name} reaches {self.reach} {self.unit}, not {distance} {self.unit}."
        return ""


@dataclass
class Outcome:
    """The account of an action, and the amounts that it adds to each side's tallies."""

    steps: list[Step] = field(default_factory=list)
    amounts: dict[Side, Counter[str]] = field(
        default_factory=lambda: {"actor": Counter(), "target": Counter()}
    )

    def use(self, attack: Attack, side: Side, distance: int | None) -> None:
        if obstacle := attack.obstacle(distance):
            raise Refusal(obstacle)
        if attack.ammunition:
            self.amounts[side][attack.ammunition] += 1


class Odds(NamedTuple):
    lands: Fraction
    damage: Fraction  # on average, for each attack made


def practise(attack: Attack, situation: Situation, roller: Roller) -> Outcome:
    """An attack on something that has no sheet here."""
    outcome = Outcome()
    outcome.use(attack, "actor", situation.distance)
    step = attack.check(situation).roll(roller, attack.name, verdicts=("On target", "Miss"))
    outcome.steps.append(step)
    if step.success:
        roll = roller.roll(attack.damage, "damage")
        outcome.steps.append(
            Step("Damage, if it gets through", attack.effect(roll.total), roll=roll)
        )
    return outcome


def choose(attacks: list[Attack], key: str) -> Attack:
    for attack in attacks:
        if attack.key == key:
            return attack
    raise Refusal("That attack is not on the sheet, or the GM has not approved it.")
