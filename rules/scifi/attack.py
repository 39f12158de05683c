from bisect import bisect_left
from dataclasses import dataclass

from rules.core.checks import Check
from rules.core.combat import Attack, PracticeDamage, Ranges
from rules.core.dice import Roll, signed
from rules.core.situation import Situation
from rules.core.steps import Step
from rules.scifi.situation import ScifiSituation
from rules.scifi.tables import D20, RANGE_MODIFIERS

AGAINST_PEOPLE = 10  # what a vessel's damage is multiplied by


class MountedDamage(PracticeDamage):
    kind = "mounted_damage"
    verdict_words = "{roll.total} to a vessel, or {amount} to a person"

    roll: Roll


@dataclass(frozen=True, kw_only=True)
class ScifiAttack(Attack):
    unit: str = "m"
    bonus: int
    ranges: Ranges | None = None
    mounted: bool = False

    def check(self, situation: Situation) -> Check:
        situation = ScifiSituation.of(situation)
        bonus = self.bonus + situation.ease - situation.cover
        if self.ranges and situation.distance is not None:
            bonus += RANGE_MODIFIERS[bisect_left(self.ranges[:2], situation.distance)]
        return Check(D20.plus(bonus), "at or over", situation.defence, sure=20, doomed=1)

    def harm(self, rolled: int) -> int:
        return max(1, rolled) * (AGAINST_PEOPLE if self.mounted else 1)

    def figure(self, situation: Situation) -> str:
        return signed(self.check(situation).dice.bonus)

    def on_target(self, situation: Situation) -> None:
        return None

    def practice_damage(self, roll: Roll) -> Step:
        step = MountedDamage if self.mounted else PracticeDamage
        return step(roll=roll, amount=self.harm(roll.total))
