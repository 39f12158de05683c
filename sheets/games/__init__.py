"""Each game's builder steps and forms."""

from sheets.games import basic, scifi
from sheets.games.kit import Kit

KITS: dict[str, Kit] = {"basic": basic.KIT, "scifi": scifi.KIT}
