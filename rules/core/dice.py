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

# A sign, then dice or a plain number.
TERM = re.compile(
    r"(?P<sign>[+-]{1,2})(?:(?P<count>\d*)d(?P<sides>\d+|%)"
    r"(?:(?P<pick>kh|kl|k|dl|dh|d(?=\d))(?P<picked>\d*))?(?:x(?P<times>\d+))?|(?P<number>\d+))",
    re.ASCII,
)
# German writes 2W6, Swedish 2T6 and Russian 2к6.
SYMBOLS = str.maketrans("−–—×*wtкд", "---xxdddd")
# Without its space, `1d6 2` would be a d62, and `8d6 d4` would drop four dice.
MISSING_SIGN = re.compile(r"\d\s+\d|d\s*[\d%]+\s+d\s*\d")
CHAT_COMMAND = re.compile(r"^\s*[/!]r(oll)?\s")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


@dataclass(frozen=True, slots=True)
class Dice:
    count: int  # none, for a fixed amount of damage
    sides: int
    bonus: int = 0
    drop: int = 0  # of the lowest dice; when negative, of the highest
    times: int = 1

    def __str__(self) -> str:
        if self.is_fixed:
            return signed(self.bonus).removeprefix("+")
        drop = f"d{'l' if self.drop > 0 else 'h'}{abs(self.drop)}" if self.drop else ""
        times = f"×{abs(self.times)}" if abs(self.times) != 1 else ""
        bonus = signed(self.bonus) if self.bonus else ""
        return f"{'−' * (self.times < 0)}{self.count}d{self.sides}{drop}{times}{bonus}"

    @property
    def is_fixed(self) -> bool:
        return not self.count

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

    def stronger(self, bonus: int) -> "Dice":
        """As damage. However much is taken off, its best roll still does some."""
        return self.plus(max(bonus, 1 - self.total(self.count * self.sides)))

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
        if self.is_fixed:
            return self.showing(())
        numbers = read_numbers(text)
        if self.sides == 100 and len(numbers) == 2 * self.count:
            words = _digits(text)
            numbers = list(map(_percentile, words[::2], words[1::2]))
        if len(numbers) == self.count:
            if self.sides in (10, 100):  # their highest face is marked 0, or 00
                numbers = [face or self.sides for face in numbers]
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

    def throw(self, dice: Dice) -> Roll:
        return dice.showing([self.random.randint(1, dice.die) for _ in range(dice.count)])

    def roll(self, dice: Dice, purpose: str = "roll") -> Roll:
        if purpose not in self.typed:
            return self.throw(dice)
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
    return [int(word) for word in _digits(text)]


def _digits(text: str) -> list[str]:
    words = re.findall(r"[^\s,;+/]+", unicodedata.normalize("NFKC", text))
    if not words or not all(re.fullmatch(r"[0-9]{1,6}", word) for word in words):
        raise Refusal("Type whole numbers with spaces between them, such as 4 5.")
    return words


def _percentile(first: str, second: str) -> int:
    """The tens die has two digits, so it can come second. Of two plain d10s, it is the first."""
    tens, units = (second, first) if len(second) > len(first) else (first, second)
    if not re.fullmatch(r"\d0? \d", f"{tens} {units}"):
        raise Refusal(f"{first} {second} is not a tens die and a units die, such as 70 3.")
    return int(tens[0] + units)


@lru_cache(maxsize=1024)
def parse_sum(text: str) -> tuple[Dice, ...]:
    """Read notation such as `2D6 + 5`, `3+2W6`, `4d6kh3`, `3d6×10` or `d20 − 1d4`."""
    terms = _terms(text)
    if terms[0].is_fixed:
        raise _unreadable(text)
    return terms


def parse_labelled(text: str) -> tuple[tuple[Dice, ...], str]:
    """Notation and what the roll is for, as in `2d6 # spot`."""
    notation, _, label = text.partition("#")
    return parse_sum(notation.strip() or text), label.strip()


def parse(text: str) -> Dice:
    """Read the plain notation that damage takes: one kind of die and a bonus, or a number."""
    dice, *more = _terms(text)
    if more or dice.drop or dice.times != 1 or dice.count > 20 or dice.sides > 100:
        raise Refusal("Use up to 20 dice of one kind, d100 at most, and a bonus: 2d6+1, say.")
    if dice.is_fixed and dice.bonus < 1:
        raise Refusal("Damage without dice is at least 1. For none, leave it blank.")
    return dice


@lru_cache(maxsize=1024)
def _terms(text: str) -> tuple[Dice, ...]:
    """A number joins the dice before it, or else the first dice."""
    tidy = CHAT_COMMAND.sub("", unicodedata.normalize("NFKC", text).lower()).translate(SYMBOLS)
    if len(tidy) > 100 or MISSING_SIGN.search(tidy):
        raise _unreadable(text)
    rest, terms, leading = "+" + "".join(tidy.split()), list[Dice](), 0
    while rest:
        match = TERM.match(rest)
        if not match:
            raise _unreadable(text)
        sign = (-1) ** match["sign"].count("-")
        if not match["number"]:
            terms.append(_term(match, sign))
        elif terms:
            terms[-1] = terms[-1].plus(sign * int(match["number"]))
        else:
            leading += sign * int(match["number"])
        rest = rest[match.end() :]
    first, *more = terms or [Dice(0, 1)]
    terms = [first.plus(leading), *more]
    if len(terms) > MOST_TERMS or sum(term.count for term in terms) > MOST_DICE:
        raise Refusal(f"Roll at most {MOST_DICE} dice, in at most {MOST_TERMS} groups.")
    if any(
        abs(term.bonus) > MOST_BONUS or not 1 <= abs(term.times) <= MOST_BONUS for term in terms
    ):
        raise Refusal(f"A bonus is at most {MOST_BONUS:,}, and a multiplier 1 to {MOST_BONUS:,}.")
    return tuple(terms)


def _unreadable(text: str) -> Refusal:
    return Refusal(f"“{text[:40]}” is not dice notation. Try 2d6, d20 or 1d4+4.")


def _term(match: re.Match[str], sign: int) -> Dice:
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"])
    if not 1 <= count <= MOST_DICE:
        raise Refusal(f"Roll from 1 to {MOST_DICE} dice.")
    if not 2 <= sides <= MOST_SIDES:
        raise Refusal(f"A die has from 2 to {MOST_SIDES:,} sides.")
    pick, picked = match["pick"] or "", int(match["picked"] or 1)
    drop = count - picked if pick.startswith("k") else picked if pick else 0
    if not 0 <= drop < count:
        raise Refusal(f"Keep from 1 to {count} of {dice_count(count)}.")
    times = sign * int(match["times"] or 1)
    return Dice(count, sides, 0, -drop if pick in ("kl", "dh") else drop, times)
