from rules.core.direction import isolated
from sheets.models import Category
from sheets.play.events import SheetEvent


class Recounted(SheetEvent):
    kind = "recounted"
    category = Category.CHANGE

    counts: tuple[tuple[str, int], ...]  # each one's label, and what it is now

    @property
    def headline(self) -> str:
        counts = ", ".join(f"{isolated(label)} {now:,}" for label, now in self.counts)
        return f"{isolated(self.sheet)}, brought up to date: {counts}"
