"""A fight to the finish: turn about, the first duellist first, and reloading costs nothing."""

from dataclasses import replace
from typing import Any, cast

from rules.basic.character import BasicAttack, BasicCharacter
from rules.basic.combat import exchange, odds
from rules.core import duel
from rules.core.combat import Harm
from rules.core.duel import Duellist, DuelOdds
from rules.core.situation import Situation

MOST_WORK = 4e9  # multiplications: about a quarter of a second


def volley(sheet: BasicCharacter, favourite: BasicAttack) -> tuple[BasicAttack, ...]:
    return (favourite,)


def forecast(first: Duellist, second: Duellist) -> DuelOdds:
    import numpy as np  # only a duel needs it, and it is slow to import

    duel.validate(first, second)
    one = cast(BasicCharacter, first.sheet.fresh)
    two = cast(BasicCharacter, second.sheet.fresh).edit(rules=one.rules)
    attack_one, attack_two = (
        cast(BasicAttack, replace(side.attacks[0], shots=None)) for side in (first, second)
    )
    size_one, size_two = first.hit_points, second.hit_points
    (to_two,), one_fumbles, _ = exchange(one, attack_one, two, Situation())
    (to_one,), two_fumbles, _ = exchange(two, attack_two, one, Situation())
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
            ours, theirs = ([odds(*side, Situation())] for side in sides)
            return DuelOdds.settled(wins, can_win, (ours, theirs), [*endings, undecided])
    raise duel.too_large("it could go on for too many rounds at these hit points")
