"""Levels, by adventures or by experience."""

from bisect import bisect_right
from math import isqrt

from rules.core.steps import Step

FIGHTER = (1, 2000, 4000, 8000, 16_000, 32_000, 64_000, 120_000, 240_000)  # for levels 1 to 9
EACH_AFTER = 120_000


class Rewarded(Step):
    kind = "scifi_reward"

    xp: int | None = None

    @property
    def verdict(self) -> str:
        return "Adventure completed" if self.xp is None else f"{self.xp:,} experience"


def adventures_for(level: int) -> int:
    return level * (level + 1) // 2


def level_by_adventures(adventures: int) -> int:
    return (isqrt(8 * adventures + 1) - 1) // 2


def experience_for(level: int) -> int:
    if level > len(FIGHTER):
        return FIGHTER[-1] + (level - len(FIGHTER)) * EACH_AFTER
    return FIGHTER[level - 1] if level else 0


def level_by_experience(xp: int) -> int:
    return bisect_right(FIGHTER, xp) + max(0, xp - FIGHTER[-1]) // EACH_AFTER


def hit_die_slot(level: int) -> str:
    """Under which the roll for a level's hit points is recorded."""
    return f"level_{level}"


def award(name: str, xp: int | None) -> tuple[dict[str, int], Step]:
    """The adventure counts under either rule, so that a table can change its mind."""
    return {"adventures": 1, "xp": xp or 0}, Rewarded(name=name, xp=xp)
