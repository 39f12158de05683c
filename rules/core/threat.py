"""One figure for how dangerous a creature is, with no party to go by."""

from math import inf, sqrt

from rules.core.combat import Exchange, Harm
from rules.core.document import Document
from rules.core.game import Game
from rules.core.situation import Situation
from rules.core.tactics import HIGHEST_ROLL

MOST_ATTACKS = 20  # so that a page of creatures is quick, whatever they are


def threat(game: Game, sheet: Document) -> float | None:
    """How many of the game's yardstick it is about a match for, if that can be worked out.

    Twice as many last twice as long and hit twice as hard, hence the square root.
    """
    it, usual = sheet.fresh, game.yardsticks[sheet.kind].document
    attacks = it.attacks()
    rolls = sum(dice.count * dice.sides for dice in {attack.damage for attack in attacks})
    if not it.hit_points or len(attacks) > MOST_ATTACKS or rolls > HIGHEST_ROLL:
        return None
    its, theirs = _round(game, it, usual), _round(game, usual, it)
    return sqrt(_rounds_to_fall(it, theirs, its) / _rounds_to_fall(usual, its, theirs))


def _round(game: Game, attacker: Document, target: Document) -> list[Exchange]:
    attacks = game.volley(attacker, game.favourite(attacker, target))
    return [game.exchange(attacker, attack, target, Situation()) for attack in attacks]


def _rounds_to_fall(sheet: Document, against_it: list[Exchange], its_own: list[Exchange]) -> float:
    """At the average rate of loss. No blow counts for more than all of its hit points."""
    hit_points = sheet.hit_points or 0
    blows: list[Harm] = [each.dealt_at(hit_points) for each in against_it]
    blows += [each.suffered for each in its_own]
    hits = sum(sum(harm.values()) for harm in blows)
    lost = sum(min(loss, hit_points) * chance for harm in blows for loss, chance in harm.items())
    if not lost:
        return inf
    needed = hit_points * hits / lost
    return (needed + _absorbed(needed, against_it[0].absorbs if against_it else ())) / hits


def _absorbed(needed: float, absorbs: tuple[float, ...]) -> float:
    """How many hits the shields take, on average, while so many get through."""
    total = 0.0
    for chance in filter(None, absorbs):
        through = (1 - chance) / chance  # before the next is absorbed
        if needed < through:
            return total + needed / through
        total, needed = total + 1, needed - through
    return total
