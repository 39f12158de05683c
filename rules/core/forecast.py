"""How a fight between groups is likely to go."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from math import ceil

from rules.core.duel import HasLength
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.tactics import Scene, Tactics

SEED = 1  # one scene always has one forecast
MARGIN = 0.01  # on every chance, 95 times in 100
ROUGH = 0.04  # enough to search by
Z = 1.96


class Danger(StrEnum):
    EASY = "Easy"
    RISKY = "Risky"
    EVEN = "Even"
    DEADLY = "Deadly"

    @classmethod
    def at(cls, wins: float) -> "Danger":
        """By whole points, as they are shown."""
        return next(danger for danger, least in LEAST_WINS.items() if round(wins, 2) >= least)


LEAST_WINS = {Danger.EASY: 0.85, Danger.RISKY: 0.65, Danger.EVEN: 0.35, Danger.DEADLY: 0}


@dataclass(frozen=True)
class Forecast(HasLength):
    wins: float
    undecided: float  # neither side is beaten, and the fight cannot end or has gone on too long
    falls: Mapping[str, float]  # for each of the party who can be harmed
    endings: list[float]
    fights: int
    idle: int  # foes who neither attack nor can be attacked, such as passengers

    @property
    def danger(self) -> Danger:
        return Danger.at(self.wins)


def forecast(game: Game, scene: Scene, margin: float = MARGIN) -> Forecast:
    import numpy as np  # slow to import, and no web process needs it

    from rules.core.simulation import Simulation

    tactics = Tactics(game, scene)
    if not tactics.exposed:
        raise Refusal("Neither side would harm the other, so there is nothing to forecast.")
    simulation = Simulation(tactics, SEED)
    results = simulation.run(max(_fights_for(0.5, ROUGH), _fights_for(0.5, margin) // 8))
    while True:
        fights = len(results.won)
        counts = [results.won.sum(), *results.fell.sum(axis=1)]
        # Two more each way, as a few hits understate their own spread (Agresti and Coull).
        needed = max(_fights_for((count + 2) / (fights + 4), margin) for count in counts)
        if fights >= needed:
            break
        # A little over, or a last few would be played alone, at the cost of thousands.
        results = results.plus(
            simulation.run(min(needed * 11 // 10, _fights_for(0.5, margin)) - fights)
        )
    falls = zip(tactics.party, results.fell.mean(axis=1).tolist(), strict=True)
    return Forecast(
        wins=float(results.won.mean()),
        undecided=float((~results.decided).mean()),
        falls={key: chance for key, chance in falls if key in tactics.exposed},
        endings=(np.bincount(results.rounds)[1:] / fights).tolist(),
        fights=fights,
        idle=sum(not (k in tactics.exposed or tactics.strikes(1)[k]) for k in tactics.foes),
    )


def _fights_for(chance: float, margin: float) -> int:
    return ceil(chance * (1 - chance) * (Z / margin) ** 2)
