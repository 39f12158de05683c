"""The play screen and the log, at 360 × 640."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.faults import faults
from tests.browser.screens import LAPTOP
from tests.examples import billy


def seat(screen):
    gm = screen()
    return gm, screen().join(gm.found("Basic RPG System"), "Ana", billy())


def test_a_hidden_tab_asks_seldom_and_its_title_still_calls_the_player(screen):
    gm, ana = seat(screen)
    ana.page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    gm.visit("Table")
    gm.press("Ask for a roll")
    gm.page.locator("#do-ask").click()
    expect(ana.page).to_have_title(re.compile("^● Roll!"))
    asked = []
    for _ in range(2):
        with ana.page.expect_response("**/live/*?brief") as answer:
            pass
        asked.append(answer.value.request.timing["startTime"])
    assert asked[1] - asked[0] >= 5000


def test_a_double_tap_rolls_once(screen):
    me = screen()
    me.import_sheet(billy())
    me.follow("Play")
    me.page.get_by_role("button", name="Strength").dblclick(delay=60)
    me.settle()
    me.sees("Billy rolls Strength", "#announcer")
    me.page.reload()
    expect(me.page.locator(".log .roll")).to_have_count(1)


def test_a_result_covers_no_button_on_a_page_that_has_just_opened(screen):
    me = screen()
    me.import_sheet(billy())
    me.follow("Play")
    me.press("Strength")
    expect(me.page.locator(".tray")).to_be_in_viewport()
    me.page.reload()
    me.sees("Billy rolls Strength", ".log")
    expect(me.page.locator(".tray")).to_have_count(0)


def test_what_the_result_covers_can_be_scrolled_clear(phone):
    phone.import_sheet(billy())
    phone.follow("Play")
    phone.press("Strength")
    assert faults(phone) == []
    phone.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    last, tray = (phone.page.locator(each).bounding_box() for each in (".keep", ".tray"))
    assert last["y"] + last["height"] <= tray["y"]


def test_a_result_folds_at_the_next_tap_but_not_at_a_double_one(phone):
    phone.import_sheet(billy())
    phone.follow("Play")
    phone.slow_down(0).tap_again_and_again(
        phone.page.get_by_role("button", name="Strength"), 2, 200
    )
    expect(phone.page.locator(".tray .dice")).to_be_visible()
    phone.unfold("Damage or heal")
    expect(phone.page.locator(".tray .dice")).to_be_hidden()
    phone.sees("Billy rolls Strength", ".tray")


def test_the_table_on_a_phone_goes_to_whoever_is_tapped(phone):
    phone.found("Basic RPG System")
    phone.visit("Table")
    phone.press("Start a fight")
    phone.enlist("Creature: Zombie", "Unseen", How_many="12")
    phone.press("Zombie 12", "#order")
    expect(phone.page.locator("#acting .who")).to_be_in_viewport()
    assert phone.page.locator("#order progress").last.bounding_box()["width"] > 30


def test_there_is_room_to_type_beside_the_table(screen):
    gm = screen(LAPTOP)
    screen().join(gm.found("Basic RPG System"), "Ana")
    gm.visit("Table")
    gm.unfold("Say or whisper")
    assert gm.field("Say something").bounding_box()["width"] > 200


def test_the_result_is_in_view_on_a_laptop(screen):
    me = screen(LAPTOP)
    me.import_sheet(billy(skills=[{"name": f"Skill {number}"} for number in range(60)]))
    me.follow("Play")
    me.press("Unarmed")
    expect(me.page.locator(".tray .dice").first).to_be_in_viewport(ratio=1)


def test_secret_rolls_stay_secret_and_awards_keep_their_ticks_through_live_updates(screen):
    gm, ana = seat(screen)
    gm.visit("Party")
    gm.follow("Play: Billy")
    gm.field("In secret").check()
    gm.press("Smarts")
    gm.page.reload()
    gm.unfold("Any other dice")
    gm.type("Any dice", "d20")
    expect(gm.field("In secret")).to_be_in_viewport()
    gm.press("Roll these")
    expect(gm.page.locator(".log .roll .told .pill")).to_have_text(["Secret", "Secret"])

    gm.visit("Party")
    gm.visit("Adventure")
    gm.page.get_by_role("radiogroup", name="Clever ideas").first.get_by_label("+2").check()
    gm.unfold("Their own rewards")
    gm.type("Real 2d6, if any", "7")
    seen = gm.page.locator("#ticket").get_attribute("data-url")
    ana.visit("Log")
    ana.type("Say something", "Ready")
    ana.press("Send")
    expect(gm.page.locator("#ticket")).not_to_have_attribute("data-url", seen)
    gm.press("End the adventure")
    gm.sees("Billy: 9 experience")


def test_a_roll_is_secret_even_when_the_switch_failed_to_save(screen):
    gm = screen(has_touch=True)
    screen().join(gm.found("Basic RPG System"), "Ana", billy())
    gm.visit("Party")
    gm.follow("Play: Billy")
    gm.slow_down(700)
    gm.page.route("**/play/", lambda route: route.abort(), times=1)
    gm.field("In secret").tap()
    gm.press("Smarts")
    expect(gm.page.locator(".log .roll .told .pill")).to_have_text(["Secret"])
    assert "ERR_FAILED" in gm.errors[0]
    gm.errors.clear()


def test_an_opened_entry_uses_the_room_under_its_undo_button(screen):
    _, ana = seat(screen)
    ana.visit("Play")
    ana.page.get_by_title("Damage or heal").click()
    ana.page.locator("#damage").click()
    entry = ana.page.locator("#log > li", has=ana.page.get_by_role("button", name="Undo"))
    entry.locator("summary").click()
    whole, opened = (each.bounding_box() for each in (entry, entry.locator("footer")))
    assert whole["x"] + whole["width"] == pytest.approx(opened["x"] + opened["width"], abs=1)
    assert faults(ana) == []
