"""Many tables of six on the GM's table and their play screens, polling as the browser does."""

import asyncio
import gzip
import math
import re
import time
from urllib.parse import urlencode

from tests import posting
from tests.benchmarks.scenes import Table, random
from tests.benchmarks.screens import VERSION
from tests.benchmarks.timing import Row, p95
from tests.running import ROOT

TABLES, SECONDS, ACTS_EVERY = (20, 50), 30, 3
POLL = (
    int(re.search(r"POLL_MS = (\d+)", (ROOT / "static" / "js" / "live.js").read_text())[1]) / 1000
)


class Phone:
    """A bare HTTP client: it shares the two cores with the server, so it must be cheap."""

    def __init__(self, visitor):
        cookies = "; ".join(f"{name}={value}" for name, value in visitor.cookies.items())
        self.headers = (
            f"Host: localhost\r\nCookie: {cookies}\r\nHX-Request: true\r\nAccept-Encoding: gzip\r\n"
        )
        self.headers += f"X-CSRFToken: {visitor.cookies['rollwright_csrf']}\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        self.turn, self.seen = asyncio.Lock(), ""

    async def ask(self, method, path, body=""):
        async with self.turn:
            self.writer.write(
                f"{method} {path} HTTP/1.1\r\n{self.headers}Content-Length: {len(body)}\r\n\r\n{body}".encode()
            )
            head = (await self.reader.readuntil(b"\r\n\r\n")).decode().lower()
            length = re.search(r"content-length: (\d+)", head)
            content = await self.reader.readexactly(int(length[1])) if length else b""
        status = 422 if "rollwright-refused" in head else int(head[9:12])
        page = (gzip.decompress(content) if "content-encoding: gzip" in head else content).decode()
        if status == 200 and "/version" not in path:
            self.seen = VERSION.search(page)[1]
        return status, page


async def play(site, table, delays, errors):
    phones = [Phone(each) for each in (table.gm, *table.players)]
    urls = [table.url + "fight/", *(sheet + "play/" for sheet in table.sheets)]
    pages, owed = dict(zip(phones, urls, strict=True)), {phone: {} for phone in phones}
    for phone in phones:
        phone.reader, phone.writer = await asyncio.open_connection("127.0.0.1", site.port)
        await phone.ask("GET", pages[phone])
    await asyncio.sleep(3)
    end = time.monotonic() + SECONDS

    def arrived(phone, status, page):
        errors.extend([status] * (status not in (200, 204)))
        for mark in [mark for mark in owed[phone] if mark in page]:
            delays.append(time.monotonic() - owed[phone].pop(mark))

    async def watch(phone):
        await asyncio.sleep(random.random() * POLL)
        while (started := time.monotonic()) < end + 3:
            status, page = await phone.ask("GET", f"{table.url}version?seen={phone.seen}")
            if status == 200:
                status, page = await phone.ask("GET", pages[phone])
            arrived(phone, status, page)
            await asyncio.sleep(max(0.1, POLL - (time.monotonic() - started)))

    async def act():
        await asyncio.sleep(random.random() * ACTS_EVERY)
        for sides in range(100, 1000):
            if (started := time.monotonic()) > end:
                return
            actor = random.choice(phones)
            for phone in set(phones) - {actor}:
                owed[phone][f"Rolls 1d{sides}"] = started
            arrived(
                actor,
                *await actor.ask(
                    "POST",
                    pages[actor],
                    urlencode(posting.body("free_roll", notation=f"d{sides}", once=sides)),
                ),
            )
            await asyncio.sleep(ACTS_EVERY - (time.monotonic() - started))

    await asyncio.gather(act(), *map(watch, phones))
    delays.extend(math.inf for marks in owed.values() for _ in marks)  # never seen


async def play_together(site, tables):
    delays, errors = [], []
    await asyncio.gather(*(play(site, table, delays, errors) for table in tables))
    return delays, errors


def many_tables(site):
    site.kill()
    site.start("--workers", "2")
    tables = [Table(site, log=6) for _ in range(sum(TABLES))]
    for count in TABLES:
        delays, errors = asyncio.run(play_together(site, [tables.pop() for _ in range(count)]))
        missed = f"{delays.count(math.inf)} of {len(delays):,} rolls never seen"
        yield Row(f"{count} tables: errors", len(errors), 0)
        yield Row(f"{count} tables: p95 from a roll to the others, s", p95(delays), 1, missed)
