"""“Who would win?”: a sheet against another, computed exactly."""

from dataclasses import dataclass
from functools import cache, cached_property
from random import Random
from typing import NamedTuple

from rules.core import appraisal
from rules.core.combat import Attack, Odds
from rules.core.dealing import Dealer
from rules.core.dice import Roller
from rules.core.document import Document
from rules.core.duel import Duellist, DuelOdds
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.games import GAMES
from sheets.access import SheetAccess
from sheets.play.charts import Chart, chart
from sheets.play.kits import kit_for
from sheets.web import throttle
from sheets.web.actions import Redirect
from sheets.web.fields import Choice
from sheets.web.pages import SheetPage
from sheets.web.queries import QueryForm

OWN_SHEETS_OFFERED = 30


class Corner(NamedTuple):
    side: Duellist
    wins: float
    attacks: list[tuple[Attack, Odds]]


@dataclass
class Bout:
    """It is worked out only if it is drawn, which news from the table seldom calls for."""

    game: Game
    title: str
    sides: tuple[Duellist, Duellist]
    problem: str = ""

    @property
    def stamp(self) -> object:
        sheets = [side.sheet.model_dump_json(exclude={"damage"}) for side in self.sides]
        return self.title, sheets, [[each.key for each in side.attacks] for side in self.sides]

    @cached_property
    def forecast(self) -> DuelOdds | None:
        try:
            return self.game.duel(*self.sides)
        except Refusal as refusal:
            self.problem = str(refusal)
            return None

    @property
    def corners(self) -> list[Corner]:
        assert self.forecast
        figures = zip(self.sides, self.forecast.wins, self.forecast.odds, strict=True)
        return [
            Corner(s, wins, list(zip(s.attacks, odds, strict=True))) for s, wins, odds in figures
        ]

    @property
    def chart(self) -> Chart:
        assert self.forecast
        return chart(self.forecast.chart())


@cache
def stock(slug: str) -> dict[str, Document]:
    """The recipes that roll no scores, so that a bookmarked duel stays the same duel."""
    game = GAMES[slug]
    made = {
        key: recipe.make(Dealer(Roller(Random(0)), game.table()), game.levels[0])
        for key, recipe in game.recipes.items()
    }
    return {
        key: each.sheet.edit(name=game.recipes[key].label)
        for key, each in made.items()
        if not each.origins
    }


def duellist(game: Game, document: Document, against: Document, wanted: str) -> Duellist:
    chosen: Attack | None = next(
        (attack for attack in document.attacks() if attack.key == wanted), None
    )
    return Duellist(document, game.volley(document, chosen or game.favourite(document, against)))


def bout(game: Game, title: str, one: Document, two: Document, attack: str, theirs: str) -> Bout:
    sides = duellist(game, one, two, attack), duellist(game, two, one, theirs)
    return Bout(game, title, sides)


class DuelPage(SheetPage):
    template_name = "play/duel.html"
    query_names = ["against", "attack", "theirs"]

    problem = ""

    def prepare(self) -> Redirect | None:
        self.choices = QueryForm(self.query)
        titles = {key: each.title for key, each in self.opponents.items()}
        self.choices.choose("against", Choice("Against", titles))
        try:
            throttle.DUELS.spend(throttle.who(self.request))
            self.bouts = self._bouts(self.opponents[self.choices.data["against"]])
        except Refusal as refusal:
            self.bouts, self.problem = [], str(refusal)
        for name, side in zip(
            ("attack", "theirs"), self.bouts[-1].sides if self.bouts else (), strict=False
        ):
            attacks = {attack.key: attack.name for attack in side.sheet.attacks()}
            if len(attacks) > len(side.attacks):  # a vessel fires them all
                choice = Choice(f"{side.sheet.title} uses", {"": "Their best attack"} | attacks)
                self.choices.choose(name, choice)
        self.choices.full_clean()
        return None

    @cached_property
    def others(self) -> dict[str, SheetAccess]:
        """Whom they may read at the table, and their own sheets."""
        access, sheet = self.access, self.sheet
        company = sorted(access.company.values(), key=lambda each: not each.sheet.is_npc)
        found = {e.key: e for e in company if e.can_read and e is not access}
        if access.user:
            own = access.user.sheets.in_folder().filter(slug=sheet.slug).exclude(pk=sheet.pk)
            found |= {each.pk: access.to(each) for each in own[:OWN_SHEETS_OFFERED]}
        return found

    @cached_property
    def opponents(self) -> dict[str, Document]:
        found = {key: each.sheet.playable for key, each in self.others.items()}
        return found | stock(self.sheet.slug) | {"itself": self.sheet.playable}

    @property
    def faces(self) -> tuple[SheetAccess, SheetAccess | None]:
        """Of each side, unless it is a stock opponent."""
        against = self.choices.data["against"]
        return self.access, self.access if against == "itself" else self.others.get(against)

    def _bouts(self, opponent: Document) -> list[Bout]:
        """One, or for the inbox, one with an entry and one without."""
        sheet, one = self.sheet, self.sheet.playable
        two = opponent.edit(rules=sheet.document.rules)
        attack, theirs, entry_id = (self.query.get(k, "") for k in ("attack", "theirs", "with"))
        if not (self.access.can_edit and entry_id in sheet.document.entries):
            return [bout(sheet.game, "A fight to the finish", one, two, attack, theirs)]
        title = sheet.document.find(entry_id)[1].title
        one = sheet.contents.playable_with(entry_id)
        used = appraisal.attack_of(one, entry_id)
        return [
            bout(sheet.game, f"With {title}", one, two, used.key if used else attack, theirs),
            bout(sheet.game, f"Without {title}", one.without({entry_id}), two, attack, theirs),
        ]

    @property
    def terms(self) -> str:
        return kit_for(self.sheet.game).duel_terms
