"""The environment of Django's Jinja2 backend."""

from functools import cache
from typing import Any

from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment

from rules.core.approval import STATUSES
from rules.core.provenance import HOW
from rules.games import GAMES
from sheets.art.boxes import boxes
from sheets.formatting import FILTERS
from sheets.looks import GAME_OF
from sheets.outline import emblem
from sheets.web.pictures import art, portrait_url


def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def environment(**options: Any) -> Environment:
    made = Environment(**options)
    made.filters.update(FILTERS)
    made.globals.update(url=url, static=cache(static), GAMES=GAMES, STATUSES=STATUSES, HOW=HOW)
    made.globals.update(
        art=art, boxes=boxes, emblem=emblem, portrait_url=portrait_url, GAME_OF=GAME_OF
    )
    return made
