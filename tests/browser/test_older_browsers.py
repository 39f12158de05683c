"""Chromium, with what Safari on iOS 15.0 lacks taken away, and Chromium with no scripts."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE
from tests.examples import billy

NEWER_SCRIPT = """
delete AbortSignal.timeout;
delete HTMLFormElement.prototype.requestSubmit;
delete SubmitEvent.prototype.submitter;
delete Document.parseHTMLUnsafe;
delete Element.prototype.moveBefore;
delete Document.prototype.startViewTransition;
delete window.navigation;
delete window.structuredClone;
delete Object.hasOwn;
for (const name of ["at", "findLast", "toSorted", "toReversed"]) delete Array.prototype[name];
"""
NEWER_STYLE = re.compile(
    r"(light-dark|color-mix|oklch|:has|:focus-visible|scripting|anywhere|subgrid|@layer|@container"
    r"|[ds]vh|(?<=[ ;])appearance)\b"
)


def older(screen, **options):
    """A browser drops the rule or declaration that holds a word it does not know."""

    def misspell(route):
        response = route.fetch()
        route.fulfill(response=response, body=NEWER_STYLE.sub(r"\1-unknown", response.text()))

    me = screen(PHONE, has_touch=True, **options)
    me.page.add_init_script(NEWER_SCRIPT)
    me.page.route("**/*.css", misspell)
    return me


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_pages_look_the_same(screen, scheme):
    options = {"color_scheme": scheme, "reduced_motion": "reduce"}
    gm = screen(PHONE, has_touch=True, **options)
    gm.found("Basic RPG System")
    gm.visit("Party")
    gm.follow("Add a sheet")
    gm.press("Surprise me", leaves=True)
    gm.visit("Party")
    old = older(screen, storage_state=gm.page.context.storage_state(), **options)
    for url in [gm.page.url + page for page in ("people/", "adventures/")] + ["/rules/scifi/"]:
        new_look, old_look = (each.go(url).page.screenshot(full_page=True) for each in (gm, old))
        assert new_look == old_look, url


def test_buttons_live_updates_and_saving_on_leaving_all_work(screen):
    gm = older(screen)
    ana = older(screen).join(gm.found("Basic RPG System"), "Ana", billy())
    gm.sees("Ana", "#seats")
    ana.follow("Billy")
    ana.step("Details")
    ana.field("Race").fill("Ghoul")
    ana.page.evaluate(
        "Object.defineProperty(document, 'hidden', {value: true});"
        "document.dispatchEvent(new Event('visibilitychange'))"
    )
    ana.sees("Ghoul", ".sheet")


def test_save_buttons_show_only_where_scripts_are_off(screen):
    gm = screen()
    gm.found("Basic RPG System")
    plain = screen(java_script_enabled=False, storage_state=gm.page.context.storage_state())
    plain.go(gm.page.url)
    for me, shown, hidden in ((gm, "Copy link", "Save"), (plain, "Save", "Copy link")):
        expect(me.page.get_by_role("button", name=shown)).to_be_visible()
        expect(me.page.get_by_role("button", name=hidden)).to_have_count(0)


def test_with_no_scripts_a_roll_carries_the_secret_switch(screen):
    gm = screen()
    gm.found("Basic RPG System")
    page = screen(java_script_enabled=False, storage_state=gm.page.context.storage_state()).page
    page.goto(gm.page.url.replace("people", "log"))
    for secret, sides in ((True, 4), (False, 6)):
        page.get_by_label("In secret").set_checked(secret)
        page.get_by_text("Roll any dice").click()
        page.get_by_label("Any dice", exact=True).fill(f"d{sides}")
        page.get_by_role("button", name="Roll these").click()
    expect(page.locator(".log .told")).to_have_text(["Rolls 1d6", "Rolls 1d4 Secret"])
