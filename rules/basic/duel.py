"""A fight to the finish: turn about, the first duellist first, and reloading costs nothing."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.basic.character import BasicAttack, BasicCharacter
from rules.basic.combat import NATURAL, odds, riposte
from rules.core import duel
from rules.core.duel import Duellist, Forecast
from rules.core.odds import spread
from rules.core.situation import Situation

MOST_WORK = 4e9  # multiplications: about a quarter of a second

Harm = dict[int, float]  # the chance of each loss of hit points above zero


def volley(sheet: BasicCharacter, favourite: BasicAttack) -> tuple[BasicAttack, ...]:
    return (favourite,)


def _harm(*blows: tuple[BasicAttack | None, Fraction]) -> Harm:
    harm: Harm = {}
    for attack, chance in blows:
        for total, share in spread(attack.damage).items() if attack else ():
            if total > 0:
                harm[total] = harm.get(total, 0) + float(chance) * float(share)
    return harm


def _turn(actor: Any, attack: Any, other: Any) -> tuple[Harm, Harm]:
    """What one attack costs the defender, and what its 12 costs the attacker."""
    plain = Situation()
    lands = odds(actor, attack, other, plain).lands
    reply = riposte(other, attack.usual_distance)
    if reply is None or actor.rules.free_hit == "damage":
        return _harm((attack, lands)), _harm((reply, NATURAL))
    # A free attack can itself roll a 12, and so on back and forth: a geometric series.
    again = riposte(actor, attack.usual_distance)
    replies = NATURAL / (1 - NATURAL**2) if again else NATURAL
    returns = replies * NATURAL * odds(actor, again, other, plain).lands if again else Fraction()
    suffered = replies * odds(other, reply, actor, plain).lands
    return _harm((attack, lands), (again, returns)), _harm((reply, suffered))


def forecast(first: Duellist, second: Duellist) -> Forecast:
    import numpy as np  # only a duel needs it, and it is slow to import

    duel.validate(first, second)
    one: Any = first.sheet.with_trackers({})
    two: Any = second.sheet.with_trackers({}).edit(rules=one.rules)
    attack_one, attack_two = (replace(side.attacks[0], shots=None) for side in (first, second))
    size_one, size_two = first.hit_points, second.hit_points
    to_two, one_fumbles = _turn(one, attack_one, two)
    to_one, two_fumbles = _turn(two, attack_two, one)
    # Any turn can pass without harm, so a side wins some fights if its foe can be hurt at all.
    can_win = bool(to_two or two_fumbles), bool(to_one or one_fumbles)
    if not any(can_win):
        raise duel.endless()

    def losses(harm: Harm, size: int) -> tuple[Any, Any]:
        """From damage so far to damage after the blow, and the chance that it is the last."""
        by_loss = np.array([harm.get(loss, 0) for loss in range(size)])
        steps = np.triu(by_loss[np.arange(size) - np.arange(size)[:, None]])
        overkill = sum(chance for loss, chance in harm.items() if loss > size)
        exactly = [harm.get(size - taken, 0) for taken in range(size)]
        return steps, overkill + np.cumsum(exactly)

    turns = [
        (1 - sum(a.values()) - sum(b.values()), *losses(a, size_one), *losses(b, size_two))
        for a, b in ((one_fumbles, to_two), (to_one, two_fumbles))
    ]
    standing = np.zeros((size_one, size_two))  # the chance of each pair of damage totals
    standing[0, 0] = 1
    wins, endings = [0.0, 0.0], []
    work = 2 * size_one * size_two * (size_one + size_two)
    for _ in range(min(duel.MOST_ROUNDS, int(MOST_WORK / work))):
        endings.append(0.0)
        for nothing, hurt_one, fell_one, hurt_two, fell_two in turns:
            for side, falls in enumerate((standing @ fell_two, fell_one @ standing)):
                wins[side] += (won := float(falls.sum()))
                endings[-1] += won
            standing = nothing * standing + hurt_one.T @ standing + standing @ hurt_two
        if (undecided := float(standing.sum())) < duel.SETTLED:
            sides = ((one, attack_one, two), (two, attack_two, one))
            ours, theirs = ([odds(*side, Situation())] for side in sides)  # type: ignore[arg-type]
            return Forecast.settled(wins, can_win, (ours, theirs), [*endings, undecided])
    raise duel.too_large("it could go on for too many rounds at these hit points")
