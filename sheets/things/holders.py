"""Whoever has things and money: a sheet, or the party."""

from dataclasses import dataclass

from rules.core.belongings import HasBelongings
from rules.core.money import Currency
from rules.core.refusal import Refusal
from rules.core.shop import Shop
from rules.core.things import Thing
from sheets.access import Access, SheetAccess
from sheets.models import PARTY, Campaign, PackChange, Sheet, Visibility


class Holder:
    key: str

    def __str__(self) -> str:
        return self.held.title

    @property
    def held(self) -> HasBelongings:
        raise NotImplementedError

    @property
    def currency(self) -> Currency:
        raise NotImplementedError

    @property
    def shop(self) -> Shop:
        raise NotImplementedError

    @property
    def payer(self) -> "Holder":
        """Whose purse its purchases come from, and its sales go to."""
        return self

    @property
    def visibility(self) -> Visibility:
        return Visibility.OPEN

    @property
    def is_theirs(self) -> bool:
        """Whether whoever is asking may take from it."""
        return True

    @property
    def seat_id(self) -> int | None:
        return None

    @property
    def public_name(self) -> str:
        return "" if self.visibility == Visibility.UNSEEN else str(self)

    def accepts(self, thing: Thing) -> bool:
        return self.held.accepts(thing)

    def has_approval(self, thing: Thing) -> bool:
        """Whether the GM's approval of a thing goes with it to whoever takes it."""
        return False

    @property
    def spares(self) -> float:
        """How many things it carries that it could wear instead."""
        held = self.held
        return sum(each.amount for each in held.things() if held.can_wear(each))

    def change(
        self,
        money: int = 0,
        thing: Thing | None = None,
        arrives: bool = False,
        approved: bool = False,
    ) -> PackChange:
        if thing and arrives:
            self.held.check_room(thing)
        elif thing:
            approved = self.has_approval(thing)
        return PackChange.build(
            holder=self.key,
            money=money,
            thing=thing,
            arrives=arrives,
            approved=approved,
            debt=self.held.debt if money > 0 else 0,
        )


@dataclass
class Party(Holder):
    campaign: Campaign

    key = PARTY

    @property
    def held(self) -> HasBelongings:
        return self.campaign.stash

    @property
    def currency(self) -> Currency:
        return self.campaign.currency

    @property
    def shop(self) -> Shop:
        return self.campaign.shop()

    def accepts(self, thing: Thing) -> bool:
        return True

    def has_approval(self, thing: Thing) -> bool:
        return thing.id in self.campaign.stash.approved


class Pack(Holder):
    def __init__(self, access: SheetAccess) -> None:
        self.access, self.key = access, access.sheet.pk

    @property
    def sheet(self) -> Sheet:
        return self.access.sheet

    @property
    def held(self) -> HasBelongings:
        return self.sheet.document

    @property
    def currency(self) -> Currency:
        return self.held.currency

    @property
    def shop(self) -> Shop:
        return self.sheet.shop

    @property
    def payer(self) -> Holder:
        campaign = self.sheet.campaign
        return Party(campaign) if campaign and self.sheet.is_the_partys else self

    @property
    def visibility(self) -> Visibility:
        return self.access.visibility

    @property
    def is_theirs(self) -> bool:
        return self.access.can_trade

    @property
    def seat_id(self) -> int | None:
        return self.sheet.seat_id


def find_pack(access: Access, key: str) -> Pack:
    if key not in access.company:
        raise Refusal("That sheet is no longer at this table.")
    return Pack(access.company[key])


def find(access: Access, key: str) -> Holder:
    """The party, or any sheet that they know of."""
    return Party(access.seat.campaign) if key == PARTY and access.seat else find_pack(access, key)


def own_pack(access: Access, key: str) -> Pack:
    pack = find_pack(access, key)
    pack.access.require("can_trade")
    return pack


def own(access: Access, key: str) -> Holder:
    """One that they may take from."""
    return find(access, key) if key == PARTY else own_pack(access, key)


def everyone(access: Access) -> list[Pack]:
    """The characters who share in pay."""
    packs = [Pack(each) for each in access.survivors]
    if not packs:
        raise Refusal("No player has a character at this table yet.")
    return packs
