"""The one operation by which things and money move. A trade has one for each side."""

from collections.abc import Mapping
from secrets import token_hex
from typing import Self, TypeVar

from rules.core.belongings import HasBelongings
from rules.core.money import Balance, Currency, Money
from rules.core.refusal import Refusal
from rules.core.things import AnyThing, Received, Thing
from sheets.models.campaigns import Campaign
from sheets.models.log import Operation, Reach
from sheets.models.sheets import Sheet

PARTY = "party"  # stands for the stash and its purse, where a sheet's id would

H = TypeVar("H", bound=HasBelongings)


class PackChange(Operation):
    kind = "pack_change"

    holder: str
    money: Balance = 0
    thing: AnyThing | None = None
    arrives: bool = False  # the thing; otherwise it leaves
    approved: bool = False  # the thing, for this holder
    debt: Money = 0  # that the holder was in before, and may go back into

    @classmethod
    def gain(
        cls, holder: str, held: HasBelongings, thing: Thing | None = None, money: int = 0
    ) -> Self:
        """Of what the GM hands out, which is approved by that."""
        if thing:
            held.check_room(thing)
        return cls.build(
            holder=holder,
            money=money,
            thing=thing and thing.handed_over().edit(id=token_hex(4)),
            arrives=True,
            approved=True,
            debt=held.debt,
        )

    def as_reward(self, name: str, currency: Currency) -> Received:
        lot = self.thing.lot if self.thing else None
        return Received(name=name, lot=lot, money=self.money, currency=currency)

    def inverse(self) -> Self:
        return self.edit(money=-self.money, arrives=not self.arrives)

    def renamed(self, ids: Mapping[str, str]) -> Self:
        return self.edit(holder=ids.get(self.holder, self.holder))

    def apply(self, reach: Reach) -> None:
        if self.holder == PARTY and reach.campaign:
            self._change_stash(reach.campaign)
        else:
            self._change_sheet(reach.sheet(self.holder), reach.author)

    def _change_stash(self, campaign: Campaign) -> None:
        stash = campaign.stash
        if self.thing and self.arrives and self.approved:
            after = stash.with_approved(self.thing)
        else:
            after = self._moved(stash)
        campaign.set_stash(self._paid(stash, after, campaign.currency))

    def _change_sheet(self, sheet: Sheet, author: str) -> None:
        before = sheet.document
        sheet.trade(self._paid(before, self._moved(before), before.currency), author)
        if self.approved:
            for key in sheet.petitions.keys() - before.entries.keys():
                _approve(sheet, key)

    def _moved(self, before: H) -> H:
        if self.thing is None:
            return before
        return before.with_thing(self.thing) if self.arrives else before.without_thing(self.thing)

    def _paid(self, before: H, after: H, currency: Currency) -> H:
        balance = before.balance + self.money
        if self.money < 0 and balance < -self.debt:
            has, needs = currency.words(before.balance), currency.words(-self.money)
            raise Refusal(f"{before.title} has {has}, and that takes {needs}.")
        return after.with_balance(balance)


def _approve(sheet: Sheet, key: str) -> None:
    """Unless the GM has decided on it before, so that a redo cannot overturn a withdrawal."""
    petition, earlier = sheet.petitions[key], sheet.approvals.decisions.get(key)
    if earlier is None or earlier.content != petition.content:
        sheet.approve([petition])
