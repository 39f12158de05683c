"""Each look on screen, and the frame that every page has on a phone."""

import colorsys
import re
from itertools import combinations

import pytest
from PIL import ImageColor
from playwright.sync_api import expect

from sheets.looks import GAME_OF, LOOKS
from tests.browser.faults import faults
from tests.browser.screens import LAPTOP, PHONE
from tests.examples import billy, hero, power

FONTS = {
    "fantasy": "cinzel",
    "modern": "oswald",
    "horror": "grenze",
    "superheroes": "bangers",
    "space": "exo",
    "scifi": "tektur",
}
COLOUR = "name => getComputedStyle(document.documentElement).getPropertyValue(name)"
FETCHED = """() => [...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')]
    .map(each => [each.name, each.encodedBodySize])"""
NAVIGATION = """() => document.querySelector('.subject').getBoundingClientRect().bottom
    + innerHeight - document.querySelector('.subject .tabs').getBoundingClientRect().top"""
# Text that leaves the box of the sheet's part that holds it.
SPILLS = """() => [...document.querySelectorAll('.sheet :is(.attribute, .vital > div, .track, .entry, .naming, tr)')]
    .filter(part => {
        const range = document.createRange(), box = part.getBoundingClientRect();
        return [...part.querySelectorAll('p, .name')].some(text => {
            range.selectNodeContents(text);
            const { left, right, width } = range.getBoundingClientRect();
            return width && (left < box.left - 1 || right > box.right + 1);
        });
    }).map(part => part.innerText)"""


def hue(me, name):
    red, green, blue = ImageColor.getrgb(me.page.evaluate(COLOUR, name).strip())
    return colorsys.rgb_to_hls(red, green, blue)[0] * 360


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("look", GAME_OF)
def test_every_look_is_accessible_and_keeps_its_signals_apart(screen, look, scheme):
    viewport = PHONE if (scheme == "dark") == (list(GAME_OF).index(look) % 2) else LAPTOP
    me = screen(viewport, color_scheme=scheme, reduced_motion="reduce").go(f"/new/{look}/")
    found = {"new": faults(me)}
    me.press("Surprise me", leaves=True)
    sheet = me.page.url.partition("?")[0]
    for page in ("?surprise=on", "build/attributes/", "build/skills/", "build/face/", "play/"):
        found[page] = faults(me.go(sheet + page)) + me.page.evaluate(SPILLS)
    assert {page: each for page, each in found.items() if each} == {}
    for one, two in combinations((hue(me, name) for name in ("--good", "--bad", "--button")), 2):
        assert 25 < abs(one - two) < 335


@pytest.mark.parametrize("look", GAME_OF)
def test_only_the_look_in_use_fetches_its_font(screen, look):
    owner = screen().start(LOOKS[look], "Surprise me")
    me = screen(storage_state=owner.page.context.storage_state()).go(owner.page.url)
    me.page.evaluate("document.fonts.ready")
    fetched = " ".join(name for name, _ in me.page.evaluate(FETCHED))
    assert set(re.findall(r"fonts/([a-z]+)", fetched)) == {"fira", FONTS[look]}


@pytest.mark.parametrize("page", ["/", "/new/horror/", "build/powers/", "print/"])
def test_a_first_visit_is_within_50_kb_without_fonts_and_pictures(screen, page):
    owner = screen().start("Horror", "Surprise me")
    url = page if page.startswith("/") else owner.page.url.partition("?")[0] + page
    fetched = (
        screen(storage_state=owner.page.context.storage_state()).go(url).page.evaluate(FETCHED)
    )
    sizes = [size for name, size in fetched if not re.search(r"\.(woff2|svg|webp|png)", name)]
    assert 20_000 < sum(sizes) <= 50_000


@pytest.mark.parametrize("viewport", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_long_text_stays_in_its_part_of_the_sheet(screen, viewport):
    long = "Wolfeschlegelsteinhausenbergerdorff" * 3
    me = screen(viewport)
    weapons = [{"name": long, "counts_as": "modern_rifle", "shots": 24}]
    me.import_sheet(
        billy(
            name=long, race=long, xp=1_000_000, powers=[power(long, origin=long)], weapons=weapons
        )
    )
    assert faults(me) + me.page.evaluate(SPILLS) == []


def test_each_text_runs_in_its_own_direction(screen):
    me = screen()
    me.import_sheet(hero("דנה", powers=[power("אש", description="גורם 2d6 נזק.")]))
    lefts = (
        me.page.locator(".sheet")
        .get_by_text("2d6 נזק")
        .evaluate(
            """line => [...line.textContent].map((_, at) => {
            const range = document.createRange();
            range.setStart(line.firstChild, at);
            range.setEnd(line.firstChild, at + 1);
            return range.getBoundingClientRect().left;
        })"""
        )
    )
    drawn = "".join(letter for _, letter in sorted(zip(lefts, "גורם 2d6 נזק.", strict=True)))
    assert drawn == ".קזנ 2d6 םרוג"


@pytest.mark.parametrize("text_size", [16, 32])
def test_a_phones_navigation_takes_130_px_and_stays_on_screen(phone, text_size):
    phone.set_text_size(text_size)
    phone.found("Basic RPG System")
    campaign = phone.page.url.removesuffix("people/")
    phone.start("Horror", "Surprise me")
    sheet = phone.page.url.partition("?")[0]
    for url in (sheet, sheet + "build/powers/", sheet + "play/", campaign, campaign + "fight/"):
        assert phone.go(url).page.evaluate(NAVIGATION) <= 130 and phone.fits(), url
        places = phone.page.locator(".subject .tabs > :visible").all()
        assert len(places) in (5, 6)
        for box in (place.bounding_box() for place in places):
            assert box["x"] >= 0 and box["x"] + box["width"] <= PHONE["width"] + 1


def test_the_menu_closes_at_a_tap_outside_it(phone):
    phone.start("Horror", "Surprise me").tap(phone.page.locator("#menu summary"))
    history = phone.page.get_by_role("link", name="History")
    expect(history).to_be_visible()
    phone.tap(phone.page.locator("h1"))
    expect(history).to_be_hidden()
