"""What the big screen shows. Nobody can scroll it, so each part is cut to what fits."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.text import Truncator

from sheets.access import Onlooker
from sheets.models import Category, Note
from sheets.play import fighter_rows, log_rows
from sheets.play.events import GroupAttacked
from sheets.play.fighter_rows import FighterRow
from sheets.play.fights import FightAccess
from sheets.play.log_rows import LogRow

A_SCREENFUL = 20  # fighters
ROOMY_FIGHTERS, ONE_COLUMN = 6, 10
RESULTS = 4
LOOKED_THROUGH = 30  # entries
HANDOUT_LENGTH = 600  # characters; a third of that beside a picture
LONG_TITLE = 44
LONG_HANDOUT = 260


@dataclass
class Stage:
    onlooker: Onlooker

    @cached_property
    def fight(self) -> FightAccess:
        return FightAccess(self.onlooker)

    @cached_property
    def _everyone(self) -> list[FighterRow]:
        return fighter_rows.rows(self.fight)

    @cached_property
    def fighters(self) -> list[FighterRow]:
        """Of too many, the screenful that has whoever is up."""
        up = next((place for place, row in enumerate(self._everyone) if row.is_up), 0)
        start = up - up % A_SCREENFUL
        return self._everyone[start : start + A_SCREENFUL]

    @property
    def columns(self) -> list[list[FighterRow]]:
        rows = self.fighters
        height = len(rows) if len(rows) <= ONE_COLUMN else -(-len(rows) // 2)
        return [column for column in (rows[:height], rows[height:]) if column]

    @property
    def left_out(self) -> int:
        return len(self._everyone) - len(self.fighters)

    @property
    def density(self) -> str:
        height = len(self.columns[0])
        return "crowded" if self.columns[1:] else "roomy" if height <= ROOMY_FIGHTERS else ""

    @cached_property
    def results(self) -> list[LogRow]:
        """The latest rolls of this adventure, newest first. A group's attack is one."""
        campaign = self.onlooker.campaign
        entries = self.onlooker.log().filter(adventure=campaign.adventure, undone=False)
        rolled = entries.filter(category__in=(Category.ROLL, Category.ATTACK))
        latest = list(rolled.exclude(parent__undone=True).select_related("parent")[:LOOKED_THROUGH])
        latest.sort(key=lambda entry: entry.created, reverse=True)  # a block dates its attack again
        told = (
            entry.parent
            if entry.parent and isinstance(entry.parent.event, GroupAttacked)
            else entry
            for entry in latest
        )
        shown = [entry for entry in dict.fromkeys(told) if not entry.secret]
        return log_rows.rows(shown[:RESULTS], self.onlooker)

    @property
    def is_result_long(self) -> bool:
        return len(self.results[0].title) > LONG_TITLE

    @cached_property
    def handout(self) -> Note | None:
        return Note.objects.visible_to(self.onlooker.seat).filter(on_screen=True).first()

    @cached_property
    def handout_text(self) -> str:
        assert self.handout
        most = HANDOUT_LENGTH // (3 if self.handout.picture else 1)
        return Truncator(" ".join(self.handout.text.split())).chars(most)

    @property
    def is_handout_long(self) -> bool:
        return len(self.handout_text) > LONG_HANDOUT
