"""What a sheet shows, in the one shape that the screen, paper and Markdown all lay out."""

from collections.abc import Callable
from typing import Any

from rules.document import Document
from rules.memo import remembered
from sheets.outline import basic, scifi
from sheets.outline.parts import Outline

OUTLINES: dict[tuple[str, str], Callable[[Any], Outline]] = {
    ("basic", "character"): basic.character,
    ("scifi", "character"): scifi.character,
    ("scifi", "vehicle"): scifi.vehicle,
}


@remembered
def outline(document: Document) -> Outline:
    return OUTLINES[document.game, document.kind](document)
