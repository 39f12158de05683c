"""The nearest damage or rating that would bring an attack level with the party's best."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules.core.appraisal import damage_of
from rules.core.building import Petition
from rules.core.dice import Dice, parse
from rules.core.document import Document
from rules.core.search import nearest

FAR_AHEAD = Fraction(3, 2)  # times the best
NEAR = Fraction(1, 5)  # of the best, to either side
OTHER_DICE = (6, 3, 4, 2)  # to try in turn, when an attack's own die cannot get near
MOST_DICE = 20
MOST_BONUS = 5
LEAST_RATING = 2


class Match(NamedTuple):
    field: str
    value: str | int
    damage: Fraction  # that an attack would then come to, on average

    @property
    def edits(self) -> dict[str, str | int]:
        return {self.field: self.value}


def is_far_ahead(damage: Fraction, best: Fraction) -> bool:
    return damage >= best * FAR_AHEAD


def is_beyond_numbers(petition: Petition) -> bool:
    """Whether it is of a kind that can do damage, but does none."""
    return hasattr(petition.entry, "damage") and "damage" not in petition.content


def matches(document: Document, petition: Petition, best: Fraction) -> list[Match]:
    """For an attack that is far ahead: a damage, then a rating, each only if it gets near."""
    damage = damage_of(document, petition.entry.id)
    if damage is None or not is_far_ahead(damage, best):
        return []
    own, rating = parse(str(petition.content["damage"])), petition.content.get("rating")
    dice = dict.fromkeys(OTHER_DICE if own.is_fixed else (own.sides, *OTHER_DICE))
    by_die = (_match(document, petition, "damage", _weaker_damages(d, own), best) for d in dice)
    ratings = range(LEAST_RATING, rating) if isinstance(rating, int) else ()
    found = next(filter(None, by_die), None), _match(document, petition, "rating", ratings, best)
    return [match for match in found if match]


def _weaker_damages(sides: int, below: Dice) -> list[str]:
    """On this die, weakest first. A bonus stops short of what another die would add."""
    found: list[str] = []
    for count in range(1, MOST_DICE + 1):
        for bonus in range(min(sides // 2, MOST_BONUS) + 1):
            if _twice_mean(dice := Dice(count, sides, bonus)) >= _twice_mean(below):
                return found
            found.append(str(dice))
    return found


def _twice_mean(dice: Dice) -> int:
    return dice.count * (dice.sides + 1) + 2 * dice.bonus


def _match(
    document: Document, petition: Petition, field: str, values: Sequence[str | int], best: Fraction
) -> Match | None:
    """Of values that rise in strength. Each is tried on the sheet, which may add to it."""

    @cache
    def damage_with(value: str | int) -> Fraction:
        entry = petition.entry.edit(**{field: value})
        return damage_of(document.replace(entry), entry.id) or Fraction(0)

    if not values:
        return None
    value = nearest(values, lambda each: damage_with(each) - best)
    is_near = abs(damage_with(value) - best) <= best * NEAR
    return Match(field, value, damage_with(value)) if is_near else None
