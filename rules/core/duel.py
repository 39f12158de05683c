"""The answer to “who would win?”, which each game computes in its own way.

A game adds up the ways that a fight can end, and never takes one sum from another: what cannot
happen is then exactly 0, where a difference would leave a rounding error of either sign.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from rules.core.combat import Attack, Odds
from rules.core.document import Document
from rules.core.refusal import Refusal

SETTLED = 1e-12  # a fight is followed until this little of its chance is left
MOST_ROUNDS = 5000
MOST_HIT_POINTS = 1000


class Duellist(NamedTuple):
    sheet: Document
    attacks: tuple[Attack, ...]  # all made in every round

    @property
    def hit_points(self) -> int:
        return self.sheet.hit_points or 0


class HasLength:
    endings: list[float]  # the chance that the fight ends in each round

    @property
    def rounds(self) -> float:
        return sum(number * chance for number, chance in enumerate(self.endings, start=1))

    def chart(self, bars: int = 20) -> list[tuple[int, int, float]]:
        """First round, last round and chance for each bar, over 99.5% of all fights."""
        shown, covered = 0, 0.0
        while covered < 0.995 and shown < len(self.endings):
            covered += self.endings[shown]
            shown += 1
        width = -(-shown // bars)
        return [(n + 1, n + width, self._ends(n, n + width)) for n in range(0, shown, width)]

    def _ends(self, after: int, by: int) -> float:
        """Certain only if it can end in no other round."""
        if not (any(self.endings[:after]) or any(self.endings[by:])):
            return 1.0
        return min(sum(self.endings[after:by]), 1 - SETTLED)


@dataclass(frozen=True)
class DuelOdds(HasLength):
    wins: tuple[float, float]
    odds: tuple[list[Odds], list[Odds]]  # for each attack of each side
    endings: list[float]  # the last is the chance that it goes on

    @classmethod
    def settled(
        cls,
        wins: Sequence[float],
        can_win: Sequence[bool],
        odds: tuple[list[Odds], list[Odds]],
        endings: list[float],
    ) -> Self:
        """Floats cannot tell a certainty from a near one, so the game's rules say who `can_win`."""
        if not all(can_win):
            return cls((float(can_win[0]), float(can_win[1])), odds, endings)
        first, second = (min(max(chance, SETTLED), 1 - SETTLED) for chance in wins)
        return cls((first, second), odds, endings)


def validate(*sides: Duellist) -> None:
    for side in sides:
        if side.hit_points < 1:
            raise Refusal(f"{side.sheet.title} has no hit points yet, so there is no fight.")
        if side.hit_points > MOST_HIT_POINTS:
            raise too_large(f"it is worked out for up to {MOST_HIT_POINTS:,} hit points a side")


def too_large(reason: str) -> Refusal:
    return Refusal(f"This fight is too large to compute: {reason}.")


def endless() -> Refusal:
    return Refusal("This fight cannot end: neither side can harm the other.")
