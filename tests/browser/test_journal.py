import io

from PIL import Image
from playwright.sync_api import expect

from tests.browser.screens import LAPTOP


def test_a_handout_reaches_a_phone_on_a_slow_link(screen, phone):
    gm, plan = screen(LAPTOP), io.BytesIO()
    Image.new("RGB", (2400, 1600), "tan").save(plan, "PNG")
    phone.join(gm.found("Basic RPG System"), "Ana").slow_down(700)
    gm.visit("Journal")
    gm.field("Title of a new page").fill("The crypt")
    gm.press("Add a page", leaves=True)
    gm.field("Picture").set_input_files(
        {"name": "plan.png", "mimeType": "image/png", "buffer": plan.getvalue()}
    )
    gm.sees("Open the picture")
    gm.field("Text").fill("Mind the third step.\n\nIt is loose.")
    gm.press("Show to the players")
    gm.sees("The players can read this")

    phone.sees("A handout: The crypt", "#dock")
    phone.follow("Journal", "#dock")
    phone.follow("The crypt", ".leaves")
    phone.sees("Mind the third step.")
    expect(phone.page.locator(".plate img")).to_have_js_property("naturalWidth", 1470)
    gm.type("Text", "Mind the fourth step.")
    phone.sees("Mind the fourth step.")
