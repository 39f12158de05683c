"""The contract that a game fulfils."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.checks import Step
from rules.combat import Odds, Outcome, Situation
from rules.dice import Roll, Roller
from rules.document import Document
from rules.duel import Duellist, Forecast
from rules.encounter import Fighter
from rules.table import HouseRules, Option, Table


class Made(NamedTuple):
    sheet: Document
    rolls: Mapping[str, Roll] = {}  # by score slot


class Recipe(NamedTuple):
    """A sheet made in one click, under a table's rules and at a level."""

    label: str
    group: str
    kind: str
    make: Callable[[Roller, Any, int], Made]
    playable: bool = True


class Ruling(NamedTuple):
    """Our reading, where a book is silent or unclear."""

    section: str
    text: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class Game:
    """The callables take the game's own kinds of sheet and attack, hence `Any`."""

    slug: str
    title: str
    blurb: str
    credit: str
    kinds: Mapping[str, type[Document]]
    house_rules: type[HouseRules]
    table: type[Table]
    levels: range  # that a recipe can be made at
    recipes: Mapping[str, Recipe]
    rulings: Sequence[Ruling]
    strike: Callable[[Any, Any, Any, Situation, Roller], Outcome]
    odds: Callable[[Any, Any, Any, Situation], Odds]
    duel: Callable[[Duellist, Duellist], Forecast]
    volley: Callable[[Any, Any], tuple[Any, ...]]  # a round's attacks, given the favourite
    order: Callable[[Sequence[Fighter], Roller], tuple[list[Fighter], list[Step]]]
    order_each_round: bool

    @property
    def options(self) -> tuple[Option, ...]:
        return self.house_rules.options + self.table.creation_options

    def favourite(self, sheet: Document, against: Document) -> Any:
        """The attack that does most damage on average, if the sheet has any."""
        return max(
            sheet.attacks(),
            key=lambda attack: self.odds(sheet, attack, against, Situation()).damage,
            default=None,
        )
