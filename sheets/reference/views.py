from collections.abc import Mapping
from typing import NamedTuple

from django.http import Http404

from rules.core.game import Game
from rules.games import GAMES
from sheets.outline import reference
from sheets.web.pages import SitePage


class HouseRule(NamedTuple):
    label: str
    choices: list[str]  # the default first
    effect: str


class RulesPage(SitePage):
    template_name = "reference/rules.html"

    @property
    def game(self) -> Game:
        if self.kwargs["slug"] not in GAMES:
            raise Http404
        return GAMES[self.kwargs["slug"]]

    @property
    def figures(self) -> Mapping[str, object]:
        return reference(self.game.slug)

    def house_rules(self, names: tuple[str, ...]) -> list[HouseRule]:
        return [
            HouseRule(option.label.lower(), list(option.choices.values()), option.effect)
            for option in self.game.house_options
            if option.name in names
        ]
