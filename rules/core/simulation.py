"""Thousands of one fight, played side by side. It knows no rule: it draws from a `Tactics`' chances.

A fighter is a bit, so who still stands in a fight is one number, and choosing a target is a few
operations on all fights at once.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.core.combat import Exchange
from rules.core.duel import too_large
from rules.core.tactics import Strike, Tactics

GRAIN = 2**13  # equally likely throws, among which an attack's outcomes are shared out
MOST_ROUNDS = 200
MOST_WORK = 50_000_000  # attacks, in all fights together
MOST_ROWS = 2000  # of `GRAIN` outcomes each
LOTS = 120  # which most sizes of party divide
BITS = 64
NOBODY = np.uint64(2**BITS - 1)  # more fighters than any fight has standing

Places = NDArray[np.intp]
Bits = NDArray[np.uint64]


class Results(NamedTuple):
    """One column for each fight."""

    won: NDArray[np.bool_]
    decided: NDArray[np.bool_]
    rounds: Places
    fell: NDArray[np.bool_]  # a row for each of the party

    def plus(self, more: "Results") -> "Results":
        return Results(*(np.concatenate(pair, axis=-1) for pair in zip(self, more, strict=True)))


class Gun(NamedTuple):
    """A `Strike`, in numbers. Its arrays go by the target's bit, and end with having no target."""

    actor: int
    groups: list[np.uint64]
    spreads_after: np.uint64 | None
    needs: Bits  # who must be standing
    first_row: Places
    last_row: Places  # which holds for any more hit points left
    stands_in_for: "Gun | None"


