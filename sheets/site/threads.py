"""Django runs as WSGI, since its own ASGI handler adds about 3 ms to every request."""

from string import punctuation
from typing import Any
from urllib.parse import quote

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import ASGIApp, Receive, ReceiveEvent, Scope, Send, SendEvent

from sheets.forecasts import worker as forecasts
from sheets.printing import worker as printing

THREADS = printing.QUEUE + forecasts.QUEUE + 4  # those that wait must leave some for pages


def in_threads(site: Any) -> ASGIApp:
    pool = WSGIMiddleware(site, THREADS)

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
        await pool(scope, received, sent)

    return application
