"""Reading a sheet with the server stopped: from a pocket copy, and from the site's own address."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.browser.faults import faults
from tests.browser.screens import PHONE, Screen
from tests.examples import billy, power

WREN = billy(name="Wren", powers=[power()], equipment=[{"name": "Lantern"}], notes="Owes Odo.")
KEPT = """async words => {
    const index = await (await caches.match("/offline/index.json"))?.json();
    const pages = await Promise.all(Object.values(index?.pages ?? {}).map((url) => caches.match(url)));
    return (await Promise.all(pages.map((page) => page?.text()))).join().includes(words);
}"""
# Its patience is cut to a tenth, and each copy takes longer than that.
SLOW_WORKER = """() => {
    const [wait, add] = [setTimeout.bind(self), Cache.prototype.add];
    self.setTimeout = (task, milliseconds) => wait(task, milliseconds / 10);
    Cache.prototype.add = async function (request) {
        await add.call(this, request);
        await new Promise((resolve) => wait(resolve, 900));
    };
}"""


def phone_at(browser, site, **options):
    options |= {"base_url": site.url, "viewport": PHONE, "has_touch": True, "is_mobile": True}
    return Screen(browser.new_context(**options).new_page(), touch=True)


def wait_until_kept(me, words):
    for _ in range(300):
        if me.page.evaluate(KEPT, words):
            return
        me.page.wait_for_timeout(100)
    raise AssertionError(f"never kept: {words}")


@contextmanager
def in_place_of(site, status, headers):
    """A server at the stopped site's address, which gives every request the same answer."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            for name, value in ({"Content-Type": "text/html"} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(b"<main>Out of order</main>")

    with ThreadingHTTPServer((site.host, site.port), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()


def test_a_sheet_is_read_by_both_routes_and_forgotten_on_signing_out(browser, site, tmp_path):
    me = phone_at(browser, site.start()).slow_down(150)
    me.import_sheet(WREN)
    sheet = me.page.url
    me.visit("Print")
    (file := tmp_path / "wren.html").write_bytes(me.download("Pocket copy"))
    me.visit("Play")
    me.tap(me.page.locator("#vitals summary"))
    me.press("Damage")
    me.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # it is put away
    wait_until_kept(me, "<b>22</b>")
    me.page.goto("about:blank")
    for process in site.family():  # as on a laptop that has gone to sleep
        process.suspend()
    me.go(sheet).sees("This is a copy from", "header")
    for process in site.family():
        process.resume()
    site.stop()

    reader = phone_at(browser, site, offline=True, color_scheme="dark").go(file.as_uri())
    for words in ("23 of 23 hit points", "83.3% on 2d6", "Flight", "Lantern", "Owes Odo."):
        reader.sees(words)
    reader.tap(reader.page.get_by_role("link", name="Rules"))
    expect(reader.page.get_by_role("heading", name="Tasks")).to_be_in_viewport()
    assert faults(reader) == [] and reader.errors == []
    loaded = "[...document.fonts].filter(each => each.status == 'loaded').length"
    assert reader.page.evaluate(loaded) == 3

    me.tools.send("Network.clearBrowserCache")
    me.go(f"{sheet}play/").sees("22 of 23 hit points")
    me.sees("This is a copy from", "header")
    assert faults(me) == [] and me.page.evaluate(loaded) == 3
    me.go("/campaigns/").sees("Kept on this device")
    assert faults(me) == []
    me.tap(me.page.get_by_role("link", name="Basic Sci-Fi"))
    me.sees("Our ruling.")
    assert faults(me) == []

    site.start()
    me.follow("Try again")
    me.sees("Bestiary")
    me.go("/account/")
    me.type("Username", "wren")
    me.type("Password", "marrow bells at dusk")
    me.press("Create the account")
    me.press("Sign out", leaves=True)
    me.page.wait_for_function("async () => !(await navigator.serviceWorker.getRegistration())")
    assert me.page.evaluate("caches.keys()") == []
    for each in (me, reader):
        each.page.context.close()


def test_a_proxys_error_gives_the_copy_and_the_sites_own_is_shown(browser, site):
    me = phone_at(browser, site.start())
    me.import_sheet(WREN)
    sheet = me.page.url
    wait_until_kept(me, "Wren")
    site.stop()
    with in_place_of(site, 503, {"Content-Security-Policy": "default-src 'self'"}):
        me.go(sheet).sees("Out of order")
    with in_place_of(site, 502, {}):
        me.go(sheet).sees("This is a copy from", "header")
    me.page.context.close()


def test_copies_are_kept_even_if_that_takes_longer_than_a_page_may(screen):
    me = screen(service_workers="allow")
    me.import_sheet(WREN)
    wait_until_kept(me, "Wren")
    (worker,) = me.page.context.service_workers
    worker.evaluate(SLOW_WORKER)
    me.import_sheet(billy(name="Later"))
    wait_until_kept(me, "Later")


def test_a_deleted_sheet_and_the_last_users_are_not_kept(screen):
    me, other = (screen(service_workers="allow") for _ in range(2))
    for each, name in ((me, "Wren"), (me, "Gone"), (other, "Odo")):
        each.import_sheet(billy(name=name))
    wait_until_kept(me, "Gone")
    me.go("/sheets/").press("Delete: Gone")
    me.go("/sheets/")
    me.page.wait_for_timeout(1000)
    assert [me.page.evaluate(KEPT, name) for name in ("Wren", "Gone")] == [True, False]

    me.go(other.go("/account/").page.locator("#recovery-link").input_value())
    me.press("Sign in", leaves=True)
    wait_until_kept(me, "Odo")
    assert len(me.page.evaluate("caches.keys()")) == 1 and not me.page.evaluate(KEPT, "Wren")
