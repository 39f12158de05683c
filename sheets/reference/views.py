from collections.abc import Mapping
from typing import NamedTuple, Self

from django.http import Http404

from rules.core.game import Game
from rules.games import GAMES
from sheets.outline import reference
from sheets.web.pages import SitePage


class HouseRule(NamedTuple):
    label: str
    choices: list[str]  # the default first
    effect: str


class Book(NamedTuple):
    game: Game
    figures: Mapping[str, object]

    @classmethod
    def of(cls, slug: str) -> Self:
        if slug not in GAMES:
            raise Http404
        return cls(GAMES[slug], reference(slug))

    def house_rules(self, names: tuple[str, ...]) -> list[HouseRule]:
        return [
            HouseRule(option.label.lower(), list(option.choices.values()), option.effect)
            for option in self.game.house_options
            if option.name in names
        ]


class RulesPage(SitePage):
    template_name = "reference/rules.html"

    @property
    def book(self) -> Book:
        return Book.of(self.kwargs["slug"])
