"""The environment of Django's Jinja2 backend."""

import re
from collections.abc import Iterator, MutableMapping
from functools import cache, lru_cache
from typing import Any

from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment
from jinja2.ext import Extension
from jinja2.lexer import TOKEN_DATA, Token, TokenStream

from rules.core.approval import STATUSES
from rules.core.provenance import HOW
from rules.games import GAMES
from sheets.art.boxes import boxes
from sheets.formatting import FILTERS
from sheets.looks import GAME_OF
from sheets.outline import emblem
from sheets.web.pictures import art, portrait_url

SPACES = re.compile(r"[ \n]+")


def url(name: str, *args: object) -> str:
    return _reverse(name, *map(str, args))


@lru_cache(maxsize=10_000)
def _reverse(name: str, *args: str) -> str:
    return reverse(name, args=args)


class OneSpace(Extension):
    """A template's indents and line ends are a third of a page, and one space means the same."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        name = stream.name or ""
        # Django's textarea needs the line end after its tag.
        is_ours = name.endswith(".html") and not name.startswith("django/")
        for token in stream:
            is_markup = is_ours and token.type == TOKEN_DATA
            yield token._replace(value=SPACES.sub(" ", token.value)) if is_markup else token


class SiteEnvironment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a chain, which it flattens again for every field of every form."""
        return dict(super().make_globals(d))


def environment(**options: Any) -> Environment:
    made = SiteEnvironment(**options, cache_size=-1, extensions=[OneSpace])
    made.filters.update(FILTERS)
    made.globals.update(url=url, static=cache(static), GAMES=GAMES, STATUSES=STATUSES, HOW=HOW)
    made.globals.update(
        art=art, boxes=boxes, emblem=emblem, portrait_url=portrait_url, GAME_OF=GAME_OF
    )
    return made
