"""A list of things as someone types it: loot, or what was found on paper."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rules.core.fields import NAME_LENGTH, tidy_line
from rules.core.refusal import Refusal

MOST_LINES = 30
BULLET = re.compile(r"^([-–—•*]+(?!\d) ?|\d\d?[.)] )")  # but not the minus of a "-1 sword"
UNITS = "ft|feet|foot|inch|yard|league|mm|cm|m|metre|meter|lb|kg|ton|gauge|day|week|credit|dollar"
# A year is no count, nor is a measure: see "Port (1887)" and "9 mm bullets".
COUNTED = (
    r"(?P<count>\d+) ?(?:×|[x*] ) ?(?P<name>.+)",
    r"(?P<name>.+?)(?: ?×| [x*]) ?(?P<count>\d+)\.?",
    r"(?P<name>.+) \((?P<count>\d{1,3})\)\.?",
    r"(?P<name>.+?)(?: ?[,:] |(?<=\D),| [-–—] )(?P<count>\d{1,3})\.?",
    rf"(?P<count>\d{{1,3}}) (?!(?:{UNITS})(?:e?s)?\b)(?P<name>(?=.*[a-rt-z]s\b).+)",  # a plural
)
BETWEEN_THINGS = re.compile(r"[,;] (?!\d+(?:[,;.]|$))")
PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "fe"), ("ves", "ff"))


class Line(NamedTuple):
    name: str
    amount: int


def read_list(text: str, known: Iterable[str] = ()) -> list[Line]:
    """A thing on each line, as in `Rope`, `Torch ×3`, `Torch (3)`, `Torch, 3` or `3 torches`.

    A `known` name is taken whole, even if it is `Arrows (20)`, and is known in the plural too.
    """
    lines = [line for each in text.splitlines() if (line := BULLET.sub("", str(tidy_line(each))))]
    names = {name.casefold(): name for name in known}
    things = [thing for line in lines for thing in _split(line, names)]
    if len(things) > MOST_LINES:
        raise Refusal(f"List at most {MOST_LINES} things, one on each line.")
    return [_read_thing(thing, names) for thing in things]


def _counted(text: str) -> re.Match[str] | None:
    return next(filter(None, (re.fullmatch(form, text, re.I) for form in COUNTED)), None)


def _split(line: str, names: Mapping[str, str]) -> list[str]:
    """Only if each part has a count: "Rope, hemp" is one thing."""
    parts = BETWEEN_THINGS.split(line)
    return parts if line.casefold() not in names and all(map(_counted, parts)) else [line]


def _read_thing(text: str, names: Mapping[str, str]) -> Line:
    found = None if text.casefold() in names else _counted(text)
    name, count = (found["name"], found["count"]) if found else (text, "1")
    if len(name) > NAME_LENGTH:
        raise Refusal(f"A thing’s name is at most {NAME_LENGTH} characters long.")
    if len(count) > 4 or not int(count):
        raise Refusal(f"{name}: give a number from 1 to 9,999.")
    return Line(_singular(name, names) if found else name, int(count))


def _singular(name: str, names: Mapping[str, str]) -> str:
    typed = name.casefold()
    ones = (typed.removesuffix(many) + one for many, one in PLURALS if typed.endswith(many))
    return name if typed in names else next((names[one] for one in ones if one in names), name)
