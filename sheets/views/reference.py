"""Pages that are the same for everyone."""

from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from rules import files
from rules.game import Game
from rules.games import GAMES
from sheets import access
from sheets.access import Visitor
from sheets.outline.reference import REFERENCE
from sheets.services import database
from sheets.views.page import Context, page
from sheets.views.rendering import static


def game_or_404(slug: str) -> Game:
    if slug not in GAMES:
        raise Http404
    return GAMES[slug]


@page(access.visitor, "rules.html")
def rules(request: HttpRequest, me: Visitor, slug: str) -> Context:
    return {"game": game_or_404(slug), **REFERENCE[slug]}


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(files.schema(), json_dumps_params={"indent": 2})


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icons/app-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    app = {
        "name": "Rollwright",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f5eedf",
        "theme_color": "#8a2a1b",
        "icons": icons,
    }
    return JsonResponse(
        app, content_type="application/manifest+json", headers={"Cache-Control": "max-age=86400"}
    )


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return HttpResponse(
        "User-agent: *\nAllow: /$\nAllow: /rules/*/$\nAllow: /static/\nDisallow: /\n", "text/plain"
    )


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    if found := database.recent_damage():
        return HttpResponse(f"The database is damaged: {found}.", "text/plain", status=503)
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM sheets_user LIMIT 1")
    return HttpResponse("ok", "text/plain")
