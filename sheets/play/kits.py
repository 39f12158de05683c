"""What a game's `play` module fills in, as `KIT`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rules.core.game import Game
from sheets.access import SheetAccess
from sheets.discovery import game_module
from sheets.play.fights import FightAccess
from sheets.play.situations import SituationForm
from sheets.web.pages import Actions


@dataclass(frozen=True, kw_only=True)
class PlayKit:
    situation_form: type[SituationForm]
    sheet_actions: Mapping[str, Actions]  # on the Play page, by kind of sheet
    fight_actions: Actions  # on the Play page and the GM's table; its `Roll` among them
    # What its `fight.html` lays out, for the fighter whose page or turn it is.
    fight_presenter: Callable[[FightAccess, SheetAccess | None], object] | None = None
    adventure_actions: Actions  # its `EndAdventure`
    duel_terms: str
    forecast_terms: str


def kit_for(game: Game) -> PlayKit:
    kit: PlayKit = game_module(game.slug, "play").KIT
    return kit


def situation_names(game: Game) -> list[str]:
    return game.situation.chosen_parts()
