"""Packs and the stash, by touch."""

from playwright.sync_api import expect

from tests.browser.faults import faults
from tests.browser.screens import LAPTOP
from tests.examples import billy, spacer

SMALL_TARGETS = """[...document.querySelectorAll('main :is(button:not(.unseen), summary, .button)')]
    .filter(each => each.offsetHeight && Math.min(each.offsetHeight, each.offsetWidth) < 44)
    .map(each => each.outerHTML.slice(0, 80))"""


def sit_down(screen, game, *documents, **options):
    """A GM at the stash, and a phone at each character's pack."""
    gm = screen(LAPTOP)
    invitation = gm.found(game)
    stash, phones = gm.page.url.replace("people/", "stash/"), []
    for document in documents:
        phone = screen(has_touch=True, is_mobile=True, **options)
        phone.join(invitation, f"{document.name}’s player", document).go(stash)
        phone.follow("Open", "#packs")
        phones.append(phone)
    return gm.go(stash), *phones


def test_loot_is_taken_used_and_given_once_however_fast_the_taps(screen, delay):
    gm, ana, bo = sit_down(screen, "Basic RPG System", billy(name="Wren"), billy(name="Odo"))
    ana.slow_down(delay)
    for loot in ("Belfry key", "Hand mirror"):
        gm.field("Loot").fill(loot)
        gm.press("The party", "#hand_out")
    for label, typed in (("Loot", "Bag of salt"), ("How many", "5"), ("Money", "40")):
        gm.field(label).fill(typed)
    gm.press("Wren", "#hand_out")
    ana.sees("Bag of salt ×5", "#pack")
    ana.sees("$40", ".purses")

    for name in ("Use: Bag of salt", "Take: Belfry key"):
        ana.tap_again_and_again(ana.page.get_by_role("button", name=name), 2, 120)
    ana.sees("Bag of salt ×4", "#pack")
    ana.sees("Belfry key", "#pack")
    ana.sees("Hand mirror", "#stash")

    ana.press("Give: Bag of salt")
    ana.field("How many", ".panel").fill("3")
    bo.press("Take: Hand mirror")
    ana.sees("Empty", "#stash")
    ana.tap_again_and_again(ana.page.locator(".panel").get_by_role("button", name="Odo"), 2, 120)
    bo.sees("Bag of salt ×3", "#pack")
    expect(ana.page.locator("#pack").get_by_text("Bag of salt", exact=True)).to_be_visible()
    gm.press("Undo: Wren gives Bag of salt ×3 to Odo")
    ana.sees("Bag of salt ×4", "#pack")


def test_a_player_haggles_and_the_gm_names_a_price(screen):
    trader = spacer(starting_credits=100, skills=[{"name": "Bargain"}], armour="vest")
    gm, ana = sit_down(screen, "Basic Sci-Fi", trader, color_scheme="dark")
    ana.unfold("Armour")
    ana.press("Amount or haggling: Combat suit")
    ana.tap(ana.page.locator(".panel summary"))
    ana.field("Real dice", ".panel").fill("4")
    ana.press("Haggle", ".panel")
    expect(ana.page.locator("#deals")).to_be_in_viewport()
    ana.sees("36 credits, not 40 credits", "#deals")
    gm.field("Your price").fill("30")
    gm.press("Name it")
    ana.sees("30 credits, not 40 credits", "#deals")
    assert faults(gm) == []
    ana.press("Buy: Combat suit", "#deals")
    ana.press("Wear: Combat suit")
    ana.sees("50 credits", ".purses")
    for opener in ("Your purse", "Give: Combat suit", "Sell or drop: Bulletproof vest"):
        ana.press(opener)
        expect(ana.page.locator(".panel")).to_be_in_viewport()
        assert faults(ana) == [] and ana.page.evaluate(SMALL_TARGETS) == []


def test_a_pack_works_without_scripts(screen):
    _, ana = sit_down(screen, "Basic RPG System", billy(dollars=20))
    plain = screen(java_script_enabled=False, storage_state=ana.page.context.storage_state())
    page = plain.go(ana.page.url).page
    page.locator("#shop-weapons > summary").click()
    for name in ("Buy: Spear", "Give: Spear", "The party’s stash"):
        with page.expect_navigation():
            page.get_by_role("button", name=name).first.click()
    plain.sees("Spear", "#stash")
    plain.sees("$17", ".purses")
