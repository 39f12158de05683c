"""A campaign's journal and prepared encounters, as paper shows them."""

from collections.abc import Sequence
from typing import NamedTuple

from sheets.printing import blocks
from sheets.printing.blocks import StatBlock
from sheets.printing.ink import data_url

PICTURE = 3000  # the characters that a picture counts as
LINE = 100  # and a line break
LONG = 4200  # characters, from which a note or encounter may break across pages


def _length(text: str) -> int:
    return len(text) + LINE * text.count("\n")


class PaperNote(NamedTuple):
    title: str
    text: str
    label: str  # who may read it
    jpeg: bytes = b""

    @property
    def picture(self) -> str:
        return data_url(self.jpeg, "image/jpeg") if self.jpeg else ""

    @property
    def length(self) -> int:
        return _length(self.text) + PICTURE * bool(self.jpeg)

    @property
    def is_long(self) -> bool:
        return self.length > LONG


class PaperEncounter(NamedTuple):
    name: str
    scene: str
    notes: str
    loot: str
    outlook: str  # its forecast in a sentence, if it has one
    foes: Sequence[StatBlock]

    @property
    def rows(self) -> list[list[StatBlock]]:
        return list(blocks.rows(self.foes))

    @property
    def length(self) -> int:
        return _length(self.scene + self.notes) + sum(each.length for each in self.foes)

    @property
    def is_long(self) -> bool:
        return self.length > LONG


class Prep(NamedTuple):
    journal: Sequence[PaperNote] = ()
    encounters: Sequence[PaperEncounter] = ()
