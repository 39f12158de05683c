"""A list of things as someone types it: loot, or what was found on paper."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules.core.fields import NAME_LENGTH, tidy_line
from rules.core.refusal import Refusal

MOST_LINES = 30
BULLET = re.compile(r"^([-–—•*]+(?!\d) ?|\d\d?[.)] )")  # but not the minus of a "-1 sword"
# A bare number is no count, nor is a year: see "10 ft pole" and "Port (1887)".
COUNTED = (
    r"(?P<count>\d+) ?(?:×|[x*] ) ?(?P<name>.+)",
    r"(?P<name>.+?)(?: ?×| [x*]) ?(?P<count>\d+)",
    r"(?P<name>.+) \((?P<count>\d{1,3})\)",
    r"(?P<name>.+?) ?[,:] (?P<count>\d{1,3})",
)


class Line(NamedTuple):
    name: str
    amount: int


def read_list(text: str, known: Iterable[str] = ()) -> list[Line]:
    """A thing on each line, as in `Rope`, `Torch ×3`, `Torch (3)`, `Torch, 3` or `3x Torch`.

    A `known` name is taken whole, even if it is `Arrows (20)`.
    """
    lines = [line for each in text.splitlines() if (line := BULLET.sub("", str(tidy_line(each))))]
    if len(lines) > MOST_LINES:
        raise Refusal(f"List at most {MOST_LINES} things, one on each line.")
    whole = {name.casefold() for name in known}
    return [Line(line, 1) if line.casefold() in whole else _read_line(line) for line in lines]


def _read_line(line: str) -> Line:
    found = next(filter(None, (re.fullmatch(form, line, re.I) for form in COUNTED)), None)
    name, count = (found["name"], found["count"]) if found else (line, "1")
    if len(name) > NAME_LENGTH:
        raise Refusal(f"A thing’s name is at most {NAME_LENGTH} characters long.")
    if len(count) > 4 or not int(count):
        raise Refusal(f"{name}: give a number from 1 to 9,999.")
    return Line(name, int(count))
