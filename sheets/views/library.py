from functools import cache
from random import Random

from django.core.paginator import Paginator
from django.http import HttpRequest

from rules.dice import Roller
from rules.document import Document
from rules.fields import UNPRINTABLE
from rules.games import GAMES
from sheets import access
from sheets.access import Visitor
from sheets.forms import library
from sheets.forms.action import Go
from sheets.models import Sheet
from sheets.services import guests, links
from sheets.views.page import Context, page

FOLDERS = {"": "Sheets", "archive": "Archive", "trash": "Trash"}


@cache
def specimen() -> Document:
    """What “Surprise me” makes, always from the same dice."""
    game = next(iter(GAMES.values()))
    return (
        next(iter(game.recipes.values()))
        .make(Roller(Random(5)), game.table(), game.levels[0])
        .sheet
    )


@page(access.visitor, "home.html", [library.Create])
def home(request: HttpRequest, me: Visitor) -> Context | Go:
    in_browser = "text/html" in request.headers.get("Accept", "")
    if in_browser and not me.user and (lasting := links.lasting_url(request)):
        return Go(f"{lasting}/")
    recent = me.user.sheets.filter(folder="").order_by("-updated")[:3] if me.user else []
    return {"recent": recent, "specimen": specimen(), "set_aside": guests.set_aside(request)}


@page(
    access.visitor,
    "library.html",
    [
        library.Create,
        library.Duplicate,
        library.Archive,
        library.Delete,
        library.PutBack,
        library.Destroy,
        library.Import,
    ],
)
def sheets(request: HttpRequest, me: Visitor) -> Context:
    folder = request.GET.get("folder", "")
    folder = folder if folder in FOLDERS else ""
    search = UNPRINTABLE.sub("", request.GET.get("q", ""))[:200]
    found = me.user.sheets.filter(folder=folder) if me.user else Sheet.objects.none()
    for word in search.casefold().split():
        found = found.filter(keywords__contains=word)
    listed = Paginator(found.select_related("campaign").order_by("-updated"), 24).get_page(
        request.GET.get("page")
    )
    return {
        "listed": listed,
        "folder": folder,
        "folders": FOLDERS,
        "search": search,
        "set_aside": guests.set_aside(request),
    }
