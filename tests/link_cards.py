"""Draws `static/cards`: for each look, the picture with which a link to the site unfurls."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from sheets import paths
from sheets.art.icons import COVERS
from sheets.art.paths import path
from sheets.looks import GAME_OF
from tests import chromium

CARD = """<!DOCTYPE html><html data-look="{look}"><meta charset="utf-8">{links}
<style>
  body {{ align-items: center; background: var(--portrait); color: var(--portrait-ink); display: flex;
    gap: 60px; height: 630px; justify-content: center; outline: 14px double; outline-offset: -40px }}
  svg {{ fill: currentColor; flex: none; width: 340px }}
  h1 {{ font-size: 104px }}
  p {{ font-size: 46px; margin-bottom: 28px }}
  .dice {{ font-size: 52px; gap: 18px }}
</style>
<svg viewBox="0 0 512 512"><path d="{emblem}"/></svg>
<div>
  <h1>Rollwright</h1><p>{game}</p>
  <span class="dice"><i class="p5">5</i><i class="p3">3</i></span>
</div>"""

styles = (paths.STATIC / "css" / f"{name}.css" for name in ("looks", "themes", "base", "dice"))
links = "".join(f'<link rel="stylesheet" href="{each.as_uri()}">' for each in styles)

with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    page = chromium.launch(playwright).new_page(viewport={"width": 1200, "height": 630})
    for look, game in GAME_OF.items():
        card = CARD.format(look=look, links=links, emblem=path(COVERS[look]), game=game.title)
        (source := Path(folder, "card.html")).write_text(card, "utf-8")
        page.goto(source.as_uri())
        page.evaluate("document.fonts.ready")
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB").quantize(32)
        picture.save(paths.STATIC / "cards" / f"{look}.png", optimize=True)
