"""The server's front. It holds requests for news, which then cost no thread and no connection."""

import asyncio
import signal
from collections.abc import Callable
from types import FrameType

from a2wsgi.asgi_typing import ASGIApp, HTTPScope, Receive, Scope, Send

from sheets.live.presence import Presence
from sheets.live.tickets import PREFIX, Ticket
from sheets.live.watcher import Watcher

HOLD = 45  # seconds, which is less than proxies wait for an answer
BRIEF_HOLD = 0.5  # for a hidden tab, as a browser has only six connections to a host


class Holding:
    """Answers 200 once a ticket is out of date, and otherwise 204. All else goes to `site`."""

    def __init__(self, site: ASGIApp) -> None:
        self.site, self.watcher, self.presence = site, Watcher(), Presence()
        self.stopping = asyncio.Event()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.run(receive, send)
        elif scope["type"] == "http" and scope["path"].startswith(PREFIX):
            status = 200 if await self.has_news(scope, receive) else 204
            headers = [(b"cache-control", b"no-store")]
            await send({"type": "http.response.start", "status": status, "headers": headers})
            await send({"type": "http.response.body", "body": b""})
        else:
            await self.site(scope, receive, send)
            if scope.get("method") == "POST":
                self.watcher.wake()

    async def has_news(self, scope: HTTPScope, receive: Receive) -> bool:
        """After a change of secret key too, as drawing the page again gives it a new ticket."""
        ticket = Ticket.parse(scope["path"].removeprefix(PREFIX))
        if ticket is None:
            return True
        if ticket.seat:
            self.presence.asking.add(ticket.seat)
        change = self.watcher.next_change(ticket)
        seconds = BRIEF_HOLD if scope["query_string"] == b"brief" else HOLD
        ends = [*map(asyncio.create_task, (change.wait(), self.stopping.wait(), _hung_up(receive)))]
        await asyncio.wait(ends, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        for each in ends:
            each.cancel()
        return change.is_set()

    async def run(self, receive: Receive, send: Send) -> None:
        await receive()
        tasks = [asyncio.create_task(each.run()) for each in (self.watcher, self.presence)]
        # The server waits for every request to end before it says that it is stopping.
        for number in (signal.SIGINT, signal.SIGTERM):
            _also_on(number, self.stopping.set)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for task in tasks:
            task.cancel()
        await send({"type": "lifespan.shutdown.complete"})


async def _hung_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _also_on(number: signal.Signals, act: Callable[[], None]) -> None:
    loop, usual = asyncio.get_running_loop(), signal.getsignal(number)

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(act)
        if callable(usual):
            usual(number, frame)

    signal.signal(number, handle)
