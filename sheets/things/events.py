"""What the log says about things and money."""

from rules.core.direction import isolated
from rules.core.money import Currency
from rules.core.things import Lot, goods
from sheets.formatting import listed
from sheets.models import Category, Event
from sheets.play.events import SheetEvent


class Trade(Event):
    category = Category.TRADE
    leads_to = "pack"

    who: str = ""  # empty for someone whom the players have not seen
    to: str = ""
    lot: Lot | None = None
    money: int = 0
    currency: Currency
    note: str = ""

    def __str__(self) -> str:
        said = self.words.format(
            who=isolated(self.who) or "Someone",
            to=isolated(self.to) or "someone",
            lot=self.lot,
            money=self.currency.words(self.money),
            goods=goods(self.lot, self.money, self.currency),
            place="stash" if self.lot else "purse",
        )
        return f"{said} ({isolated(self.note)})" if self.note else said


class Gave(Trade):
    kind = "gave"
    words = "{who} gives {goods} to {to}"


class Stashed(Trade):
    kind = "stashed"
    words = "{who} puts {goods} in the party’s {place}"


class Took(Trade):
    kind = "took"
    words = "{to} takes {goods} from the party’s {place}"


class Used(Trade):
    kind = "used"
    words = "{who} uses {lot}"


class Dropped(Trade):
    kind = "dropped"
    words = "{who} drops {lot}"


class Bought(Trade):
    kind = "bought"
    words = "{who} buys {lot} for {money}"


class Sold(Trade):
    kind = "sold"
    words = "{who} sells {lot} for {money}"


class Spent(Trade):
    kind = "spent"
    words = "{who} spends {money}"


class HandedOut(Trade):
    kind = "handed_out"
    words = "{to} gets {goods}"


class HandedToEach(Trade):
    kind = "handed_to_each"
    words = "Each character gets {goods}"


class SharedOut(Trade):
    kind = "shared_out"
    words = "Each character gets {money} from the party’s purse"


class AskedForPrice(Trade):
    kind = "asked_for_price"
    category = Category.EVENT
    leads_to = "stash"
    words = "{who} asks what {lot} would fetch"


class NamedPrice(Trade):
    kind = "named_price"
    category = Category.EVENT
    words = "{who} can buy {lot} for {money}"


class NamedSalePrice(NamedPrice):
    kind = "named_sale_price"
    words = "{who} can sell {lot} for {money}"


class Haggled(SheetEvent):
    kind = "haggled"
    leads_to = "stash"
    words = "{sheet} haggles over {lot}"

    lot: Lot


class Found(Trade):
    kind = "found"
    words = "{who} comes by {lot}"


class ClaimEvent(Event):
    who: str
    lots: tuple[Lot, ...] = ()
    money: int = 0
    currency: Currency

    def __str__(self) -> str:
        return self.words.format(who=isolated(self.who), goods=self.goods)

    @property
    def goods(self) -> str:
        money = [self.currency.words(self.money)] if self.money else []
        return listed([*money, *map(str, self.lots)])


class Claimed(ClaimEvent):
    kind = "claimed"
    leads_to = "stash"
    words = "{who} asks the GM for {goods}, gained away from the site"


class ClaimDropped(ClaimEvent):
    kind = "claim_dropped"
    words = "{who} does not get {goods}"
