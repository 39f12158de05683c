"""Error pages. Only the 404 asks anything of the database, which may be what has failed."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from sheets import access
from sheets.services import guests, links
from sheets.views.rendering import render, url


def problem(request: HttpRequest, status: int, title: str, text: str, **more: Any) -> HttpResponse:
    return render(
        "error.html",
        {"request": request, "status": status, "title": title, "text": text, **more},
        status,
    )


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    text = (
        "The request was not one that this page understands, or held more than 100 files or "
        "2.5 MB of text."
    )
    return problem(request, 400, "That did not make sense", text)


def unknown_host(request: HttpRequest, host: str) -> HttpResponse:
    text = (
        f"Rollwright does not answer to the name {host[:100]}. Use the address that it printed "
        "when it started, or ask whoever runs it to put this one in ROLLWRIGHT_URL."
    )
    return problem(request, 400, "This is not the site’s address", text)


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    text = "Only the owner or the GM can do that. If that is you, you may have been signed out."
    return problem(request, 403, "That is not yours to do", text)


def expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = "You may have been signed out, or cookies are off. Sign in from another tab, then try again."
    return problem(request, 403, "This page has expired", text)


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    """Says so if what they are looking for has been moved, set aside or taken from them."""
    given = exception.args[0] if exception and exception.args else None
    if isinstance(given, str):
        return problem(request, 404, "Nothing here", given)
    user, moved_to = access.user_of(request), access.moved_to(request)
    notice = request.resolver_match and user and user.notices.order_by("id").last()
    title = "No longer here" if notice or moved_to else "Nothing here"
    text = "It does not exist, or it is not open to you. If it is yours, you may be signed out: sign in, or open your recovery link."
    ways = {"See this browser’s guest work": url("guests")} if guests.set_aside(request) else {}
    if request.resolver_match and (lasting := links.lasting_url(request)):
        ways[f"Open it at {lasting}"] = lasting + request.path
    return problem(request, 404, title, str(notice or text), moved_to=moved_to, links=ways)


def too_large(request: HttpRequest) -> HttpResponse:
    return problem(
        request,
        413,
        "That is too large",
        f"Send at most {settings.LARGEST_REQUEST // 2**20} MB at a time.",
    )


def broken(request: HttpRequest) -> HttpResponse:
    return problem(
        request,
        500,
        "Something went wrong",
        "The fault is on the server, and is in its log.",
    )


def unavailable(request: HttpRequest) -> HttpResponse:
    text = "The database is not answering, or is refusing changes. Your saved work is safe. Try again in a moment."
    return problem(request, 503, "Cannot reach the database", text)


def damaged(request: HttpRequest) -> HttpResponse:
    text = (
        "Nothing more can be saved safely. Whoever runs this site should stop it and restore a "
        "backup: its terminal or log says how."
    )
    return problem(request, 503, "The database is damaged", text)
