from rules import basic, scifi
from rules.game import Game

GAMES: dict[str, Game] = {"basic": basic.GAME, "scifi": scifi.GAME}
