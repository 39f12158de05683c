"""A fight to the finish, with initiative rolled each round and every weapon manned.

Nothing here harms the attacker, so how long each side lasts can be worked out on its own.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from rules.core import duel
from rules.core.combat import Attack
from rules.core.duel import Duellist, DuelOdds
from rules.core.odds import spread
from rules.core.situation import Situation
from rules.scifi.combat import Combatant, harm, odds, shield_score, to_hit
from rules.scifi.tables import save
from rules.scifi.vehicle import Vehicle

MOST_CASES = 300_000  # pairs of hit points left and damage rolled
MOST_WORK = 2e9  # multiplications


def volley(sheet: Combatant, favourite: Attack | None) -> tuple[Attack, ...]:
    if isinstance(sheet, Vehicle):
        return tuple(sheet.attacks())
    return (favourite,) if favourite else ()


def _survival(target: Any, attacks: tuple[Any, ...]) -> Iterator[tuple[float, float]]:
    """For each round under these attacks, the chances that the target falls, and still stands."""
    import numpy as np  # only a duel needs it, and it is slow to import

    size = target.hit_points
    kinds = {attack.damage: attack for attack in attacks}
    if sum((size + dice.count) * dice.count * dice.sides for dice in kinds) > MOST_CASES:
        raise duel.too_large("its weapons roll too many dice")
    blows = {}
    for dice, attack in kinds.items():
        blows[dice] = blow = np.zeros((size + 1, size + 1))
        for total, chance in spread(dice).items():
            after = [max(0, left - harm(attack, target, total, left)) for left in range(size + 1)]
            blow[np.arange(size + 1), after] += float(chance)
    scores = range(shield_score(target) or 1, 0, -1)
    absorbs = np.array([[float(save(score).chance)] for score in scores])
    hits = [float(to_hit(attack, target, Situation()).chance) for attack in attacks]

    state = np.zeros((len(scores), size + 1))  # by shield score, and hit points left
    state[0, size] = 1
    work = max(1, len(attacks)) * len(scores) * (size + 1) ** 2
    for _ in range(int(MOST_WORK / work)):
        for attack, hit in zip(attacks, hits, strict=True):
            absorbed = state * hit * absorbs
            state = state * (1 - hit) + (state * hit - absorbed) @ blows[attack.damage]
            state[1:] += absorbed[:-1]
        yield float(state[:, 0].sum()), float(state[:, 1:].sum())
        state[:, 0] = 0


def forecast(first: Duellist, second: Duellist) -> DuelOdds:
    duel.validate(first, second)
    one: Any = first.sheet.fresh
    two: Any = second.sheet.fresh
    sides: Any = ((one, first.attacks, two), (two, second.attacks, one))
    ours, theirs = ([odds(a, each, b, Situation()) for each in attacks] for a, attacks, b in sides)
    # A 1 always misses, so a side wins some fights if it can do any harm at all.
    can_win = [any(each.damage for each in side) for side in (ours, theirs)]
    if not any(can_win):
        raise duel.endless()
    wins, endings = [0.0, 0.0], []
    rounds = zip(_survival(one, second.attacks), _survival(two, first.attacks), strict=False)
    for (one_falls, one_stands), (two_falls, two_stands) in islice(rounds, duel.MOST_ROUNDS):
        both = one_falls * two_falls / 2  # whoever has the initiative wins these
        won = two_falls * one_stands + both, one_falls * two_stands + both
        wins = [wins[0] + won[0], wins[1] + won[1]]
        endings.append(sum(won))
        if (undecided := one_stands * two_stands) < duel.SETTLED:
            return DuelOdds.settled(wins, can_win, (ours, theirs), [*endings, undecided])
    raise duel.too_large("it could go on for too many rounds at these hit points")
