"""The contract that a game fulfils."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from rules.core.bestiary import Beast, Yardstick
from rules.core.combat import Attack, Exchange, Odds, Outcome
from rules.core.dealing import Dealer, Made, Part
from rules.core.dice import Roller
from rules.core.document import Document
from rules.core.duel import Duellist, DuelOdds
from rules.core.encounter import Encounter, Fighter, Shot
from rules.core.situation import Situation
from rules.core.steps import Step
from rules.core.table import HouseRules, Option, Table


class Recipe(NamedTuple):
    """A sheet made in one click, under a table's rules and at a level."""

    label: str
    group: str
    kind: str
    make: Callable[[Dealer, int], Made]
    playable: bool = True

    @classmethod
    def of(cls, beast: Beast) -> "Recipe":
        def make(dealer: Dealer, level: int) -> Made:
            return Made(beast.document)

        return cls(beast.figures["name"], "Creature", beast.figures["kind"], make, playable=False)


class Ruling(NamedTuple):
    """Our reading, where a book is silent or unclear."""

    section: str
    text: str
    reason: str


CONDITIONS = Ruling(
    "at-the-table",
    "A condition is a name, with a length in rounds if wanted. It changes no roll unless the GM gives it a difficulty, which then counts in all of its bearer’s rolls.",
    "The book gives conditions no effect, but a table needs somewhere to note them.",
)


@dataclass(frozen=True, kw_only=True)
class Game:
    """The callables take the game's own kinds of sheet and attack."""

    slug: str
    title: str
    blurb: str
    credit: str
    looks: Mapping[str, str]  # with their labels; no two games share one
    kinds: Mapping[str, type[Document]]
    house_rules: type[HouseRules]
    table: type[Table]
    situation: type[Situation]
    encounter: type[Encounter]
    levels: range  # that a recipe can be made at
    recipes: Mapping[str, Recipe]  # each look's surprise is under the look's own key
    parts: Mapping[str, Sequence[Part]]  # of a surprise, by kind
    concepts: Mapping[str, Mapping[str, str]]  # by look, each with a line about it
    begin: Callable[[str, str, Dealer], Made]  # from a look, and one of its concepts or none
    bestiary: Mapping[str, Beast]
    yardsticks: Mapping[str, Yardstick]  # by kind
    one_shots: Path
    rulings: Sequence[Ruling]
    strike: Callable[..., Outcome]  # attacker, attack, target, situation, roller, who is present
    odds: Callable[..., Odds]  # attacker, attack, target, situation
    exchange: Callable[..., Exchange]  # attacker, attack, target, situation
    duel: Callable[[Duellist, Duellist], DuelOdds]
    volley: Callable[..., tuple[Attack, ...]]  # a sheet's attacks in a round, given its favourite
    initiative: Callable[[Roller], tuple[bool, list[Step]]]  # whether the foes start: even odds
    line_up: Callable[[Sequence[Fighter], bool], list[Fighter]]  # given whether the foes start
    order_each_round: bool

    @property
    def options(self) -> tuple[Option, ...]:
        return self.house_options + self.table.creation_options

    @property
    def usual_look(self) -> str:
        return next(iter(self.looks))

    @property
    def usual_kind(self) -> str:
        return next(iter(self.kinds))

    def rules_at(self, table: Table) -> dict[str, str | None]:
        """What a table has chosen, in words, by each option's label."""
        return {each.label: each.choices.get(getattr(table, each.name)) for each in self.options}

    @property
    def house_options(self) -> tuple[Option, ...]:
        return self.house_rules.options + self.table.play_options

    def order(
        self, fighters: Sequence[Fighter], roller: Roller
    ) -> tuple[list[Fighter], list[Step]]:
        foes_first, steps = self.initiative(roller)
        return self.line_up(fighters, foes_first), steps

    def reordered(
        self, encounter: Encounter, idle: Collection[str], roller: Roller
    ) -> tuple[Encounter, list[Step]]:
        fighters, steps = self.order(encounter.fighters, roller)
        return encounter.ordered(fighters, idle), steps

    def moved_on(
        self, before: Encounter, after: Encounter, idle: Collection[str], roller: Roller
    ) -> tuple[Encounter, list[Step]]:
        """In some games a new round has a new order, but not one that Back had left."""
        is_new = after.round > before.round and before.later_round is None
        if is_new and self.order_each_round:
            return self.reordered(after, idle, roller)
        return after, []

    def best_shot(
        self, attacker: Document, shots: Iterable[Shot], target: Document, situation: Situation
    ) -> Shot | None:
        """The one that does most damage on average, if any does some."""
        harm = {shot: self.odds(attacker, shot.attack, target, situation).damage for shot in shots}
        return max(filter(harm.get, harm), key=harm.__getitem__, default=None)

    def favourite(self, sheet: Document, against: Document) -> Attack | None:
        """The attack that does most damage on average, if the sheet has any."""
        return max(
            sheet.attacks(),
            key=lambda attack: self.odds(sheet, attack, against, Situation()).damage,
            default=None,
        )
