from bisect import bisect_left
from dataclasses import dataclass

from rules.checks import Check
from rules.combat import Attack, Ranges, Situation
from rules.scifi.tables import D20, RANGE_MODIFIERS

AGAINST_PEOPLE = 10  # what a vessel's damage is multiplied by


@dataclass(frozen=True, kw_only=True)
class ScifiAttack(Attack):
    unit: str = "m"
    bonus: int
    ranges: Ranges | None = None
    mounted: bool = False

    def check(self, situation: Situation) -> Check:
        bonus = self.bonus + situation.difficulty - situation.cover
        if self.ranges and situation.distance is not None:
            bonus += RANGE_MODIFIERS[bisect_left(self.ranges[:2], situation.distance)]
        return Check(D20.plus(bonus), "at or over", situation.defence, sure=20, doomed=1)

    def harm(self, rolled: int) -> int:
        return max(1, rolled) * (AGAINST_PEOPLE if self.mounted else 1)

    def aim(self, situation: Situation) -> str:
        return str(self.check(situation).dice)

    def effect(self, rolled: int) -> str:
        harm = self.harm(rolled)
        return f"{rolled} to a vessel, or {harm} to a person" if self.mounted else str(harm)
