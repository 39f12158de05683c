from rules import basic, scifi
from rules.core.game import Game

GAMES: dict[str, Game] = {"basic": basic.GAME, "scifi": scifi.GAME}
