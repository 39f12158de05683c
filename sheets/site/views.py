"""What browsers, crawlers and monitors ask for."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from sheets.hosting import database
from sheets.models import User

PREVIEWERS = ("Discordbot", "Slackbot", "TelegramBot", "Twitterbot", "facebookexternalhit")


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
    """Those that preview a link in a chat index nothing, and fetch only what someone has posted."""
    previewers = "".join(f"User-agent: {name}\n" for name in PREVIEWERS)
    others = "User-agent: *\nAllow: /$\nAllow: /rules/*/$\nAllow: /static/\nDisallow: /\n"
    return HttpResponse(f"{previewers}Disallow: /recover/\n\n{others}", "text/plain")


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    if found := database.recent_damage():
        return HttpResponse(f"The database is damaged: {found}.", "text/plain", status=503)
    User.objects.exists()
    return HttpResponse("ok", "text/plain")
