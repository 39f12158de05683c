"""Experience and levels."""

from collections.abc import Mapping

from rules.basic.tables import TWO_DICE
from rules.core.dice import Roller
from rules.core.refusal import Refusal
from rules.core.steps import Step

POINTS_A_LEVEL = 100

# The label of each bonus, and the most that it can be.
BONUSES = {
    "skills": ("Using skills", 1),
    "ideas": ("Clever ideas", 2),
    "goal": ("Reaching a goal", 1),
    "roleplaying": ("Good roleplaying", 2),
    "participation": ("Participation", 1),
    "discretion": ("GM’s discretion", 99),
}


class Rewarded(Step):
    kind = "basic_reward"
    verdict_words = "{earned} experience"

    earned: int
    bonuses: dict[str, int] = {}

    @property
    def why(self) -> str:
        given = ((label, self.bonuses.get(key)) for key, (label, _) in BONUSES.items())
        return ", ".join(f"{label} +{amount}" for label, amount in given if amount)


def level(xp: int) -> int:
    return max(1, -(-xp // POINTS_A_LEVEL))


def first_point(of_level: int) -> int:
    return 0 if of_level <= 1 else (of_level - 1) * POINTS_A_LEVEL + 1


def award(name: str, bonuses: Mapping[str, int], roller: Roller) -> tuple[int, Step]:
    """One character's experience for an adventure."""
    for key, amount in bonuses.items():
        label, most = BONUSES[key]
        if not 0 <= amount <= most:
            raise Refusal(f"{label} is worth 0 to {most}.", key)
    roll = roller.roll(TWO_DICE)
    earned = roll.total + sum(bonuses.values())
    given = {key: amount for key, amount in bonuses.items() if amount}
    return earned, Rewarded(name=name, earned=earned, bonuses=given, roll=roll)
