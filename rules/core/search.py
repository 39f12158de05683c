"""Searching among options that are in order, where each is slow to try."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from typing import TypeVar

T = TypeVar("T")
N = TypeVar("N", float, Fraction)


def nearest(
    options: Sequence[T],
    excess: Callable[[T], N],
    start: int = 0,
    stop: int | None = None,
) -> T:
    """The option whose `excess` over some aim is nearest to 0. It must rise along the options.

    If it is known to reach 0 between two places, only those need be searched.
    """
    tried = cache(excess)
    edge = bisect_left(options, True, start, stop, key=lambda option: tried(option) >= 0)
    either_side = options[max(0, edge - 1) : edge + 1]
    return min(either_side, key=lambda option: abs(tried(option)))
