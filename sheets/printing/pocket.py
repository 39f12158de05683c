"""A sheet for a phone that has no network: a page with no script, and its rules summary."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache

from markupsafe import Markup

from sheets import paths
from sheets.art.paths import path
from sheets.looks import palette
from sheets.outline import Section, reference
from sheets.printing import files
from sheets.printing.ink import Ink, data_url
from sheets.printing.printable import Printable
from sheets.printing.sheet import PlayedSheet
from sheets.printing.templates import environment

SITE_STYLES = ("looks", "themes", "base", "controls", "messages", "faces")
STYLESHEETS = (*SITE_STYLES, "book", "sheet", "sheet-screen", "pocket")
BODY_FACE = "Fira Sans"
FONT_FACE = re.compile(r'@font-face {\s*font-family: "?([^";]+).*?url\("\.\./(.+?)"\).*?}', re.S)
ART = Markup('<svg class="art in-{}" viewBox="0 0 512 512" aria-hidden="true"><path d="{}"/></svg>')


@dataclass(frozen=True)
class PocketInk(Ink):
    """Its pictures are in the page, as on paper, but follow light and dark."""

    def colour(self, tone: str) -> str:
        return f"var(--{tone})"

    def art(self, name: str, tone: str = "trim") -> Markup:
        return ART.format(tone, path(name))


class PocketSheet(PlayedSheet):
    def anchor(self, section: Section) -> str:
        return f"{section.field}-list"


def as_file(printable: Printable) -> str:
    """It needs nothing else, and holds the sheet's own file for Import."""
    styles = _inlined_styles(printable.document.look)
    return _render(printable, static=None, styles=styles, data=files.as_data(printable))


def as_page(printable: Printable, static: Callable[[str], str], others: str) -> str:
    """For a browser to keep. It is fetched after each change, so it shares the site's styles.

    `others` is the address of the user's other sheets.
    """
    return _render(printable, static=static, stylesheets=STYLESHEETS, others=others)


@cache
def fonts(look: str) -> tuple[str, ...]:
    """The static files that its text needs."""
    return tuple(found[2] for found in FONT_FACE.finditer(_styles()) if _is_used(found, look))


def _render(printable: Printable, **context: object) -> str:
    game, look = printable.game, printable.document.look
    table = printable.table if printable.campaign else None
    return environment.get_template("printing/pocket/sheet.html").render(
        context,
        sheet=PocketSheet(printable, look),
        ink=PocketInk(look),
        look=look,
        game=game,
        figures=reference(game.slug),
        table_rules=game.rules_at(table) if table else {},
        saved=datetime.now(UTC),
    )


@cache
def _styles() -> str:
    return "".join(
        (paths.STATIC / "css" / f"{name}.css").read_text("utf-8") for name in STYLESHEETS
    )


def _is_used(font_face: re.Match[str], look: str) -> bool:
    return font_face[1] in (BODY_FACE, palette(look)["typeface"])


@cache
def _inlined_styles(look: str) -> Markup:
    def inlined(font_face: re.Match[str]) -> str:
        if not _is_used(font_face, look):
            return ""
        font = (paths.STATIC / font_face[2]).read_bytes()
        return font_face[0].replace(f"../{font_face[2]}", data_url(font, "font/woff2"))

    return Markup(FONT_FACE.sub(inlined, _styles()))
