"""The shapes that a fight has in any game."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar, NamedTuple

from rules.core.checks import Check, Checked, Offer
from rules.core.dice import Dice, Roll, Roller
from rules.core.fields import Model
from rules.core.refusal import Refusal
from rules.core.situation import Modifier, Situation
from rules.core.steps import Side, Step, Upshot
from rules.core.stored import Fact

Ranges = tuple[int, int, int]


@dataclass(frozen=True, kw_only=True)
class Attack:
    key: str
    name: str
    damage: Dice
    reach: int | None  # none: any distance
    unit: str
    ammunition: str = ""  # the tracker that a shot adds to
    shots: int | None = None  # left in this load

    @property
    def entry_id(self) -> str:
        """An entry may have several attacks, whose keys differ after a hyphen."""
        return self.key.partition("-")[0]

    def check(self, situation: Situation) -> Check:
        raise NotImplementedError

    def harm(self, rolled: int) -> int:
        """What a damage roll does to a person."""
        return max(0, rolled)

    def figure(self, situation: Situation) -> str:
        """The attacker's own part of the roll."""
        return str(self.check(situation).target)

    def on_target(self, situation: Situation) -> Fraction | None:
        """The chance of that roll, if it does not depend on the target's figures."""
        return self.check(situation).chance

    def practice_damage(self, roll: Roll) -> Step:
        """A damage roll, when the target is not known."""
        return PracticeDamage(roll=roll, amount=self.harm(roll.total))

    def modifiers(self, situation: Situation) -> list[Modifier]:
        """Distance counts for anything that has a reach, even where it changes no roll."""
        return situation.applied(lambda each: (self.check(each), self.reach and each.distance))

    def obstacle(self, distance: int | None) -> str:
        if self.shots == 0:
            return f"{self.name} is empty. Reload first."
        if distance is not None and self.reach is not None and distance > self.reach:
            return f"{self.name} reaches {self.reach} {self.unit}, not {distance} {self.unit}."
        return ""


class CanAct(Model):
    """What a sheet can roll."""

    def offers(self, situation: Situation) -> Iterator[Offer]:
        """Every check but the attacks."""
        raise NotImplementedError

    def attacks(self) -> list[Attack]:
        raise NotImplementedError

    def requestable(self) -> dict[str, str]:
        """The rolls that a GM can ask for, by name, each with its heading."""
        return {offer.label: offer.group for offer in self.offers(Situation())}

    def requested(self, name: str, situation: Situation) -> Check:
        for offer in self.offers(situation):
            if offer.label == name:
                return offer.check
        raise Refusal(f"{name} is not on the sheet.")


class Aimed(Checked):
    kind = "aimed"
    verdicts = ("On target", "Miss")

    @property
    def upshot(self) -> Upshot:
        return Upshot(
            "{by} is on target against {other}" if self.success else "{by} misses {other}"
        )


class PracticeDamage(Step):
    kind = "practice_damage"
    words = "Damage, if it gets through"
    verdict_words = "{amount}"

    amount: int


@dataclass
class Outcome:
    """The steps of an action, and the amounts that it adds to each side's tallies."""

    steps: list[Step] = field(default_factory=list)
    amounts: dict[Side, Counter[str]] = field(
        default_factory=lambda: {"actor": Counter(), "target": Counter()}
    )
    waiting: "Blow | None" = None

    def use(self, attack: Attack, side: Side, distance: int | None) -> None:
        if obstacle := attack.obstacle(distance):
            raise Refusal(obstacle)
        if attack.ammunition:
            self.amounts[side][attack.ammunition] += 1


class Blow(Fact):
    """An attack that is on target, and waits for the defender's own roll."""

    game: ClassVar[str]

    by: Side

    def check(self, defender: CanAct, situation: Situation) -> Check:
        raise NotImplementedError

    def advice(self, check: Check) -> str:
        """What the defender is to roll."""
        raise NotImplementedError

    def fall_on(self, defender: CanAct, situation: Situation, roller: Roller) -> Outcome:
        """The rest of the attack. The situation is the defender's."""
        raise NotImplementedError


class Odds(NamedTuple):
    lands: Fraction
    damage: Fraction  # on average, for each attack made


Harm = dict[int, float]  # the chance of each loss of hit points


class Exchange(NamedTuple):
    """Every way that one attack can end. It harms the target or the attacker, and never both."""

    dealt: tuple[Harm, ...]  # by the target's hit points left, from 1; the last holds for any more
    suffered: Harm = {}
    absorbs: tuple[float, ...] = ()  # the chance that a hit is negated, by how many have been

    def dealt_at(self, hit_points: int) -> Harm:
        return self.dealt[min(hit_points, len(self.dealt)) - 1]


def choose(attacks: list[Attack], key: str) -> Attack:
    for attack in attacks:
        if attack.key == key:
            return attack
    raise Refusal("That attack is not on the sheet, or the GM has not approved it.")
