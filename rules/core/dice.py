"""Dice notation, rolls, and where rolls come from."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

from rules.core.refusal import Refusal

MOST_DICE = 100
MOST_SIDES = 1000
MOST_BONUS = 1000
MOST_TERMS = 10

TERM = re.compile(
    r"(?P<count>\d*)d(?P<sides>\d+|%)(?:(?P<pick>kh|kl|k|dl|dh)(?P<picked>\d*))?"
    r"(?:x(?P<times>\d+))?(?P<bonus>(?:[+-]\d+(?![\dd]))*)",
    re.ASCII,
)
SYMBOLS = str.maketrans("−–—×*", "---xx")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


@dataclass(frozen=True, slots=True)
class Dice:
    count: int
    sides: int
    bonus: int = 0
    drop: int = 0  # of the lowest dice; when negative, of the highest
    times: int = 1

    def __str__(self) -> str:
        drop = f"d{'l' if self.drop > 0 else 'h'}{abs(self.drop)}" if self.drop else ""
        times = f"×{abs(self.times)}" if abs(self.times) != 1 else ""
        bonus = signed(self.bonus) if self.bonus else ""
        return f"{'−' * (self.times < 0)}{self.count}d{self.sides}{drop}{times}{bonus}"

    @property
    def words(self) -> str:
        return f"{replace(self, drop=0)}, lowest dropped" if self.drop == 1 else str(self)

    @property
    def adjustments(self) -> str:
        """What is done to the faces, to show beside them."""
        times = f"×{self.times}".replace("-", "−") if self.times != 1 else ""
        return f"{'÷2' * (self.sides == 3)}{times}{signed(self.bonus) if self.bonus else ''}"

    @property
    def die(self) -> int:
        """The die that is physically thrown: a d3 is a d6, halved and rounded up."""
        return 6 if self.sides == 3 else self.sides

    @property
    def kept(self) -> int:
        return self.count - abs(self.drop)

    def plus(self, bonus: int) -> "Dice":
        return replace(self, bonus=self.bonus + bonus)

    def total(self, natural: int) -> int:
        return natural * self.times + self.bonus

    def dropped(self, faces: Sequence[int]) -> list[int]:
        """The positions of the faces that do not count."""
        ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.drop < 0)
        return ranked[: abs(self.drop)]

    def showing(self, faces: Sequence[int], typed: bool = False) -> "Roll":
        dropped = self.dropped(faces)
        kept = (face for place, face in enumerate(faces) if place not in dropped)
        natural = sum((face + 1) // 2 for face in kept) if self.sides == 3 else sum(kept)
        return Roll(self, tuple(faces), natural, typed)

    def read(self, text: str) -> "Roll":
        """Real dice as a player types them: every face, or their sum before any bonus."""
        numbers = read_numbers(text)
        if len(numbers) == self.count:
            if wrong := [face for face in numbers if not 1 <= face <= self.die]:
                raise Refusal(f"A d{self.die} cannot show {wrong[0]}.")
            return self.showing(numbers, typed=True)
        if len(numbers) != 1:
            raise Refusal(f"{self.words} needs {dice_count(self.count)}, not {len(numbers)}.")
        least, most = self.kept, self.kept * self.sides
        if not least <= numbers[0] <= most:
            raise Refusal(f"{self.words} shows {least} to {most} on the dice, not {numbers[0]}.")
        return Roll(self, (), numbers[0], typed=True)


@dataclass(frozen=True, slots=True)
class Roll:
    dice: Dice
    faces: tuple[int, ...]  # empty when only the sum is known
    natural: int
    typed: bool = False

    @property
    def total(self) -> int:
        return self.dice.total(self.natural)


class Roller:
    """Throws dice, except where the player typed real ones for that purpose."""

    def __init__(self, random: Random, typed: Mapping[str, str] | None = None) -> None:
        self.random = random
        self.typed = {purpose: text for purpose, text in (typed or {}).items() if text}

    def roll(self, dice: Dice, purpose: str = "roll") -> Roll:
        if purpose not in self.typed:
            return dice.showing([self.random.randint(1, dice.die) for _ in range(dice.count)])
        roll = self.read(dice, purpose)
        del self.typed[purpose]
        return roll

    def read(self, dice: Dice, purpose: str) -> Roll:
        try:
            return dice.read(self.typed[purpose])
        except Refusal as refusal:
            raise Refusal(str(refusal), purpose) from None


def dice_count(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def read_numbers(text: str) -> list[int]:
    words = re.findall(r"[^\s,;+/]+", unicodedata.normalize("NFKC", text))
    if not words or not all(re.fullmatch(r"[0-9]{1,6}", word) for word in words):
        raise Refusal("Type whole numbers with spaces between them, such as 4 5.")
    return [int(word) for word in words]


@lru_cache(maxsize=1024)
def parse_sum(text: str) -> tuple[Dice, ...]:
    """Read notation such as `2D6 + 5`, `4d6kh3`, `3d6×10` or `d20 − 1d4`."""
    tidy = unicodedata.normalize("NFKC", text).lower().translate(SYMBOLS)
    unreadable = Refusal(f"“{text[:40]}” is not dice notation. Try 2d6, d20 or 1d4+4.")
    if len(tidy) > 100 or re.search(r"\d\s+\d", tidy):
        raise unreadable
    rest, terms = "+" + "".join(tidy.split()), list[Dice]()
    while rest:
        match = TERM.match(rest, 1)
        if not match or rest[0] not in "+-":
            raise unreadable
        terms.append(_term(match, sign=-1 if rest[0] == "-" else 1))
        rest = rest[match.end() :]
    if len(terms) > MOST_TERMS or sum(term.count for term in terms) > MOST_DICE:
        raise Refusal(f"Roll at most {MOST_DICE} dice, in at most {MOST_TERMS} groups.")
    return tuple(terms)


def parse(text: str) -> Dice:
    """Read the plain notation that damage takes: one kind of die and a bonus."""
    dice, *more = parse_sum(text)
    if more or dice.drop or dice.times != 1 or dice.count > 20 or dice.sides > 100:
        raise Refusal("Use up to 20 dice of one kind, d100 at most, and a bonus: 2d6+1, say.")
    return dice


def _term(match: re.Match[str], sign: int) -> Dice:
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"])
    times = int(match["times"] or 1)
    bonus = sum(map(int, re.findall(r"[+-]\d+", match["bonus"])))
    if not 1 <= count <= MOST_DICE:
        raise Refusal(f"Roll from 1 to {MOST_DICE} dice.")
    if not 2 <= sides <= MOST_SIDES:
        raise Refusal(f"A die has from 2 to {MOST_SIDES:,} sides.")
    if abs(bonus) > MOST_BONUS or not 1 <= times <= MOST_BONUS:
        raise Refusal(f"A bonus is at most {MOST_BONUS:,}, and a multiplier 1 to {MOST_BONUS:,}.")
    pick, picked = match["pick"] or "", int(match["picked"] or 1)
    drop = count - picked if pick.startswith("k") else picked if pick else 0
    if not 0 <= drop < count:
        raise Refusal(f"Keep from 1 to {count} of {dice_count(count)}.")
    return Dice(count, sides, bonus, -drop if pick in ("kl", "dh") else drop, sign * times)
