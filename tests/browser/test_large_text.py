"""A phone with large text, in states that only a tap or news brings. See also the crawl of every page."""

import pytest
from playwright.sync_api import expect

from tests.browser.faults import BROKEN_WORDS
from tests.examples import billy


@pytest.fixture(params=[24, 32])
def text_size(request):
    return request.param


@pytest.fixture
def name():
    return "Bartholomew Featherstonehaugh of the Northern Marches"


@pytest.fixture
def fight(screen, phone, text_size, name):
    """The GM on Table and Ana on Play, whose character is up."""
    gm, ana = screen(has_touch=True, is_mobile=True), phone
    ana.join(gm.found("Basic RPG System"), "Ana", billy(name=name))
    gm.visit("Table")
    gm.press("Start a fight")
    gm.press("The whole party")
    gm.enlist("Creature: Zombie", How_many="3")
    ana.visit("Play")
    for each in (gm, ana):
        each.set_text_size(text_size).page.reload()
        each.sees("Zombie 3", "#targets")
    return gm, ana


def whole(locator):
    expect(locator).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("name", ["Billy"])
def test_no_word_breaks_among_a_fighters_rolls(fight):
    for each, within in zip(fight, ("#acting", "#rolls"), strict=True):
        assert each.page.evaluate(BROKEN_WORDS, within) == [] and each.fits()


def test_targets_rolls_and_the_roster_can_be_read(fight):
    gm, ana = fight
    for each in fight:
        assert each.page.evaluate(BROKEN_WORDS, "#roll .targets") == [] and each.fits()
        assert each.page.evaluate(BROKEN_WORDS, "#roll .attacks") == []
    rows = gm.page.locator(".roster .name").all()
    assert len(rows) == 4
    for row in rows:
        assert row.locator("bdi").evaluate("name => name.scrollWidth <= name.clientWidth")
        assert row.locator("progress").bounding_box()["width"] > 60
    label = ana.page.locator(".labelled > .label").first.bounding_box()
    link = ana.page.locator(".labelled > details > summary").first.bounding_box()
    assert label["y"] + label["height"] <= link["y"] + 1
    gm.tick("Tick Zombie 1")
    whole(gm.page.locator("#several").get_by_role("button", name="Damage"))


@pytest.mark.parametrize("text_size", [16, 24, 32])
def test_a_block_stays_in_view_under_news_and_its_result_follows(fight):
    gm, ana = fight
    ana.press("End turn")
    gm.sees("Zombie 1", "#acting h2")
    gm.roll("Rusty sword", roll="3")
    gm.unfold("Say or whisper")
    gm.choose("To", "Ana alone")
    gm.type("Say something", "Something hangs among the bells. " * 6)
    gm.press("Send")
    ana.sees("among the bells", "#news")
    for name in ("Roll to block", "Got it"):
        whole(ana.page.get_by_role("button", name=name))
    ana.wait_until_still()
    ana.press("Roll to block", "#dock")
    expect(ana.page.locator("#dock .tray .told")).to_be_in_viewport()


def test_the_answers_to_a_request_for_a_roll_fit(fight):
    gm, ana = fight
    gm.press("Ask for a roll")
    gm.tap(gm.page.locator("#do-ask"))
    ana.sees("The GM asks for", "#dock")
    ana.wait_until_still()
    ana.press("Roll", "#dock")
    for each in fight:
        expect(each.page.locator("#log .pill", has_text="Bartholomew").first).to_be_visible()
        assert each.fits()


def test_a_refused_score_fits(phone, text_size):
    phone.import_sheet(billy())
    phone.step("Attributes")
    phone.set_text_size(text_size).type("Strength", "abc")
    expect(phone.page.locator(".score-row .error")).to_be_visible()
    assert phone.fits()
