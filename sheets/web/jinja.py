"""The environment of Django's Jinja2 backend."""

from typing import Any

from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment

from rules.core.approval import STATUSES
from rules.core.provenance import HOW
from rules.games import GAMES
from sheets.formatting import FILTERS


def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def environment(**options: Any) -> Environment:
    made = Environment(**options)
    made.filters.update(FILTERS)
    made.globals.update(url=url, static=static, GAMES=GAMES, STATUSES=STATUSES, HOW=HOW)
    return made
