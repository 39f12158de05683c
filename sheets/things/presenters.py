"""What the templates of things and money lay out."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from rules.core.approval import Status
from rules.core.checks import Offer
from rules.core.direction import dotted
from rules.core.haggling import Deal
from rules.core.money import Currency
from rules.core.shop import Ware
from rules.core.things import Thing
from rules.core.weapons import BaseWeapon
from sheets.access import Access
from sheets.art.icons import item_icon, weapon_icon
from sheets.models import Category, LogEntry, PackChange
from sheets.things import deals
from sheets.things.holders import Holder, Pack, Party

FIRST_PLACES = ("Worn", "Carried")


def icon(thing: Thing, look: str) -> str:
    if isinstance(thing, BaseWeapon):
        return weapon_icon(thing.name, thing.counts_as, look)
    return item_icon(thing.name, bool(getattr(thing, "counts_as", "")), bool(thing.counted_in))


def per_unit(thing: Thing, price: str) -> str:
    return f"{price} a {thing.counted_in}" if thing.counted_in else price


class ThingRow(NamedTuple):
    thing: Thing
    key: str  # among all that a page can open
    icon: str
    status: Status | None
    can_wear: bool
    taker: Pack | None  # who gets it at one tap, if it is in the stash and there is no choice

    @property
    def is_stack(self) -> bool:
        return self.thing.amount > 1 or bool(self.thing.counted_in)


@dataclass
class WareRow:
    thing: Thing
    key: str
    icon: str
    price: str
    is_dear: bool  # more than the purse holds
    has_range: bool

    @property
    def detail(self) -> str:
        return dotted(self.price, self.thing.gist)

    @property
    def stamp(self) -> object:
        return self.key, self.thing.name, self.icon, self.detail, self.is_dear


class DealRow(NamedTuple):
    pack: Pack
    deal: Deal
    icon: str

    @property
    def terms(self) -> str:
        deal, words = self.deal, self.pack.currency.words
        if deal.price is not None:
            usually = deal.usual not in (None, deal.price)
            return words(deal.price) + (f", not {words(deal.usual or 0)}" if usually else "")
        return "No better price" if deal.fell_through else "Waiting for the GM’s price"


@dataclass
class Holdings:
    """One holder's, as someone sees them."""

    holder: Holder
    reader: Access
    look: str
    at_hand: Pack | None = None  # whose page this is

    @property
    def is_stash(self) -> bool:
        return isinstance(self.holder, Party)

    @property
    def balance(self) -> str:
        return self.holder.currency.words(self.holder.held.balance)

    @property
    def to_spend(self) -> str:
        return self.holder.currency.words(self.holder.payer.held.balance)

    @cached_property
    def rows(self) -> list[ThingRow]:
        holder = self.holder
        statuses = holder.sheet.statuses if isinstance(holder, Pack) else {}
        return [
            ThingRow(
                thing,
                f"{holder.key}-{thing.id}",
                icon(thing, self.look),
                None if (status := statuses.get(thing.id)) == "approved" else status,
                holder.held.can_wear(thing),
                self._taker(thing),
            )
            for thing in holder.held.things()
        ]

    def _taker(self, thing: Thing) -> Pack | None:
        if not self.is_stash:
            return None
        able = [pack for pack in self._takers if pack.accepts(thing)]
        return able[0] if len(able) == 1 else None

    @cached_property
    def _takers(self) -> list[Pack]:
        if self.at_hand:
            return [self.at_hand]
        if self.reader.is_gm:
            return []
        return [pack for pack in self.party if pack.is_theirs and not pack.sheet.document.gone]

    @property
    def places(self) -> dict[str, list[ThingRow]]:
        places: dict[str, list[ThingRow]] = {place: [] for place in FIRST_PLACES}
        for row in self.rows:
            places.setdefault(row.thing.kept, []).append(row)
        return {place: rows for place, rows in places.items() if rows}

    @cached_property
    def others(self) -> list[Pack]:
        return [Pack(each) for key, each in self.reader.sheets.items() if key != self.holder.key]

    @property
    def party(self) -> list[Pack]:
        return [pack for pack in self.others if not pack.sheet.is_npc]

    def recipients(self, thing: Thing | None = None) -> tuple[list[Pack], list[Pack]]:
        """Those of the party who could have a thing, or else money, and then the NPCs."""
        able = [p for p in self.others if (p.accepts(thing) if thing else p.payer is p)]
        able.sort(key=lambda pack: not pack.access.is_owner)
        return [p for p in able if not p.sheet.is_npc], [p for p in able if p.sheet.is_npc]

    @cached_property
    def haggling(self) -> Offer | None:
        return deals.haggling_offer(self.holder) if isinstance(self.holder, Pack) else None

    def resale(self, thing: Thing) -> str:
        if thing.fetches is None:
            can_name = self.reader.can_make_money
            return f"It has no price until {'you name' if can_name else 'the GM names'} one."
        all_of_it = " for all of it" if thing.amount != 1 else ""
        return (
            f"It sells for half its worth: {self.holder.currency.words(thing.fetches)}{all_of_it}."
        )

    @property
    def shelves(self) -> dict[str, list[WareRow]]:
        shelves: dict[str, list[WareRow]] = {}
        currency, balance = self.holder.currency, self.holder.payer.held.balance
        for ware in self.holder.shop.for_sale:
            shelves.setdefault(ware.heading, []).append(self._ware(ware, currency, balance))
        return shelves

    def purchase_fields(self, ware: WareRow) -> list[str]:
        """Those of `Buy` in which the reader has a choice."""
        names = ["amount"] if ware.thing.measure else []
        return [*names, "price"] if ware.has_range or self.reader.can_make_money else names

    def _ware(self, ware: Ware, currency: Currency, balance: int) -> WareRow:
        thing = ware.thing
        least, most = thing.prices or (0, 0)
        price = per_unit(thing, currency.words(least)) if most else "Free"
        price += f", up to {currency.words(most)}" if least < most else ""
        is_dear = least > max(0, balance)
        return WareRow(thing, ware.key, icon(thing, self.look), price, is_dear, least < most)


def deal_rows(packs: Iterable[Pack], look: str) -> list[DealRow]:
    with_deals = (pack for pack in packs if pack.sheet.deals_data)
    return [DealRow(p, d, icon(d.thing, look)) for p in with_deals for d in p.sheet.deals.deals]


def ledger_entries(reader: Access, about: Pack | None = None) -> QuerySet[LogEntry]:
    """The trades and rewards of one sheet, or of the whole table."""
    entries = reader.log().filter(category__in=[Category.TRADE, Category.AWARD])
    # Searched as text, which both databases can do. Each operation names its kind and its holder.
    wanted = about.key if about else PackChange.kind
    return entries.filter(data__has_key="operations", data__icontains=f'"{wanted}"')


def paid(entry: LogEntry, holder: Holder) -> str:
    """What an entry added to a purse, if anything."""
    changes = (each for each in entry.happening.operations if isinstance(each, PackChange))
    amount = sum(change.money for change in changes if change.holder == holder.key)
    return f"{'+' * (amount > 0)}{holder.currency.words(amount)}" if amount else ""
