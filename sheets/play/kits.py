"""What a game's `play` module fills in, as `KIT`."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.core.game import Game
from sheets.discovery import game_module
from sheets.play.situations import SituationForm
from sheets.web.pages import Actions


@dataclass(frozen=True, kw_only=True)
class PlayKit:
    situation_form: type[SituationForm]
    sheet_actions: Mapping[str, Actions]  # on the Play page, by kind of sheet
    fight_actions: Actions  # its `Strike` among them
    adventure_actions: Actions  # its `EndAdventure`
    duel_terms: str


def kit_for(game: Game) -> PlayKit:
    kit: PlayKit = game_module(game.slug, "play").KIT
    return kit


def situation_names(game: Game) -> list[str]:
    return game.situation.chosen_parts()
