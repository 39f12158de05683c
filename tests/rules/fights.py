"""Whole fights through the real combat code, one roll at a time, to hold the forecast against."""

from collections import Counter
from math import sqrt

from rules.core.situation import Situation
from rules.core.tactics import Scene
from tests.examples import roller


def scene(game, party, foes, **options):
    sheets = {f"p{n}": each for n, each in enumerate(party)}
    npcs = {f"f{n}": each for n, each in enumerate(foes)}
    return Scene(
        game.encounter().join(sheets | npcs, sheets | npcs, npcs), sheets | npcs, **options
    )


class Fight:
    def __init__(self, game, start, dice):
        self.game, self.start, self.dice = game, start, dice
        self.sheets, self.encounter = dict(start.sheets), start.encounter
        self.lot, self.last_fought = dice.random.randrange(120), start.encounter.round
        if not start.is_live:
            self.encounter = game.reordered(self.encounter, self.fallen, dice)[0]

    @property
    def fallen(self):
        return {key for key, each in self.sheets.items() if each.state}

    def is_beaten(self, foes):
        """Those aboard a vessel are out of it when that is disabled, unless they can be reached."""
        encounter, fighters = self.encounter, self.encounter.fighters
        others = [each.sheet for each in fighters if each.foe != foes]
        side = (each.sheet for each in fighters if each.foe == foes)
        exposed = (key for key in side if any(encounter.in_reach(other, key) for other in others))
        return all(self.sheets[key].state for key in exposed)

    def play(self):
        """Until a side is beaten, or a round has gone by in which nobody attacked."""
        while True:
            self.take_turn(self.encounter.up)
            if self.is_beaten(True) or self.is_beaten(False):
                return self
            if self.encounter.round > self.last_fought + 1:
                self.encounter = self.encounter.edit(round=self.last_fought + 1)
                return self
            after = self.encounter.next_turn(self.fallen)
            self.encounter = self.game.moved_on(self.encounter, after, self.fallen, self.dice)[0]

    def target(self, actor):
        likely = self.encounter.likely_targets(actor, self.sheets)
        if likely and self.encounter.find(actor).foe:
            usual = likely.index(self.encounter.usual_target(actor, self.sheets))
            return likely[(usual + self.lot) % len(likely)]
        return min(likely, key=lambda key: self.start.sheets[key].current, default="")

    def take_turn(self, actor):
        sheets = self.sheets
        while target := self.target(actor):
            encounter, felt = self.encounter, self.start.conditions
            mine, theirs = (
                tuple(filter(encounter.holds, felt.get(k, ()))) for k in (actor, target)
            )
            situation = Situation(conditions=mine, target_conditions=theirs)
            shots = encounter.usual_shots(actor, encounter.shots(actor, sheets), target, sheets)
            shot = self.game.best_shot(sheets[actor], shots, sheets[target], situation)
            if not shot:
                return
            self.last_fought = encounter.round
            outcome = self.game.strike(
                sheets[actor], shot.attack, sheets[target], situation, self.dice
            )
            for side, key in (("actor", actor), ("target", target)):
                reloaded = {k: n for k, n in outcome.amounts[side].items() if "." not in k}
                sheets[key] = sheets[key].shifted(reloaded) if reloaded else sheets[key]
            self.encounter = encounter.fire(marks := encounter.marks(actor, shot, sheets))
            if not marks or shot.source != actor:
                return


def disagreements(game, start, forecast, fights, seed=0):
    """For each figure: the forecast's, the fights', and their difference in standard errors."""
    dice, counts, lengths = roller(seed), Counter(), []
    for _ in range(fights):
        fight = Fight(game, start, dice).play()
        counts.update([*fight.fallen, *["wins"] * fight.is_beaten(True)])
        lengths.append(fight.encounter.round - start.encounter.round + 1)
    both = 1 / fights + 1 / forecast.fights
    found = {}
    for name, chance in {"wins": forecast.wins, **forecast.falls}.items():
        error = sqrt(max(chance * (1 - chance), 0.005) * both)
        found[name] = chance, counts[name] / fights, abs(chance - counts[name] / fights) / error
    mean = sum(lengths) / fights
    error = sqrt(sum((each - mean) ** 2 for each in lengths) / fights * both)
    return found | {"rounds": (forecast.rounds, mean, abs(forecast.rounds - mean) / error)}
