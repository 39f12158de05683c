"""Where an engine would draw things its own way."""

import io

from PIL import Image

from tests.browser.screens import PHONE


def colour_of(me, kind, label):
    """Just above the text, in the middle."""
    box = me.ask("find(...arguments).getBoundingClientRect().toJSON()", kind, label, "main")
    picture = Image.open(io.BytesIO(me.browser.screenshot()))
    return picture.getpixel((box["x"] + box["width"] / 2, box["y"] + 5))


def test_a_menu_has_the_colour_of_the_other_fields(served, screen):
    me = screen(PHONE)
    me.go(f"{served.url}/campaigns/")
    assert colour_of(me, "select", "Game and look") == colour_of(me, "input", "Your name")


def test_a_long_choice_in_a_menu_does_not_widen_the_page(served, screen):
    gm, name = screen(PHONE), "Anastasia Wilhelmina Featherstonehaugh"
    screen(PHONE).join(gm.found(served), name)
    gm.visit("Log")
    gm.choose("To", f"{name} alone")
    assert gm.ask("document.documentElement.scrollWidth") == PHONE["width"]
