"""Each kind of page, empty and full, as GM and player: axe-core, overflow and the console."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.faults import crowding, faults
from tests.browser.screens import LAPTOP, PHONE
from tests.examples import billy

LINKS = "a[href]:not([download], [data-pdf])"


@pytest.fixture(scope="module")
def links(served):
    lines = served.run("demo", "--url", served.url).stdout.splitlines()
    return [line.split()[-1] for line in lines]


def crawl(me, start, check=faults):
    """One page of each kind that links lead to. Returns the faults by page."""
    queue, found = [start], {}
    while queue:
        url = queue.pop(0).partition("#")[0]
        kind = re.sub(r"=[^&]*|/[a-z0-9]{12}(?=/)", "", url)
        if kind not in found:
            found[kind] = check(me.go(url))
            queue += me.page.eval_on_selector_all(LINKS, "links => links.map(a => a.href)")
    return found


@pytest.mark.parametrize(
    ("seat", "viewport", "scheme"),
    [(0, PHONE, "light"), (2, LAPTOP, "dark"), (4, LAPTOP, "light"), (6, PHONE, "dark")],
    ids=["basic-gm", "basic-player", "scifi-gm", "scifi-player"],
)
def test_full_pages(screen, links, seat, viewport, scheme):
    me = screen(viewport, color_scheme=scheme, reduced_motion="reduce").go(links[seat])
    assert faults(me) == []
    me.press("Sign in", leaves=True)
    found = crawl(me, me.page.url)
    assert len(found) > 25 and {url: each for url, each in found.items() if each} == {}


@pytest.mark.parametrize("seat", [0, 4], ids=["basic", "scifi"])
def test_full_pages_with_large_text(screen, links, seat):
    tall = PHONE | {"height": 8000}  # so that forecasts come into view
    me = screen(tall, reduced_motion="reduce").go(links[seat])
    me.press("Sign in", leaves=True)
    found = crawl(me, me.page.url, crowding)
    assert len(found) > 25 and {url: each for url, each in found.items() if each} == {}


def test_empty_pages_a_vessel_and_errors(screen):
    me = screen(reduced_motion="reduce")
    found = crawl(me, "/")
    invitation = me.found("Basic Sci-Fi")
    me.start("Sci-Fi", "Build a vessel")
    found |= {f"{url} (new)": each for url, each in crawl(me, me.page.url).items()}
    stranger = screen().go(invitation)
    stranger.press("Join the table")
    found |= {"refused": faults(stranger), "missing": faults(stranger.go("/nowhere"))}
    assert len(stranger.errors) == 1 and "404" in stranger.errors.pop()
    assert len(found) > 25 and {url: each for url, each in found.items() if each} == {}


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "light"), (LAPTOP, "dark")])
def test_getting_a_seat_back_and_setting_a_guest_aside(screen, viewport, scheme):
    gm, old, new = (screen(viewport, color_scheme=scheme) for _ in range(3))
    invitation = gm.found("Basic RPG System")
    old.join(invitation, "Ana " + "Long" * 40, billy())
    found = {"returning": faults(new.go(invitation))}
    new.press("Ana", "#returning", leaves=True)
    for each, button in ((gm, "Yes, it is Ana"), (old, "That is not me")):
        expect(each.page.get_by_role("button", name=button)).to_be_visible()
    found |= {"waiting": faults(new), "asked": faults(gm), "holder": faults(old)}
    old.page.goto("about:blank")
    gm.press("Yes, it is Ana")
    new.sees("Billy")
    found["told"] = faults(old.go("/sheets/"))
    gm.go(new.go("/account/").page.locator("#recovery-link").input_value())
    found["recover"] = faults(gm)
    gm.press("Sign in", leaves=True)
    found["set aside"] = faults(gm)
    gm.press("Go back to this work", leaves=True)
    gm.follow("Campaigns")
    gm.sees("You are the GM")
    assert {page: each for page, each in found.items() if each} == {}
