"""Error pages. Only the 404 asks anything of the database, which may be what has failed."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from sheets import access
from sheets.accounts import guests
from sheets.library.forms import PutBack
from sheets.web import links
from sheets.web.problems import Problem, Remedy


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    text = (
        "The request was not one that this page understands, or held more than 100 files or "
        "2.5 MB of text."
    )
    return Problem(400, "That did not make sense", text).response(request)


def unknown_host(request: HttpRequest, host: str) -> HttpResponse:
    text = (
        f"Rollwright does not answer to the name {host[:100]}. Use the address that it printed "
        "when it started, or ask whoever runs it to put this one in ROLLWRIGHT_URL."
    )
    return Problem(400, "This is not the site’s address", text).response(request)


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    text = "Only the owner or the GM can do that. If that is you, you may have been signed out."
    return Problem(403, "That is not yours to do", text).response(request)


def expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = "You may have been signed out, or cookies are off. Sign in from another tab, then try again."
    return Problem(403, "This page has expired", text).response(request)


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    """Says so if what they are looking for has been moved, set aside or taken from them."""
    if isinstance(exception, access.InTrash):
        text = "Put it back to open it. Nothing in it is lost."
        title = f"{exception.sheet} is in your trash"
        tap = PutBack.make_tap(sheet=exception.sheet.pk, then_open=True)
        return Problem(
            404, title, text, remedy=Remedy("Put back", reverse("sheets"), tap)
        ).response(request)
    given = exception.args[0] if exception and exception.args else None
    if isinstance(given, str):
        return Problem(404, "Nothing here", given).response(request)
    user, moved_to = access.user_of(request), access.moved_to(request)
    notice = request.resolver_match and user and user.notices.order_by("id").last()
    title = "No longer here" if notice or moved_to else "Nothing here"
    text = (
        "It does not exist, or it is not open to you. If it is yours under another name, sign in "
        "as that, or open its recovery link."
    )
    if request.resolver_match and not (user or moved_to):
        title = "You are not signed in"
        text = "If this is yours, or you sit at its table, sign in or open your recovery link."
    ways = {"See this browser’s guest work": reverse("guests")} if guests.set_aside(request) else {}
    if request.resolver_match and (lasting := links.lasting_url(request)):
        ways[f"Open it at {lasting}"] = lasting + request.path
    return Problem(404, title, str(notice or text), ways, moved_to).response(request)


def too_large(request: HttpRequest) -> HttpResponse:
    return Problem(
        413,
        "That is too large",
        f"Send at most {settings.LARGEST_REQUEST // 2**20} MB at a time.",
    ).response(request)


def broken(request: HttpRequest) -> HttpResponse:
    return Problem(
        500,
        "Something went wrong",
        "The fault is on the server, and is in its log.",
    ).response(request)


def unavailable(request: HttpRequest) -> HttpResponse:
    text = "The database is not answering, or is refusing changes. Your saved work is safe. Try again in a moment."
    return Problem(503, "Cannot reach the database", text).response(request)


def damaged(request: HttpRequest) -> HttpResponse:
    text = (
        "Nothing more can be saved safely. Whoever runs this site should stop it and restore a "
        "backup: its terminal or log says how."
    )
    return Problem(503, "The database is damaged", text).response(request)
