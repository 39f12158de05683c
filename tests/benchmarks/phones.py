"""An open page on a bare HTTP client. It shares the cores with the server, so it must be cheap."""

import asyncio
import gzip
import re
import secrets
import time
from urllib.parse import urlencode

from tests import posting
from tests.running import TICKET
from tests.web.parts import Held


class Connection:
    def __init__(self, port, cookies):
        self.port, self.streams, self.last_used = port, None, 0
        self.usual = {
            "Host": "localhost",
            "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
            "Accept-Encoding": "gzip",
            "X-CSRFToken": cookies["rollwright_csrf"],
            "Content-Type": "application/x-www-form-urlencoded",
        }

    async def ask(self, method, path, headers=(), body=""):
        if time.monotonic() - self.last_used > 20:  # the server drops idle connections
            self.close()
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        sent = self.usual | dict(headers) | {"Content-Length": len(body)}
        lines = "".join(f"{name}: {value}\r\n" for name, value in sent.items())
        writer.write(f"{method} {path} HTTP/1.1\r\n{lines}\r\n{body}".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        got = dict(re.findall(r"\r\n([\w-]+): ([^\r]*)", head))
        content = await reader.readexactly(int(got.get("content-length", 0)))
        self.last_used = time.monotonic()
        status = int(got.get("rollwright-refused", head[9:12]))
        return status, got, (gzip.decompress(content) if "content-encoding" in got else content)

    def close(self):
        if self.streams:
            self.streams[1].close()


class Phone:
    """Does as `live.js` and `parts.js` do."""

    def __init__(self, site, visitor, url):
        self.pages, self.news = (Connection(site.port, visitor.cookies) for _ in range(2))
        self.url, self.held, self.ticket, self.turn = url, Held(), "", asyncio.Lock()
        self.drawn, self.errors = [], []  # each version with its time; any wrong statuses

    async def draw(self, method="GET", body=""):
        headers = self.held.headers | {"HX-Current-URL": f"http://localhost{self.url}"}
        status, got, content = await self.pages.ask(method, self.url, headers, body)
        if status != 200:
            return self.errors.append(status)
        self.url, page = got.get("hx-replace-url", self.url), self.held.fill(content.decode())
        self.ticket = TICKET.search(page)[0]
        self.drawn.append((int(self.ticket.split(".")[1]), time.monotonic()))
        return self.drawn[-1][0]

    async def tap(self, action, **fields):
        """Returns the table's version after it."""
        body = urlencode(posting.body(action, once=secrets.token_hex(8), **fields))
        async with self.turn:
            return await self.draw("POST", body)

    async def keep_up(self):
        try:
            while True:
                asked = self.ticket
                status, *_ = await self.news.ask("GET", asked)
                self.errors += [status] * (status not in (200, 204))
                async with self.turn:
                    if status == 200 and self.ticket == asked:
                        await self.draw()
        finally:
            self.pages.close()
            self.news.close()

    def saw(self, version):
        return next((moment for seen, moment in self.drawn if seen >= version), float("inf"))
