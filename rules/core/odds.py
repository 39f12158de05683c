"""Exact chances of what dice show."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, product

from rules.core.dice import Dice


def ways(dice: Dice) -> Mapping[int, int]:
    """In how many ways each natural sum comes up."""
    return _ways(dice.count, dice.sides, dice.drop)


@lru_cache(maxsize=128)
def _ways(count: int, sides: int, drop: int) -> Mapping[int, int]:
    if drop:
        dice = Dice(count, sides, drop=drop)
        throws = product(range(1, dice.die + 1), repeat=count)
        return Counter(dice.showing(faces).natural for faces in throws)
    counts = [1]
    for _ in range(count):
        # Each further die sums a sliding window of the counts so far.
        sums = [0] * sides + list(accumulate(counts + [0] * (sides - 1)))
        counts = [high - low for low, high in zip(sums, sums[sides:], strict=False)]
    return dict(enumerate(counts, start=count))


def average(dice: Dice, value: Callable[[int], int] = int) -> Fraction:
    """The mean of `value(total)`. With a test for `value`, that is the test's chance."""
    counts = ways(dice)
    weighted = sum(count * value(dice.total(natural)) for natural, count in counts.items())
    return Fraction(weighted, sum(counts.values()))


def spread(dice: Dice) -> dict[int, Fraction]:
    """The chance of each total."""
    counts = ways(dice)
    every = sum(counts.values())
    return {dice.total(natural): Fraction(n, every) for natural, n in sorted(counts.items())}
