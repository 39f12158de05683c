"""Templates as responses."""

from functools import lru_cache
from typing import Any

from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpResponse
from django.urls import reverse

from rules.approval import STATUSES
from rules.games import GAMES
from rules.provenance import HOW
from sheets.models import Visibility
from sheets.outline import outline
from sheets.templating import environment


@lru_cache(maxsize=20_000)
def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


@lru_cache
def static(path: str) -> str:
    return staticfiles_storage.url(path)


environment.globals.update(
    url=url,
    static=static,
    outline=outline,
    GAMES=GAMES,
    STATUSES=STATUSES,
    HOW=HOW,
    VISIBILITIES=Visibility.choices,
)


def render(template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    return HttpResponse(environment.get_template(template).render(context), status=status)
