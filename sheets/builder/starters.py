"""One tap from nothing to a sheet: the choices that a game offers."""

import random
from dataclasses import dataclass

from rules.core.game import Game, Recipe


@dataclass
class Starter:
    game: Game

    @property
    def usual_kind(self) -> str:
        return next(iter(self.game.kinds))

    @property
    def surprises(self) -> dict[str, Recipe]:
        return {key: each for key, each in self._playable.items() if each.kind == self.usual_kind}

    @property
    def ready_made(self) -> dict[str, Recipe]:
        """Of its other kinds of sheet."""
        return {key: each for key, each in self._playable.items() if each.kind != self.usual_kind}

    @property
    def any_surprise(self) -> str:
        return random.choice(list(self.surprises))

    @property
    def surprise_group(self) -> str:
        return next(iter(self.surprises.values())).group.lower()

    @property
    def ready_made_noun(self) -> str:
        return self.game.kinds[next(iter(self.ready_made.values())).kind].noun

    @property
    def _playable(self) -> dict[str, Recipe]:
        return {key: recipe for key, recipe in self.game.recipes.items() if recipe.playable}
