from typing import Literal

from rules.core.direction import isolated
from sheets.models import Category
from sheets.play.events import SheetEvent


class UsedSkill(SheetEvent):
    kind = "used_skill"
    words = "{sheet} uses {skill} on {target}"

    skill: str
    target: str


class Rested(SheetEvent):
    kind = "rested"
    words = "{sheet} rests"


class CaughtInStorm(SheetEvent):
    kind = "caught_in_storm"
    words = "{sheet} is caught in a storm"


class ShieldsWorn(SheetEvent):
    kind = "shields_worn"
    category = Category.CHANGE
    words = "{sheet} absorbs a hit with its shields"


class ShieldsRestored(ShieldsWorn):
    kind = "shields_restored"
    words = "{sheet} has its shields restored"


class Moved(SheetEvent):
    kind = "moved"
    category = Category.EVENT

    vessel: str = ""  # none: on foot
    post: Literal["", "pilot", "gunner"] = ""

    @property
    def headline(self) -> str:
        sheet, vessel = isolated(self.sheet), isolated(self.vessel)
        if self.post:
            return f"{sheet} is {self.post} aboard {vessel}"
        return f"{sheet} goes aboard {vessel}" if self.vessel else f"{sheet} is on foot"


class Directed(SheetEvent):
    kind = "directed"
    category = Category.EVENT
    words = "{sheet} sends {ally} against {target}"

    ally: str
    target: str
