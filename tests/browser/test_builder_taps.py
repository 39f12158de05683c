"""In the builder, a double tap acts once, and the portrait's sliders crop it."""

import io
import time

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.examples import billy, spacer, surprise

GAPS = (120, 250, 380)
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
# A new sheet's page becomes one large button, so that a stray tap cannot miss by luck.
TRIPWIRE = """if (location.pathname.startsWith('/sheets/')) addEventListener('DOMContentLoaded', () => {
    const wire = document.body.appendChild(document.createElement('button'));
    wire.style.cssText = 'position: fixed; inset: 0; width: 100%; z-index: 99';
    wire.addEventListener('click', () => sessionStorage.setItem('tripped', location.href));
})"""
CORNERS = """image => {
    const pen = new OffscreenCanvas(10, 10).getContext('2d');
    pen.drawImage(image, 0, 0, 10, 10);
    return [1, 8].map(at => [...pen.getImageData(at, at, 1, 1).data.slice(0, 3)]);
}"""


def button(who, name):
    return who.page.locator("main").get_by_role("button", name=name).first


def posts(who):
    """A list that fills as they are sent. The sheet would not show one that changed nothing."""
    sent = []
    who.page.on("request", lambda request: request.method == "POST" and sent.append(request))
    return sent


def double_tap_and_leave(who, locator, apart):
    """A touch between two pages is lost, so if the next page is on its way, the second waits for it.

    It keeps its date, as in `tap_again_and_again`.
    """
    locator.evaluate("element => element.scrollIntoView({block: 'center'})")
    box = locator.bounding_box()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    asked, first = [], time.time()
    who.page.on("request", lambda request: asked.append(request))

    def touch(moment):
        for kind, points in (("touchStart", [spot]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": moment}
            who.tools.send("Input.dispatchTouchEvent", event)

    touch(first)
    who.page.wait_for_timeout(max(0, apart - (time.time() - first) * 1000))
    if any(request.is_navigation_request() for request in asked):
        who.page.wait_for_url("**/sheets/**")
    touch(first + apart / 1000)
    who.page.wait_for_url("**/sheets/**")
    who.page.wait_for_timeout(100)  # for the touch to become a click
    who.settle()


def stored_revision(who):
    who.page.reload()
    return int(who.page.get_by_text("Saved as revision").inner_text().split()[-1])


@pytest.mark.parametrize("name", ["Medium", "Surprise me"], ids=["concept", "surprise"])
def test_a_double_tap_makes_one_sheet_and_hits_nothing_on_its_page(phone, delay, name):
    phone.page.add_init_script(TRIPWIRE)
    sent = posts(phone)
    for gap in GAPS:
        phone.go("/new/horror/").slow_down(delay)
        double_tap_and_leave(phone, button(phone, name), gap)
        phone.sees("Saved as revision 1")
        assert phone.page.evaluate("sessionStorage.getItem('tripped')") is None
    assert len(sent) == len(GAPS)
    expect(phone.go("/sheets/").page.locator("[value^=archive_sheet]")).to_have_count(len(GAPS))


def test_a_double_tap_rolls_the_rest_again_once(phone, delay):
    phone.import_sheet(surprise("fantasy", 6))
    phone.follow("Roll parts again")
    sent = posts(phone.slow_down(delay))
    for gap in GAPS:
        phone.tap_again_and_again(button(phone, "Roll the rest again"), 2, gap)
        expect(phone.page.locator(".keeps :checked")).to_have_count(0)
    assert len(sent) == len(GAPS)
    assert stored_revision(phone) == 1 + len(GAPS)


def test_a_double_tap_lets_the_dice_choose_once(phone, delay):
    phone.import_sheet(billy(skills=[], weapons=[]))
    sent = posts(phone)
    for step, gap in zip(("Skills", "Powers", "Weaknesses"), GAPS, strict=True):
        phone.step(step)
        address = phone.slow_down(delay).page.url
        phone.tap_again_and_again(button(phone, "Choose for me"), 2, gap)
        expect(button(phone, "Choose for me")).to_have_count(0)
        assert phone.page.url == address
    assert len(sent) == len(GAPS)
    assert stored_revision(phone) == 1 + len(GAPS)


def test_a_double_tap_chooses_one_emblem(phone, delay):
    phone.import_sheet(billy())
    phone.step("Face")
    sent = posts(phone.slow_down(delay))
    for place, gap in enumerate(GAPS, start=5):
        name = phone.page.locator("#gallery button").nth(place).get_attribute("id")
        phone.tap_again_and_again(phone.page.locator(f"#{name}"), 2, gap)
        expect(phone.page.locator("#gallery [aria-pressed=true]")).to_have_id(name)
    assert len(sent) == len(GAPS)
    assert stored_revision(phone) == 1 + len(GAPS)


@pytest.mark.parametrize("choice", ["Roll 1d8", "Raise it by 1", "Learn it"])
def test_a_double_tap_spends_one_level_on_hit_points_or_a_skill(phone, delay, choice):
    phone.import_sheet(spacer(adventures=28, skills=[{"name": "Pilot"}]))
    phone.step("Level")
    sent = posts(phone.slow_down(delay))
    for gap, skill in zip(GAPS, ("Climb", "Computers", "Medicine"), strict=True):
        if choice == "Learn it":
            phone.type("Skill", skill, "#learn_skill")
        phone.tap_again_and_again(button(phone, choice), 2, gap)
    assert len(sent) == len(GAPS)
    assert stored_revision(phone) == 1 + len(GAPS)


def quartered():
    """Red and green, over blue and white."""
    image = Image.new("RGB", (2, 2))
    image.putdata([RED, GREEN, BLUE, WHITE])
    image.resize((400, 400), Image.Resampling.NEAREST).save(buffer := io.BytesIO(), "PNG")
    return {"name": "face.png", "mimeType": "image/png", "buffer": buffer.getvalue()}


def corners(who):
    """The colours at the top left and bottom right of the portrait on screen."""
    image = who.page.locator(".sitting img")
    image.evaluate("image => image.decode()")
    return [tuple(255 * (part > 127) for part in colour) for colour in image.evaluate(CORNERS)]


def test_the_sliders_crop_the_portrait_and_are_saved(phone):
    phone.import_sheet(billy())
    phone.step("Face")
    phone.field("Portrait").set_input_files(quartered())
    phone.settle()
    assert corners(phone) == [RED, WHITE]
    sliders = {
        "Zoom": ("300", [RED, GREEN]),
        "Left to right": ("100", [GREEN, GREEN]),
        "Top to bottom": ("100", [WHITE, WHITE]),
    }
    for label, (_, shown) in sliders.items():
        slider = phone.field(label)
        size = slider.bounding_box()
        slider.tap(position={"x": size["width"] - 2, "y": size["height"] / 2})
        phone.settle()
        assert corners(phone) == shown
    phone.page.reload()
    for label, (most, _) in sliders.items():
        expect(phone.field(label)).to_have_value(most)
    assert corners(phone) == [WHITE, WHITE]
