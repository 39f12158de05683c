"""From the home page to the first fight, and a forecast that keeps up."""

import io
import re

import pypdfium2
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.screens import LAPTOP
from tests.codes import scan
from tests.examples import billy

WINS = re.compile(r"\d+% the party wins")


def test_a_one_shot_is_printed_a_newcomer_takes_a_character_and_the_first_fight_begins(screen):
    gm, phone = screen(LAPTOP), screen(has_touch=True, is_mobile=True).slow_down(150)
    gm.go("/").follow("Get a one-shot")
    gm.choose("Players, besides you", "2")
    gm.press("Horror", leaves=True)
    expect(gm.page.locator("#encounters .verdict b")).to_have_count(3)
    chances = [int(each.strip("<>%")) for each in gm.page.locator(".verdict b").all_inner_texts()]
    assert chances[0] > chances[1] > chances[2] > 55

    pdf = gm.download("Print it all")
    pages = [page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages]
    assert "what is really going on" in pages[0] and f"wins {chances[2]}%" in " ".join(pages)
    sheets = [number for number, page in enumerate(pages) if "SCANTOTAKE" in page.replace(" ", "")]
    assert len(sheets) == 2
    code = scan(pypdfium2.PdfDocument(pdf)[sheets[0]].render(scale=200 / 72).to_pil())

    phone.go(code).type("Your name", "Ana")
    phone.press("Play as", leaves=True)
    phone.sees("is yours to keep", "body")
    phone.visit("Play")
    expect(gm.page.locator("#ready-made > .member")).to_have_count(1)
    gm.confirm("Start", "#encounters", leaves=True)  # with a character still untaken
    gm.sees(WINS, "#from-here")
    phone.sees("The kitchen garden")
    expect(phone.page.locator("#roll .attacks button").first).to_be_enabled()
    phone.press("Unarmed", "#roll")
    gm.sees(re.compile(r"Carrion crow \d"), "#chronicle")
    assert not phone.page.locator("[data-forecast]").count()


def test_the_forecast_follows_taps_on_a_slow_phone_and_holds_none_of_them_up(screen, phone):
    screen().join(phone.found("Basic RPG System"), "Ana", billy())
    phone.slow_down(150).visit("Prep")
    phone.type("Name of a new encounter", "The churchyard")
    phone.press("Prepare it", leaves=True)
    phone.type("Search the bestiary", "zombie")
    phone.press("Zombie", "#picks")
    phone.sees(re.compile(r"99% the party wins"), "#forecast")

    held = []
    phone.page.route("**/forecast/", lambda route: held.append(route))
    phone.tap_again_and_again(phone.page.get_by_role("button", name="One more"), 3, 120)
    expect(phone.field("How many")).to_have_value("4")
    assert len(held) == 1
    held[0].continue_()
    phone.page.unroute("**/forecast/")
    phone.sees("Deadly", "#forecast")

    phone.press("Easy", "#numbers")
    expect(phone.field("How many")).to_have_value("1")
    phone.sees("Easy", "#forecast")


def test_an_invitation_has_its_button_on_the_first_screen_and_enter_joins(screen, phone):
    gm = screen(LAPTOP).go("/one-shot/")
    gm.choose("Players, besides you", "1")
    gm.press("Basic Sci-Fi", leaves=True)
    gm.visit("People")
    phone.go(gm.page.locator("#invitation").input_value())
    button = phone.page.get_by_role("button", name="Join the table").bounding_box()
    assert button["y"] + button["height"] <= phone.page.locator(".tabs").bounding_box()["y"]
    phone.field("Your name").fill("Ana")
    with phone.page.expect_event("load"):
        phone.field("Your name").press("Enter")
    phone.sees("Take a ready-made character")
