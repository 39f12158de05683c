"""The answer to “who would win?”, which each game computes in its own way."""

from dataclasses import dataclass
from typing import NamedTuple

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


@dataclass(frozen=True)
class Forecast:
    wins: tuple[float, float]
    odds: tuple[list[Odds], list[Odds]]  # for each attack of each side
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
        starts = range(0, shown, width)
        return [(n + 1, n + width, sum(self.endings[n : n + width])) for n in starts]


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
