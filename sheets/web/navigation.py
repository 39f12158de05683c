"""The tabs of a sheet and of a campaign.

A wide screen shows them in a row. A phone has a few in a bottom bar, and the rest under More.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from sheets.access import CampaignAccess, SheetAccess


class Tab(NamedTuple):
    page: str  # the name of its address
    label: str
    icon: str


PLAY = Tab("play", "Play", "dices")
SHEET = Tab("sheet", "Sheet", "scroll-text")
BUILD = Tab("build", "Build", "pencil")
PACK = Tab("pack", "Pack", "backpack")
PRINT = Tab("print", "Print", "printer")
DUEL = Tab("duel", "Duel", "scale")
HISTORY = Tab("history", "History", "history")

TABLE = Tab("fight", "Table", "swords")
PARTY = Tab("party", "Party", "users")
INBOX = Tab("inbox", "Inbox", "inbox")
PREP = Tab("prep", "Prep", "hammer")
JOURNAL = Tab("journal", "Journal", "book-open")
STASH = Tab("stash", "Stash", "coins")
LOG = Tab("log", "Log", "message-square")
ADVENTURE = Tab("adventures", "Adventure", "flag")
TABLE_RULES = Tab("table-rules", "Table rules", "scale")
PEOPLE = Tab("people", "People", "user-plus")
TABLE_PRINT = Tab("table-print", "Print", "printer")


@dataclass
class Tabs:
    keys: Mapping[Tab, str]  # of the sheet or campaign that each leads to, in order
    in_row: Collection[Tab]
    in_bar: Collection[Tab]
    waiting: Mapping[Tab, int]

    @property
    def shown(self) -> list[Tab]:
        return [tab for tab in self.keys if tab in self.in_row or tab in self.in_bar]

    @property
    def more(self) -> list[Tab]:
        return [tab for tab in self.keys if tab not in self.in_bar]

    @property
    def waiting_under_more(self) -> int:
        return sum(self.waiting.get(tab, 0) for tab in self.more)

    def is_under_more(self, label: str) -> bool:
        return any(tab.label == label for tab in self.more)

    def width_of(self, tab: Tab) -> str:
        """The class that keeps it to one kind of screen, if any."""
        if tab not in self.in_bar:
            return "wide-only"
        return "" if tab in self.in_row else "narrow-only"


def campaign_tabs(me: CampaignAccess) -> Tabs:
    tabs = TABLE, PARTY, INBOX, PREP, JOURNAL, STASH, LOG, ADVENTURE, TABLE_RULES, PEOPLE
    keys = {tab: me.campaign.pk for tab in (*tabs, TABLE_PRINT) if me.is_gm or tab != PREP}
    waiting = {INBOX: me.waiting, STASH: me.claims}
    if me.is_gm or not me.characters:
        return Tabs(keys, keys, (TABLE, PARTY, INBOX, PREP if me.is_gm else LOG), waiting)
    own = dict.fromkeys((PLAY, SHEET, PACK), me.characters[0].key)
    return Tabs(own | keys, (PLAY, *keys), (*own, PARTY, LOG), waiting)


def sheet_tabs(me: SheetAccess) -> Tabs:
    """At a table, playing comes first. Outside one, the sheet does."""
    is_open = {
        PLAY: me.can_edit and me.sheet.can_play,
        BUILD: me.can_edit_part,
        PACK: me.can_trade,
        HISTORY: me.can_edit,
    }
    first = (PLAY, SHEET, BUILD) if me.seat else (SHEET, BUILD, PLAY)
    own = {tab: me.key for tab in (*first, PACK, PRINT, DUEL, HISTORY) if is_open.get(tab, True)}
    if me.seat is None:
        return Tabs(own, own, (*first, PACK, PRINT), {})
    tabs = TABLE, PARTY, INBOX, PREP, JOURNAL, STASH, LOG, ADVENTURE, PEOPLE
    keys = {tab: me.seat.campaign_id for tab in tabs if me.is_gm or tab != PREP}
    in_bar = PLAY, SHEET, PACK, PARTY, TABLE if me.is_gm else LOG
    return Tabs(own | keys, own, in_bar, {INBOX: me.waiting, STASH: me.claims})
