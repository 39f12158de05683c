"""Takes the README's pictures, through the real server."""

import io
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests import chromium
from tests.browser.screens import LAPTOP, Screen
from tests.examples import surprise
from tests.running import ROOT, Site

FOLDER = ROOT / "docs" / "pictures"
SEEDS = {"fantasy": 6, "modern": 2, "horror": 13, "superheroes": 14, "space": 5, "scifi": 4}
GAP = 24
BACKGROUND = "#d9d6d0"


def save(name, pictures, abreast):
    width, height = (side + GAP for side in pictures[0].size)
    rows = len(pictures) // abreast
    whole = Image.new("RGB", (width * abreast + GAP, height * rows + GAP), BACKGROUND)
    for number, picture in enumerate(pictures):
        row, column = divmod(number, abreast)
        whole.paste(picture, (GAP + column * width, GAP + row * height))
    whole.save(FOLDER / f"{name}.webp", quality=85)


def shot(me):
    me.page.wait_for_timeout(700)  # for pictures and fonts: a live page is never idle
    me.page.evaluate("hideToast(); scrollTo(0, 0); document.activeElement.blur()")
    me.page.mouse.move(0, 0)
    return Image.open(io.BytesIO(me.page.screenshot()))


def builder(me):
    me.import_sheet(surprise("horror", SEEDS["horror"]))
    me.step("Powers")
    return [shot(me)]


def phones(light, dark):
    yield shot(light.go("/"))
    yield shot(dark.go("/new/scifi/"))
    light.start("Superheroes", "Inventor").press("Roll all")
    yield shot(light)
    dark.import_sheet(surprise("fantasy", SEEDS["fantasy"]))
    yield shot(dark)


def evening(gm, phone, screen):
    invitation, party = gm.found("Basic RPG System"), []
    gm.visit("Table rules")
    gm.choose("Look", "Horror")
    for name in ("Ana", "Bo", "Cy", "Di", "Ed"):
        party.append(surprise("horror", 20 + len(party), others=party))
        player = phone if name == "Ana" else screen()
        player.join(invitation, name, party[-1]).visit("Play")
    gm.visit("Table")
    gm.press("Start a fight")
    gm.press("The whole party")
    gm.enlist("Creature: Zombie", How_many="7")
    gm.press("Order", "#toolbar")
    gm.type("The party’s dice", "3 5")
    gm.type("The opposition’s dice", "1 4")
    gm.press("Roll the order", "#ordering")
    phone.sees("Zombie 7")
    phone.tap(phone.page.locator(".attacks button").first)
    phone.settle()
    gm.press("Every Zombie")
    if gm.page.locator("#roll-blocks").count():
        gm.press("Block for them")
    gm.press("Next round")
    gm.roll("Rusty sword", roll="2 4")
    gm.tap(gm.page.locator("#circumstances summary"))
    phone.sees("attacks you", "#dock")
    expect(gm.page.locator("#from-here .outdated")).to_have_count(0)
    left, right = shot(gm), shot(phone)
    both = Image.new("RGB", (left.width + GAP + right.width, left.height), BACKGROUND)
    both.paste(left)
    both.paste(right, (left.width + GAP, 0))
    return [both]


def prep(gm):
    gm.go("/").follow("Get a one-shot")
    gm.press("Fantasy", leaves=True)
    gm.go(gm.page.locator("#encounters h3 a").last.get_attribute("href"))
    gm.sees("Even", "#numbers")
    return [shot(gm)]


def paper(me):
    for look, seed in SEEDS.items():
        me.import_sheet(surprise(look, seed, 5 if look == "scifi" else None).edit(player="Ana"))
        yield pypdfium2.PdfDocument(me.download("Download PDF"))[0].render(scale=1.2).to_pil()


with (
    tempfile.TemporaryDirectory() as folder,
    Site(Path(folder) / "data") as site,
    sync_playwright() as playwright,
):
    browser = chromium.launch(playwright)
    shared = {"base_url": site.start().url, "reduced_motion": "reduce", "device_scale_factor": 1.5}

    def screen(viewport, scheme):
        return Screen(browser.new_page(viewport=viewport, color_scheme=scheme, **shared))

    phone = {"width": 360, "height": 720}
    save("builder", builder(screen(LAPTOP, "dark")), 1)
    save("phones", list(phones(screen(phone, "light"), screen(phone, "dark"))), 4)
    ours = screen(LAPTOP, "dark"), screen({"width": 390, "height": 800}, "dark")
    save("table", evening(*ours, lambda: screen(phone, "dark")), 1)
    save("prep", prep(screen(LAPTOP, "light")), 1)
    save("paper", list(paper(screen(LAPTOP, "light"))), 3)
