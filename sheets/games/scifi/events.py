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
