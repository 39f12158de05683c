"""From nothing to a sheet: a look, and then a concept or a surprise."""

from dataclasses import dataclass
from functools import cache
from random import Random
from typing import NamedTuple

from django.urls import reverse

from rules.core.dealing import Dealer
from rules.core.dice import Roller
from rules.core.fields import Line
from rules.core.game import Game, Recipe
from sheets.art import emblems
from sheets.art.icons import COVERS
from sheets.builder.steps import builder_for
from sheets.looks import GAME_OF
from sheets.models import Sheet
from sheets.outline import emblem
from sheets.web.taps import Arguments, Key


class Start(Arguments):
    what: Key  # a kind of sheet, or a recipe
    look: Line = ""
    concept: Line = ""

    def landing(self, sheet: Sheet) -> str:
        """A surprise is shown with its parts to keep; anything else starts at its first step."""
        if self.what in sheet.game.kinds:
            return reverse("build", args=[sheet.pk, builder_for(sheet).steps[0].slug])
        return reverse("sheet", args=[sheet.pk], query={"surprise": "on"})


class Tile(NamedTuple):
    key: str
    label: str
    line: str
    emblem: str


@dataclass(frozen=True)
class Starter:
    look: str

    @property
    def game(self) -> Game:
        return GAME_OF[self.look]

    @property
    def label(self) -> str:
        return self.game.looks[self.look]

    @property
    def cover(self) -> str:
        return COVERS[self.look]

    @property
    def has_levels(self) -> bool:
        return len(self.game.levels) > 1

    @property
    def concepts(self) -> list[Tile]:
        return [
            Tile(name, name, line, emblems.fitting(self.look, "people", name))
            for name, line in self.game.concepts[self.look].items()
        ]

    @property
    def ready_made(self) -> list[Tile]:
        """The recipes for the game's other kinds of sheet, such as vessels."""
        return [
            Tile(key, recipe.label, "", _emblem_of(self.look, key))
            for key, recipe in self.game.recipes.items()
            if recipe.playable and recipe.kind != self.game.usual_kind
        ]

    @property
    def ready_made_noun(self) -> str:
        return self.game.kinds[self.game.recipes[self.ready_made[0].key].kind].noun


@cache
def _emblem_of(look: str, key: str) -> str:
    game = GAME_OF[look]
    recipe: Recipe = game.recipes[key]
    return emblem(recipe.make(Dealer(Roller(Random(0)), game.table()), game.levels[0]).sheet)


STARTERS = {look: Starter(look) for look in GAME_OF}
