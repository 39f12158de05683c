"""Django runs as WSGI, since its own ASGI handler adds about 3 ms to every request."""

from string import punctuation
from typing import Any
from urllib.parse import quote

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import ASGIApp, Receive, ReceiveEvent, Scope, Send, SendEvent

from sheets.exchange.forms import MOST_LARGE
from sheets.exchange.views import MOST_EXPORTS
from sheets.forecasts import worker as forecasts
from sheets.printing import worker as printing
from sheets.web import parts

PAGE_THREADS = 4  # that are left however many requests are long or wait for a helper process
THREADS = PAGE_THREADS + printing.QUEUE + forecasts.QUEUE + MOST_LARGE + MOST_EXPORTS
# Every change has all of a table's screens drawn again. More threads would only slow each other,
# and those who are tapping.
REDRAW_THREADS = 2


def in_threads(site: Any) -> ASGIApp:
    usual, redraws = WSGIMiddleware(site, THREADS), WSGIMiddleware(site, REDRAW_THREADS)

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        # a2wsgi needs real coroutines, which granian's are not.
        async def received() -> ReceiveEvent:
            event = await receive()
            if event["type"] == "http.disconnect":  # or half a form would pass for a whole one
                raise ConnectionResetError
            return event

        async def sent(event: SendEvent) -> None:
            await send(event)

        if scope["type"] == "http":  # a2wsgi takes only ASCII here
            scope["query_string"] = quote(scope["query_string"], safe=punctuation).encode()
        await (redraws if _is_redraw(scope) else usual)(scope, received, sent)

    return application


def _is_redraw(scope: Scope) -> bool:
    if scope["type"] != "http" or scope["method"] != "GET":
        return False
    return any(name.decode() == parts.HEADER.lower() for name, _ in scope["headers"])
