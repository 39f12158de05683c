"""A campaign's journal and prepared encounters, as paper shows them."""

import base64
from collections.abc import Sequence
from typing import NamedTuple

from sheets.printing.blocks import StatBlock

PICTURE = 3000  # the characters that a picture counts as
LONG_NOTE = 4200


class PaperNote(NamedTuple):
    title: str
    text: str
    label: str  # whom it is for
    jpeg: bytes = b""

    @property
    def picture(self) -> str:
        return "data:image/jpeg;base64," + base64.b64encode(self.jpeg).decode() if self.jpeg else ""

    @property
    def length(self) -> int:
        return len(self.text) + 100 * self.text.count("\n") + PICTURE * bool(self.jpeg)

    @property
    def is_long(self) -> bool:
        """It may break across pages."""
        return self.length > LONG_NOTE


class PaperEncounter(NamedTuple):
    name: str
    scene: str
    notes: str
    loot: str
    outlook: str  # its forecast in a sentence, if it has one
    blocks: Sequence[StatBlock]


class Prep(NamedTuple):
    journal: Sequence[PaperNote] = ()
    encounters: Sequence[PaperEncounter] = ()
