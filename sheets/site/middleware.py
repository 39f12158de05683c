import logging
from collections.abc import Callable

from django.conf import settings
from django.db import Error as DatabaseFault
from django.http import HttpRequest, HttpResponse
from django.http.request import validate_host

from sheets.hosting import database, network
from sheets.site import errors
from sheets.web.links import host_of

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'self'"
)

logger = logging.getLogger(__name__)


def is_known(host: str) -> bool:
    """A stranger's site can point a name of its own at this server, but it has no IP address here."""
    return bool(network.parse_ip(host)) or validate_host(
        host, [*settings.HOST_NAMES, *network.own_names()]
    )


class Guard:
    """Refuses unknown hosts and oversized requests, reports database faults, and sets headers."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or "0"
        if not is_known(host := host_of(request)):
            response = errors.unknown_host(request, host)
        elif length.isdecimal() and int(length) > settings.LARGEST_REQUEST:
            response = errors.too_large(request)
        else:
            response = self.get_response(request)
        if not (settings.DEBUG and response.status_code == 500):  # Django's page has inline styles
            response["Content-Security-Policy"] = POLICY
        response.setdefault("Cache-Control", "no-store")
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, DatabaseFault):
            return None
        if database.shows_damage(error.__cause__):
            database.forget_last_check()
            logger.error(database.advice("parts of it cannot be read"))
            return errors.damaged(request)
        logger.error("The database failed", exc_info=error)
        return errors.unavailable(request)
