"""What a player's real browser sees of a table: how soon, and for how many bytes."""

import socket
import socketserver
import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress
from statistics import median

from playwright.sync_api import sync_playwright

from tests import chromium
from tests.benchmarks.scenes import A_HIT, Table, random
from tests.benchmarks.screens import OpenPage
from tests.benchmarks.timing import Row, ratio
from tests.browser.screens import PHONE

ROLLS, MINUTES, ACTS_EVERY = 60, 5, 3

NOW = "performance.timeOrigin + performance.now()"
AWAIT_ENTRY = f"""() => {{
  const newest = () => document.querySelector("#log > li").id, before = newest();
  window.shown = new Promise((resolve) => {{
    document.addEventListener("rollwright:drawn", function look() {{
      if (newest() === before) return;
      document.removeEventListener("rollwright:drawn", look);
      resolve({NOW});
    }});
  }});
}}"""
PRESS = f"selector => {{ const at = {NOW}; document.querySelector(selector).click(); return at; }}"


def open_play(browser, origin, table, number):
    context = browser.new_context(viewport=PHONE)
    cookies = table.players[number].cookies.items()
    context.add_cookies([{"name": k, "value": v, "url": origin} for k, v in cookies])
    page = context.new_page()
    page.goto(origin + table.sheets[number] + "play/")
    return page


def another_screen(site):
    """From the tap until each page has the new entry."""
    for workers in ("1", "2"):
        site.kill()
        table = Table(site.start("--workers", workers))
        with sync_playwright() as playwright:
            browser = chromium.launch(playwright)
            pages, took = [open_play(browser, site.url, table, n) for n in range(2)], []
            for _ in range(ROLLS):
                time.sleep(0.3 + random.random() / 10)
                for page in pages:
                    page.evaluate(AWAIT_ENTRY)
                tapped = pages[0].evaluate(PRESS, "#roll-for-smarts")
                took.append([page.evaluate("window.shown") - tapped for page in pages])
        own, other = map(median, zip(*took, strict=True))
        yield ratio(f"A roll on another screen / its own, workers: {workers}", other, own, 3)


@contextmanager
def meter(site):
    """An address that leads to the site, and the bytes that have passed each way."""
    counts = Counter()

    def pump(source, target, way):
        with suppress(OSError):
            while chunk := source.recv(65536):
                counts[way] += len(chunk)
                target.sendall(chunk)
            target.shutdown(socket.SHUT_WR)

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection((site.host, site.port)) as server:
                up = (self.request, server, "sent")
                threading.Thread(target=pump, args=up, daemon=True).start()
                pump(server, self.request, "received")

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads, relay.block_on_close = True, False
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{relay.server_address[1]}", counts
        relay.shutdown()


def a_phones_hour(site):
    """From a few minutes, headers and offline copies included. One attack in five is its own."""
    quiet, busy = Table(site), Table(site).make_endless()
    others = [OpenPage(p, s + "play/") for p, s in zip(busy.players, busy.sheets, strict=True)][1:]
    with sync_playwright() as playwright, meter(site) as idle, meter(site) as fighting:
        browser = chromium.launch(playwright)
        open_play(browser, idle[0], quiet, 0)
        page = open_play(browser, fighting[0], busy, 0)
        page.wait_for_timeout(20_000)  # until the first visit is over
        for _, counts in (idle, fighting):
            counts.clear()
        start = time.monotonic()
        for turn in range(1, MINUTES * 60 // ACTS_EVERY + 1):
            if turn % 5:
                assert others[turn % 5 - 1].tap("roll?what=unarmed", **A_HIT).done
            else:
                page.evaluate(PRESS, "[value$='what=unarmed']")
            page.wait_for_timeout((start + turn * ACTS_EVERY - time.monotonic()) * 1000)
        for name, (_, counts), target in (("idle", idle, 0.2), ("in a fight", fighting, 2.5)):
            received, sent = (counts[way] * 60 / MINUTES / 1e6 for way in ("received", "sent"))
            yield Row(
                f"A phone's hour {name}, MB received", received, target, f"{sent:.2f} MB sent"
            )
