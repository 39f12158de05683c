"""Cards to cut out. One that is too long for a third of the page takes its whole width."""

from typing import NamedTuple

from sheets.printing.printable import MarkedRow, Printable

MOST_CHARACTERS, MOST_LINE_BREAKS = 700, 12
MOST_ENTRIES, LONGEST_TITLE = 12, 40


class EntryCard(NamedTuple):
    """One power or spell."""

    label: str
    row: MarkedRow

    @property
    def is_long(self) -> bool:
        prose = self.row.prose
        return len(prose) > MOST_CHARACTERS or prose.count("\n") > MOST_LINE_BREAKS


class SheetCard(NamedTuple):
    """A whole sheet in brief."""

    printable: Printable

    @property
    def is_long(self) -> bool:
        document = self.printable.document
        return len(document.entries) > MOST_ENTRIES or len(document.title) > LONGEST_TITLE


def entry_cards(printable: Printable) -> list[EntryCard]:
    sections = (section for section in printable.outline.sections if section.cards)
    return [EntryCard(each.title, row) for each in sections for row in printable.rows(each)]
