"""Open pages keep up by themselves, whatever happens to the link or the server."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE, Screen
from tests.examples import billy

HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def say(screen, text):
    screen.field("Say something").fill(text)
    screen.press("Send")


def at_the_log(gm, ana):
    ana.join(gm.found("Basic RPG System"), "Ana", billy())
    for each in (gm, ana):
        each.visit("Log")
    return gm, ana


def test_a_page_catches_up_after_the_server_has_been_away(browser, site):
    site.start()
    contexts = [browser.new_context(base_url=site.url, viewport=PHONE) for _ in range(2)]
    gm, ana = at_the_log(*(Screen(each.new_page()) for each in contexts))
    ana.field("Say something").fill("Half a thought")
    site.kill()
    ana.sees("Out of touch with the table", "#toast")
    site.start()
    say(gm, "Back again")
    ana.sees("Back again", "#log")
    expect(ana.field("Say something")).to_have_value("Half a thought")
    for each in contexts:
        each.close()


def test_a_page_catches_up_after_its_phone_has_been_offline(screen, phone):
    gm, ana = at_the_log(screen(), phone)
    ana.page.context.set_offline(True)
    say(gm, "While you were out")
    ana.sees("Out of touch with the table", "#toast")
    ana.page.context.set_offline(False)
    ana.sees("While you were out", "#log")
    ana.errors.clear()  # the browser logs each request that failed


def test_hidden_tabs_leave_the_browser_its_connections_and_still_hear(screen):
    gm, ana = at_the_log(screen(), screen())
    tabs = []
    for _ in range(7):
        tabs.append(Screen(ana.page.context.new_page()).go(ana.page.url))
        tabs[-1].page.evaluate(HIDE, True)
    say(ana, "Anyone there?")
    gm.sees("Anyone there?", "#log")
    tabs[0].sees("Anyone there?", "#log")


def test_an_idle_page_asks_once_and_a_tap_is_not_drawn_twice(screen):
    gm, _ = at_the_log(screen(), screen())
    gm.visit("Table")
    gm.sees("1 of 1 player here")
    gm.unfold("Say or whisper")
    asked = []
    gm.page.on("request", lambda request: asked.append((request.method, "/live/" in request.url)))
    say(gm, "Hello")
    gm.page.wait_for_timeout(2000)
    assert asked == [("POST", False), ("GET", True)]
