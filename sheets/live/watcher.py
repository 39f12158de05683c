"""One task in each server process reads the versions that its held requests wait on.

It asks the database, so it sees changes made through any process or machine.
"""

import asyncio
import time
from collections.abc import Collection
from contextlib import suppress
from weakref import WeakValueDictionary

from sheets.hosting.database import surviving
from sheets.live.tickets import Ticket
from sheets.models import Campaign

PAUSE = 0.025  # seconds between readings
REST_FACTOR = 70  # with very many tables it pauses for longer, to keep to this fraction of a core


class Watcher:
    def __init__(self) -> None:
        # By campaign and version. Each lasts for as long as some request waits for it.
        self.changes = WeakValueDictionary[tuple[str, int], asyncio.Event]()
        self.woken = asyncio.Event()
        self.cost = 0.0  # of the last reading, in seconds of work

    def next_change(self, ticket: Ticket) -> asyncio.Event:
        if not self.changes:
            self.wake()
        return self.changes.setdefault((ticket.campaign, ticket.version), asyncio.Event())

    def wake(self) -> None:
        """Read at once, and not after the pause."""
        self.woken.set()

    async def run(self) -> None:
        while True:
            pause = max(PAUSE, self.cost * REST_FACTOR) if self.changes else None
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await self.woken.wait()
            self.woken.clear()
            for key in await asyncio.to_thread(self._outdated, list(self.changes)):
                if change := self.changes.pop(key, None):
                    change.set()

    def _outdated(self, watched: Collection[tuple[str, int]]) -> list[tuple[str, int]]:
        """Those of a campaign that has been closed too."""
        with surviving("Watching the tables"):
            started = time.thread_time()
            versions = Campaign.versions({campaign for campaign, _ in watched})
            self.cost = time.thread_time() - started
            return [(key, version) for key, version in watched if versions.get(key) != version]
        return []
