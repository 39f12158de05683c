"""Who attacks whom with what, if a fight is left to run. Every chance is the game's own."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import NamedTuple

from rules.core.combat import Attack, Exchange
from rules.core.conditions import Condition
from rules.core.document import Document
from rules.core.duel import too_large
from rules.core.encounter import Encounter, Sheets, Shot
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.situation import Situation

MOST_ATTACKS = 100  # in a round
HIGHEST_ROLL = 2000  # of one attack's damage dice

Felt = Mapping[str, tuple[Condition, ...]]  # by fighter


@dataclass(frozen=True)
class Scene:
    encounter: Encounter
    sheets: Sheets  # of its fighters
    conditions: Felt = field(default_factory=dict)
    is_live: bool = False  # it goes on from its present order and turn


class Aim(NamedTuple):
    source: str  # whose weapon it is
    exchange: Exchange


class Strike(NamedTuple):
    """An attack that a fighter makes each round."""

    actor: str
    choices: list[dict[str, Aim]]  # by target; a later group waits until the earlier have fallen
    spreads_after: list[str] | None  # the allies who choose first; none takes the weakest target
    stands_in_for: "Strike | None" = None  # a gunner's, whenever they have fallen or are busy


def _has_too_many_dice(attack: Attack) -> bool:
    return attack.damage.count * attack.damage.sides > HIGHEST_ROLL


class Tactics:
    """The party goes for the weakest foe first, and foes spread out as a group's attack does.

    Whom the first foe takes is left to chance, or the party's order would decide who meets a boss.
    """

    def __init__(self, game: Game, scene: Scene) -> None:
        self.game, self.scene = game, scene
        self.encounter = scene.encounter.edit(fired=())
        sheets = ((key, scene.sheets[key]) for key in self.encounter.order)
        self.sheets = {
            key: _loaded(each) for key, each in sheets if each.hit_points and not each.state
        }
        self.party = [key for key in self.sheets if not self.encounter.find(key).foe]
        foes = (key for key in self.sheets if key not in self.party)
        self.foes = sorted(foes, key=lambda key: self.sheets[key].current or 0)
        if not (self.party and self.foes):
            raise Refusal(f"No {'foe' if self.party else 'one in the party'} is standing.")
        self._shots = {key: self.encounter.shots(key, self.sheets) for key in self.sheets}
        if any(_has_too_many_dice(shot.attack) for shots in self._shots.values() for shot in shots):
            raise too_large("its weapons roll too many dice")
        kinds: dict[Document, int] = {}  # so that a horde is worked out once
        self._kinds = {
            k: kinds.setdefault(s.edit(name=""), len(kinds)) for k, s in self.sheets.items()
        }
        self._best: dict[object, tuple[int, Exchange] | None] = {}
        self._strikes: dict[object, dict[str, list[Strike]]] = {}

    @cached_property
    def exposed(self) -> set[str]:
        """Whom the other side can harm."""
        return {target for target, _ in self._aims()}

    @cached_property
    def decisive(self) -> set[str]:
        """A side is beaten once these have fallen. A gunner is no threat without the vessel."""
        return self.exposed | {aim.source for _, aim in self._aims()}

    def _aims(self) -> Iterator[tuple[str, Aim]]:
        strikes = (strike for listed in self.strikes(1).values() for strike in listed)
        return (pair for strike in strikes for group in strike.choices for pair in group.items())

    def order(self, foes_first: bool, number: int) -> list[str]:
        """In the round that is this far from now, counting from 1."""
        encounter = self.encounter
        if self.scene.is_live and number == 1:
            return [key for key in encounter.order[encounter.turn :] if key not in encounter.acted]
        if self.scene.is_live and not self.game.order_each_round:
            return encounter.order
        return [each.sheet for each in self.game.line_up(encounter.fighters, foes_first)]

    def strikes(self, number: int) -> dict[str, list[Strike]]:
        """By fighter. They change from one round to another only as conditions run out."""
        then = self.encounter.model_copy(update={"round": self.encounter.round + number - 1})
        felt = {
            key: tuple(each for each in listed if each.difficulty and then.holds(each))
            for key, listed in self.scene.conditions.items()
        }
        if (key := tuple(felt.values())) not in self._strikes:
            self._strikes[key] = {actor: [] for actor in self.encounter.order}
            for made, strike in zip(count(1), self._round(felt)):
                if made > MOST_ATTACKS:
                    raise too_large(f"it has more than {MOST_ATTACKS} attacks a round")
                self._strikes[key][strike.actor].append(strike)
        return self._strikes[key]

    def _round(self, felt: Felt) -> Iterator[Strike]:
        """Gunners have first call on a vessel's weapons, then its pilot, then its own crew."""
        encounter, lent = self.encounter, list[tuple[Strike, Shot, tuple[str, ...]]]()

        def borrowed(actor: str) -> float:
            return sum(shot.source != actor for shot in self._shots[actor]) or float("inf")

        for actor in sorted(self.sheets, key=borrowed):
            while found := self._strike(encounter, actor, felt):
                strike, shot = found
                yield strike
                encounter = encounter.fire(marks := encounter.marks(actor, shot, self.sheets))
                if shot.source != actor:
                    lent.append((strike, shot, marks))
                if not marks or shot.source != actor:
                    break
        for gunners, shot, marks in lent:
            if found := self._strike(freed := encounter.unfire(marks), shot.source, felt):
                yield found[0]._replace(stands_in_for=gunners)
                encounter = freed.fire(freed.marks(shot.source, found[1], self.sheets))

    def _strike(self, encounter: Encounter, actor: str, felt: Felt) -> tuple[Strike, Shot] | None:
        """The actor's strike, and its shot at its last target, to mark what the strike uses up.

        People are targeted before vessels, so any vessel's weapon is in that last shot.
        """
        choices, last = list[dict[str, Aim]](), None
        for group in self._targets(actor):
            choices.append({})
            for target in group:
                if found := self._aim(encounter, actor, target, felt):
                    last, exchange = found
                    choices[-1][target] = Aim(last.source, exchange)
        allies = encounter.choosing_before(actor, self.sheets) if actor in self.foes else None
        return last and (Strike(actor, choices, allies), last)

    def _targets(self, actor: str) -> Iterator[Collection[str]]:
        """Its likely targets, then those that would be once they had fallen."""
        left = dict(self.sheets)
        while group := self.encounter.likely_targets(actor, left):
            yield group
            left = {key: each for key, each in left.items() if key not in group}

    def _aim(
        self,
        encounter: Encounter,
        actor: str,
        target: str,
        felt: Felt,
    ) -> tuple[Shot, Exchange] | None:
        shots = encounter.usual_shots(actor, self._shots[actor], target, self.sheets)
        situation = Situation(
            conditions=felt.get(actor, ()), target_conditions=felt.get(target, ())
        )
        key = self._kinds[actor], self._kinds[target], situation, *(each.attack for each in shots)
        if key not in self._best:
            attacker, victim = self.sheets[actor], self.sheets[target]
            shot = self.game.best_shot(attacker, shots, victim, situation)
            self._best[key] = shot and (
                shots.index(shot),
                self.game.exchange(attacker, shot.attack, victim, situation),
            )
        found = self._best[key]
        return found and (shots[found[0]], found[1])


def _loaded(sheet: Document) -> Document:
    """Reloading costs no turn, so no weapon is counted as empty."""
    return sheet.with_trackers({k: used for k, used in sheet.trackers().items() if "." not in k})
