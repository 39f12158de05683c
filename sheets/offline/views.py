from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from rules.games import GAMES
from sheets import access, paths
from sheets.offline import copies
from sheets.printing import pocket, printouts
from sheets.printing.pocket import PocketInk
from sheets.reference.views import Book


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """Not with the static files, as a service worker reaches only what is below its address."""
    script = (paths.STATIC / "js" / "offline-worker.js").read_bytes()
    return HttpResponse(script, "text/javascript; charset=utf-8")


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return JsonResponse(copies.index(access.user_of(request)))


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    look = next(iter(GAMES.values())).usual_look
    sheets = copies.kept_sheets(access.user_of(request))
    return _kept(request, "offline/home.html", look, sheets=sheets, ink=PocketInk(look))


@require_safe
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    book = Book.of(slug)
    return _kept(request, "offline/rules.html", book.game.usual_look, book=book)


@require_safe
def sheet(request: HttpRequest, pk: str) -> HttpResponse:
    printable = printouts.printable(request, access.sheet(request, pk))
    return HttpResponse(pocket.as_page(printable, static, reverse("sheets")))


def _kept(request: HttpRequest, template: str, look: str, **context: object) -> HttpResponse:
    shared = {"look": look, "stylesheets": pocket.STYLESHEETS, "saved": timezone.now()}
    return render(request, template, shared | context)