class Simulation:
    def __init__(self, tactics: Tactics, seed: int) -> None:
        self.tactics, self.random = tactics, np.random.default_rng(seed)
        self.bits = {key: bit for bit, key in enumerate((*tactics.party, *tactics.foes))}
        self.work = 0
        self._guns: dict[int, Gun] = {}
        self._rows: dict[int, int] = {}
        self._outcomes: list[tuple[NDArray[np.int32], int, tuple[float, ...]]] = []
        self._tabulate()

    def run(self, size: int) -> Results:
        tactics = self.tactics
        hit_points = np.array([tactics.sheets[key].current for key in self.bits], np.int32)
        self.left = np.repeat(hit_points, size).reshape(-1, size)
        self.absorbed = np.zeros_like(self.left)
        self.standing = np.full(size, self._mask(self.bits))
        self.lots = self.random.integers(LOTS, size=size, dtype=np.uint8)
        self.fought = np.zeros(size, bool)
        rounds, going = np.zeros(size, np.intp), np.arange(size)
        foes_first = going % 2 == 0
        for number in range(1, MOST_ROUNDS + 1):
            if tactics.game.order_each_round:
                foes_first = self.random.random(size) < 0.5
            # A live fight's first round may be all but over, which is no stalemate.
            self.fought[going] = number == 1
            self._round(number, going, foes_first[going])
            rounds[going] = number
            is_over = self._beaten(tactics.party, going) | self._beaten(tactics.foes, going)
            if not (going := going[self.fought[going] & ~is_over]).size:
                break
        every = np.arange(size)
        lost, won = self._beaten(tactics.party, every), self._beaten(tactics.foes, every)
        return Results(won & ~lost, won | lost, rounds, self.left[: len(tactics.party)] <= 0)

    def _round(self, number: int, going: Places, foes_first: NDArray[np.bool_]) -> None:
        strikes = self.tactics.strikes(number)
        ours, theirs = (self.tactics.order(first, number) for first in (False, True))
        ways = [(ours, going[~foes_first]), (theirs, going[foes_first])]
        for order, fights in [(ours, going)] if ours == theirs else ways:
            self._stood: dict[int, Bits] = {}  # by gun, when its turn came
            for gun in [self._gun(strike) for actor in order for strike in strikes[actor]]:
                self._fire(gun, fights)
        if self.work > MOST_WORK:
            raise too_large("it could go on for too many rounds with this many fighters")

    def _beaten(self, side: Iterable[str], fights: Places) -> NDArray[np.bool_]:
        decisive = self._mask(self.tactics.decisive.intersection(side))
        return (self.standing[fights] & decisive == 0) & bool(decisive)  # type: ignore[no-any-return]

    def _fire(self, gun: Gun, fights: Places) -> None:
        if len(self.losses) < len(self._outcomes):
            self._tabulate()
        self.work += len(fights)
        if gun.stands_in_for:
            fights = fights[~self._fires(gun.stands_in_for, fights, gun.actor)]
        self._stood[id(gun)] = standing = self.standing[fights]
        targets = self._choose(gun, fights, standing)
        needs = gun.needs[targets]
        able = np.flatnonzero(standing & needs == needs)
        fights, targets = fights[able], targets[able]
        self.fought[fights] = True
        rows = gun.first_row[targets]
        if gun.last_row is not gun.first_row:
            rows = np.minimum(rows + self.left[targets, fights] - 1, gun.last_row[targets])
        throws = self.random.integers(GRAIN, size=len(fights), dtype=np.int32)
        losses = self.losses.ravel()[rows * GRAIN + throws]
        if self.absorbs.size:
            held = self.absorbed[targets, fights]
            chances = self.absorbs[rows, np.minimum(held, self.absorbs.shape[1] - 1)]
            saved = (throws < self.hits[rows]) & (self.random.random(len(fights)) < chances)
            self.absorbed[targets, fights] = held + saved
            losses[saved] = 0
        hurt = np.flatnonzero(losses)
        fights, losses = fights[hurt], losses[hurt]
        victims = np.where(losses > 0, targets[hurt], gun.actor)
        places = victims * self.left.shape[1] + fights
        self.left.ravel()[places] = left = self.left.ravel()[places] - np.abs(losses)
        fallen = np.flatnonzero(left <= 0)
        self.standing[fights[fallen]] &= ~(np.uint64(1) << victims[fallen].astype(np.uint64))

    def _choose(self, gun: Gun, fights: Places, standing: Bits) -> Places:
        """The bit of each fight's target, or `BITS` if there is none."""
        targets = standing & gun.groups[0]
        for group in gun.groups[1:]:
            targets = np.where(targets, targets, standing & group)
        if gun.spreads_after is not None:
            place = self.lots[fights] + np.bitwise_count(standing & gun.spreads_after)
            passed_over = place % np.maximum(np.bitwise_count(targets), 1)
            for count in range(passed_over.max(initial=0)):
                targets &= targets - (passed_over > count)  # which clears the lowest bit
        return np.asarray(np.bitwise_count(~targets & (targets - np.uint64(1))), np.intp)

    def _fires(self, gun: Gun, fights: Places, vessel: int) -> NDArray[np.bool_]:
        """Whether a gunner has fired that vessel's weapon this round, or is about to."""
        standing = self._stood.get(id(gun), self.standing[fights])
        needs = gun.needs[self._choose(gun, fights, standing)]
        return np.asarray((standing & needs == needs) & (needs >> np.uint64(vessel) & 1 == 1))

    def _mask(self, keys: Iterable[str]) -> np.uint64:
        return np.uint64(sum(1 << self.bits[key] for key in set(keys)))

    def _gun(self, strike: Strike) -> Gun:
        if id(strike) not in self._guns:
            needs, first, last = np.full(BITS + 1, NOBODY), *np.zeros((2, BITS + 1), np.intp)
            for target, aim in (pair for group in strike.choices for pair in group.items()):
                bit = self.bits[target]
                needs[bit] = self._mask((strike.actor, aim.source))
                first[bit] = self._row(aim.exchange)
                last[bit] = first[bit] + len(aim.exchange.dealt) - 1
            self._guns[id(strike)] = Gun(
                self.bits[strike.actor],
                [self._mask(group) for group in strike.choices],
                None if strike.spreads_after is None else self._mask(strike.spreads_after),
                needs,
                first,
                first if (first == last).all() else last,
                self._gun(strike.stands_in_for) if strike.stands_in_for else None,
            )
        return self._guns[id(strike)]

    def _row(self, exchange: Exchange) -> int:
        """Where its outcomes begin. A throw's is the target's loss, or minus the attacker's."""
        if id(exchange) not in self._rows:
            self._rows[id(exchange)] = len(self._outcomes)
            if len(self._outcomes) + len(exchange.dealt) > MOST_ROWS:
                raise too_large("its fighters differ in too many ways")
            for dealt in exchange.dealt:
                losses = [*dealt, *(-loss for loss in exchange.suffered), 0]
                chances = np.cumsum([*dealt.values(), *exchange.suffered.values()])
                edges = np.rint([0, *chances * GRAIN, GRAIN]).astype(np.intp)
                by_throw = np.repeat(np.array(losses, np.int32), np.diff(edges))
                self._outcomes.append((by_throw, edges[len(dealt)], exchange.absorbs))
        return self._rows[id(exchange)]

    def _tabulate(self) -> None:
        self.losses = np.array([losses for losses, _, _ in self._outcomes], np.int32)
        self.hits = np.array([hits for _, hits, _ in self._outcomes])
        shields = [absorbs or (0.0,) for _, _, absorbs in self._outcomes]
        depth = max((len(absorbs) for _, _, absorbs in self._outcomes), default=0)
        self.absorbs = np.array([(each + each[-1:] * depth)[:depth] for each in shields])
