"""Back from paper on a slow phone, the room's screen, and connecting Discord."""

import json

from playwright.sync_api import expect

from rules import files
from tests.browser.faults import faults
from tests.browser.screens import LAPTOP, PHONE, Screen
from tests.codes import scan, scan_pdf
from tests.discord.stand_in import ADDRESS, Discord
from tests.examples import billy, picture, power
from tests.running import Site

TELEVISION = {"width": 1920, "height": 1080}
CUT_OFF = """[...document.querySelectorAll('.order li, .latest, .handout > *, .qr')].filter(each => {
    const [own, frame] = [each, each.closest('section')].map(it => it.getBoundingClientRect());
    return own.bottom > Math.min(innerHeight, frame.bottom) + 1 || own.right > frame.right + 1;
}).map(each => each.outerHTML.slice(0, 60))"""


def test_from_the_printed_code_to_the_gms_tap_and_then_from_a_file(screen, phone):
    gm = screen(LAPTOP)
    wren = billy(name="Wren", equipment=[{"name": "Torch", "quantity": 3}])
    phone.join(gm.found("Basic RPG System"), "Ana", wren).follow("Wren")
    phone.go(scan_pdf(phone.download("Download PDF"))).slow_down(700)
    for label, typed in (
        ("Hit points", "99"),
        ("Money", "40"),
        ("Torch", "1"),
        ("New things", "Rope"),
    ):
        phone.field(label).fill(typed)
    phone.press("Update the sheet")
    phone.sees("at most 23")
    assert faults(phone) == []
    phone.field("Hit points").fill("9")
    button = phone.page.get_by_role("button", name="Update the sheet")
    button.evaluate("element => element.scrollIntoView({block: 'center'})")
    box = button.bounding_box()
    with phone.page.expect_event("load"):
        for _ in range(2):
            phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    gm.sees("Wren asks the GM for $40", "#dock")
    gm.follow("Stash", "#dock")
    assert faults(gm) == []
    expect(gm.page.locator(".ledger").get_by_text("comes by Rope")).to_have_count(1)
    gm.press("Hand it out")
    phone.sees("Wren gets $40", "#dock")

    newer = json.loads(phone.page.request.get(f"{phone.page.url}sheet.json").text())
    assert (files.load(newer).current, newer["equipment"][0]["quantity"]) == (9, 1)
    content = json.dumps(newer | {"xp": 900, "race": "Elf", "powers": [power()]}).encode()
    file = {"name": "wren.json", "mimeType": "application/json", "buffer": content}
    phone.go("/sheets/").field("Files").set_input_files(file)
    phone.press("Import", leaves=True)
    assert faults(phone) == []
    phone.tick("Race")
    phone.press("Update the sheet", leaves=True)
    phone.sees("1 request for the GM")
    expect(phone.page.locator(".sheet")).not_to_contain_text("Elf")


def test_the_big_screen_follows_the_table_fits_and_stops_when_it_is_revoked(screen):
    gm, television = (
        screen(LAPTOP),
        screen(TELEVISION, color_scheme="dark", reduced_motion="reduce"),
    )
    invitation = gm.found("Basic RPG System")
    gm.follow("Big screen")
    gm.press("Make a link")
    settings = gm.page.url
    television.go(gm.page.locator("#room-link").input_value())
    gm.tick("Show the invitation")
    television.sees("Scan to join")
    assert scan(television.page.screenshot()) == invitation

    ana = screen().join(invitation, "Ana", billy(name="Wren " + "of the Long Name " * 9))
    gm.visit("Journal")
    gm.field("Title of a new page").fill("The letter")
    gm.press("Add a page", leaves=True)
    gm.type("Text", "Come at once, and bring a lantern. " * 60)
    plan = {"name": "plan.png", "mimeType": "image/png", "buffer": picture()}
    gm.field("Picture").set_input_files(plan)
    gm.sees("Open the picture")
    gm.press("Show")
    gm.visit("Table")
    gm.press("Start a fight")
    gm.press("The whole party")
    for _ in range(2):
        gm.press("Add", "#toolbar")
        gm.field("Who or what").select_option("zombie")
        gm.choose("Players see", "Name only")
        gm.type("How many", "12", "#enlist")
        gm.press("Add new NPCs")
    ana.visit("Play")
    ana.roll("Strength", roll="3 4")
    for words in ("Zombie 19", "And 5 more", "7 is at or under 9", "bring a lantern"):
        television.sees(words)
    assert faults(television) == []
    for size in (TELEVISION, {"width": 1280, "height": 720}, {"width": 1024, "height": 768}):
        television.page.set_viewport_size(size)
        assert television.page.evaluate(CUT_OFF) == []
        assert television.page.locator(".handout img").bounding_box()["height"] > size["height"] / 4

    gm.go(settings).press("Revoke it")
    television.sees("changed this screen’s link")
    assert all("404" in error for error in television.errors)
    television.errors.clear()


def test_a_gm_on_a_slow_phone_connects_discord_and_sees_it_fail_and_recover(browser, tmp_path):
    settings = {"DJANGO_SETTINGS_MODULE": "tests.served_settings"}
    with (
        Discord() as discord,
        Site(tmp_path / "data", STAND_IN_DISCORD=discord.api, **settings) as site,
        browser.new_context(
            base_url=site.start().url, viewport=PHONE, has_touch=True, service_workers="block"
        ) as context,
    ):
        gm = Screen(context.new_page(), touch=True)
        gm.found("Basic RPG System")
        gm.slow_down(150).follow("Discord")
        discord.answers = [400]
        gm.field("Webhook address").fill(ADDRESS)
        gm.press("Connect", leaves=True)
        gm.sees("Discord refused a message")
        expect(gm.page.get_by_text("Failing")).to_be_in_viewport()
        assert faults(gm) == []
        gm.tap_again_and_again(gm.page.get_by_role("button", name="Try again"), 2, 120)
        gm.sees("Working")
        assert discord.lines == ["👋 **Low Marrow will post here.**"] and gm.errors == []
