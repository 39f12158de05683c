"""One fight, or one mishap outside a fight, told in a few sentences."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.core.direction import isolated
from rules.core.encounter import unnumbered
from rules.core.steps import OTHER, Wounded
from rules.core.trackers import StateChanged
from sheets.formatting import counted, listed, plural
from sheets.models import LogEntry
from sheets.play import events

FELL, ROSE, RECOVERED = "fell", "got up again", "fell, but got up again"
FATES = {"OUT": FELL, "DOWN": FELL, "DEAD": "died", "DISABLED": "broke down", "STANDING": ROSE}


class Swing(NamedTuple):
    """As much of an attack as a story needs. One from release 1.0 names nobody."""

    entry: int
    attacker: str | None
    target: str | None
    by_foe: bool
    harm: int


def roll_call(names: Iterable[str]) -> str:
    """Zombie 1 and Zombie 2 are Zombie ×2."""
    kinds = defaultdict(list)
    for name in names:
        kinds[unnumbered(name)].append(name)
    return listed(
        counted(isolated(kind if alike[1:] else alike[0]), len(alike))
        for kind, alike in kinds.items()
    )


@dataclass
class Falls:
    fates: dict[str, str] = field(default_factory=dict)  # by name

    def add(self, step: StateChanged) -> None:
        fate = FATES[step.state]
        self.fates[step.name] = RECOVERED if fate == ROSE and step.name in self.fates else fate

    @property
    def sentences(self) -> list[str]:
        names = defaultdict(list)
        for name, fate in self.fates.items():
            names[fate].append(name)
        return [f"{roll_call(alike)} {fate}." for fate, alike in names.items()]


@dataclass
class FightStory:
    name: str = ""
    scene: str = ""
    rounds: int = 0
    attacks: int = 0
    is_foe: dict[str, bool] = field(default_factory=dict)  # by name
    hardest: Swing | None = None
    falls: Falls = field(default_factory=Falls)

    def add(self, swing: Swing) -> None:
        self.attacks += 1
        if swing.attacker is None or swing.target is None:
            return
        self.is_foe[swing.attacker] = swing.by_foe
        # A guess, until the target makes an attack of its own.
        self.is_foe.setdefault(swing.target, not swing.by_foe)
        if swing.harm > (self.hardest.harm if self.hardest else 0):
            self.hardest = swing

    def sentences(self, hardest: LogEntry | None) -> list[str]:
        return [*filter(None, [self._who_fought, _hit(hardest)]), *self.falls.sentences]

    @property
    def _who_fought(self) -> str:
        # A table that never moves the round on stays in its first, however long it fights.
        length = f" for {plural(self.rounds, 'round')}" if self.rounds > 1 else ""
        party, foes = (
            [n for n, foe in self.is_foe.items() if foe == side] for side in (False, True)
        )
        if party and foes:
            return f"{roll_call(party)} fought {roll_call(foes)}{length}."
        if party or foes:
            return f"{roll_call(party or foes)} fought each other{length}."
        return f"The full log tells of {plural(self.attacks, 'attack')}." if self.attacks else ""


def _hit(entry: LogEntry | None) -> str:
    """Without its dice, which may be hidden. The weapon is in the event only if it is not."""
    if not (entry and isinstance(event := entry.event, events.Attacked)):
        return ""
    wounds = (step for step in entry.result.steps if isinstance(step, Wounded))
    if (wound := max(wounds, key=lambda step: step.amount, default=None)) is None:
        return ""
    names = {"actor": isolated(event.sheet), "target": isolated(event.target)}
    weapon = f" ({isolated(event.weapon)})" if event.weapon and wound.by == "actor" else ""
    by, other = names[wound.by], names[OTHER[wound.by]]
    return f"The hardest hit was {by}’s{weapon}, for {wound.amount:,} on {other}."
