"""The looks. Each game names its own, and `looks.css` says what they look like."""

import re
from functools import cache

from rules.games import GAMES
from sheets import paths

PLAIN = "plain"  # for paper only
GAME_OF = {look: game for game in GAMES.values() for look in game.looks}
LOOKS = {look: game.looks[look] for look, game in GAME_OF.items()} | {PLAIN: "Ink saver"}


@cache
def palette(look: str) -> dict[str, str]:
    """Its colours on paper, for pictures: WeasyPrint's take none from a stylesheet. And its typeface."""
    css = (paths.STATIC / "css" / "looks.css").read_text(encoding="utf-8")
    blocks = re.findall(rf'^\[data-look(?:="{look}")?\] {{(.*?)}}', css, re.MULTILINE | re.DOTALL)
    values = dict(re.findall(r"--([\w-]+): (?:var\(--|\")?(#?[\w -]+)[)\"]?;", "".join(blocks)))
    return {name: values.get(value, value) for name, value in values.items()}
