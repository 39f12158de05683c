import base64
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from rules.core.approval import STATUSES, Status
from rules.core.document import Document
from rules.games import GAMES
from sheets.outline import Outline, outline
from sheets.printing.room import Room, plan

NOT_CLEARED = "Not cleared by a GM"


@dataclass
class Printable:
    """A sheet as one reader may see it."""

    document: Document
    portrait: bytes = b""
    statuses: Mapping[str, Status] | None = None  # none: no GM has a say
    url: str = ""
    imprint: str = ""
    dice: str = ""
    holder: str = ""  # whose it is, in a table pack
    blank: bool = field(default=False, kw_only=True)

    @cached_property
    def outline(self) -> Outline:
        return outline(self.document)

    def room(self, paper: str) -> Room:
        prose = f"{self.document.description}\n{self.document.notes}".strip()
        waiting = {key for key, mark in self.marks.items() if mark != STATUSES["approved"]}
        return plan(self.outline, prose, waiting, paper)

    @property
    def game(self) -> str:
        return GAMES[self.document.game].title

    @cached_property
    def marks(self) -> dict[str, str]:
        """Each entry's standing with the GM, in words."""
        if self.statuses is None:
            return {each.entry.id: NOT_CLEARED for each in self.document.petitions()}
        return {key: STATUSES[status] for key, status in self.statuses.items()}

    @property
    def picture(self) -> str:
        return "data:image/jpeg;base64," + base64.b64encode(self.portrait).decode()
