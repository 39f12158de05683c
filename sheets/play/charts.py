"""A bar chart's geometry, in a box 300 wide."""

from typing import NamedTuple

WIDTH = 300
HEIGHT = 80
BASELINE = 82
FEWEST_PLACES = 8
MOST_LABELS = 10


class Bar(NamedTuple):
    rounds: str
    chance: float
    x: float
    y: float
    width: float
    height: float
    middle: float
    label: str


class Chart(NamedTuple):
    bars: list[Bar]
    last_round: int


def chart(spans: list[tuple[int, int, float]]) -> Chart:
    """From the first round, last round and chance of each bar."""
    tallest, step = max(chance for *_, chance in spans), WIDTH / max(len(spans), FEWEST_PLACES)
    bars = []
    for place, (first, last, chance) in enumerate(spans):
        height = HEIGHT * chance / tallest
        bars.append(
            Bar(
                rounds=f"{first} to {last}" if last > first else str(first),
                chance=chance,
                x=round(place * step + 1, 1),
                y=round(BASELINE - height, 1),
                width=round(step - 2, 1),
                height=round(height + 0.5, 1),
                middle=round((place + 0.5) * step, 1),
                label=str(first) if len(spans) <= MOST_LABELS or place % 2 == 0 else "",
            )
        )
    return Chart(bars, spans[-1][1])
