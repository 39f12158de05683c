"""Who is here: those whose pages keep asking for news. The GM's table hears who comes and goes."""

import asyncio
import time

from sheets.hosting.database import surviving
from sheets.models import Seat

PAUSE = 2  # seconds between writings


class Presence:
    def __init__(self) -> None:
        self.asking: set[int] = set()  # seats, since the last writing
        self.last_asked: dict[int, float] = {}

    async def run(self) -> None:
        while True:
            await asyncio.sleep(PAUSE)
            here, self.asking = self.asking, set()
            if here or self.last_asked:
                await asyncio.to_thread(self.write, here, time.monotonic())

    @surviving("Noting who is here")
    def write(self, here: set[int], now: float) -> None:
        if here:
            Seat.note_present(here)
        self.last_asked |= dict.fromkeys(here, now)
        since = now - Seat.HERE_FOR.total_seconds()
        if quiet := [seat for seat, moment in self.last_asked.items() if moment < since]:
            Seat.note_absent(quiet)
        for seat in quiet:
            del self.last_asked[seat]
