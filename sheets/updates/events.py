from sheets.models import Category
from sheets.play.events import SheetEvent


class Recounted(SheetEvent):
    """It names no weapon, as the other players may not know of it."""

    kind = "recounted"
    category = Category.CHANGE
    words = "{sheet}’s figures are brought up to date"
