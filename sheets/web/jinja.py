"""The environment of Django's Jinja2 backend."""

import re
from collections.abc import MutableMapping
from functools import cache, lru_cache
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

INDENT = re.compile(r"^ +", re.MULTILINE)


def url(name: str, *args: object) -> str:
    return _reverse(name, *map(str, args))


@lru_cache(maxsize=10_000)
def _reverse(name: str, *args: str) -> str:
    return reverse(name, args=args)


class SiteEnvironment(Environment):
    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        """Indenting is a third of a page, and one space means the same."""
        is_html = name is not None and name.endswith(".html")
        return super().preprocess(INDENT.sub(" ", source) if is_html else source, name, filename)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a chain, which it flattens again for every field of every form."""
        return dict(super().make_globals(d))


def environment(**options: Any) -> Environment:
    made = SiteEnvironment(**options, cache_size=-1)
    made.filters.update(FILTERS)
    made.globals.update(url=url, static=cache(static), GAMES=GAMES, STATUSES=STATUSES, HOW=HOW)
    made.globals.update(
        art=art, boxes=boxes, emblem=emblem, portrait_url=portrait_url, GAME_OF=GAME_OF
    )
    return made
