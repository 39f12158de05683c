"""Buying, and settling a price that has been talked over."""

from contextlib import suppress

from rules.core.money import Money, asking_price
from rules.core.refusal import Refusal
from rules.core.things import Thing
from sheets.things import deals, holders, services
from sheets.things.forms import Amount, EntryAction, Haggling, TradeAction
from sheets.web.fields import Text
from sheets.web.money import MoneyField


class Purchase(Haggling):
    class Args(TradeAction.Args):
        haggle: bool = False

    args: Args

    amount = Amount()

    def buy(self, thing: Thing, each: int, approved: bool = False) -> str:
        pack, thing = self.pack, thing.portion(self.cleaned_data["amount"] or 1)
        price = asking_price(each, thing.amount)
        if self.args.haggle:
            return self.haggle(deals.draft(pack, thing, price, selling=False, approved=approved))
        return services.buy(self.access, pack, thing, price, approved)


class Buy(Purchase, EntryAction):
    slug = "buy"

    class Args(Purchase.Args, EntryAction.Args):
        pass

    args: Args

    price = MoneyField("Price, each")

    def setup(self) -> None:
        with suppress(Refusal):  # running it will say so
            pack = holders.find_pack(self.access, self.args.sheet)
            thing = pack.shop.find(self.args.entry).thing
            least = str(min(thing.prices or [0]))
            self.fields["amount"] = Amount(thing)
            self.fields["price"] = MoneyField("Price, each", placeholder=least)

    def run(self) -> str:
        ware = self.pack.shop.find(self.args.entry)
        thing, each = ware.priced(self.cleaned_data["price"], self.access.can_make_money)
        return self.buy(thing, each, ware.is_approved)


class BuyOther(Purchase):
    """At the price that the GM has said. It is worth what was paid."""

    slug = "buy_other"

    name = Text("What", required=True)
    price = MoneyField("Price, each", required=True)

    def run(self) -> str:
        each, name = self.cleaned_data["price"], self.cleaned_data["name"]
        if ware := self.pack.shop.listed(name):
            if not ware.thing.prices:
                raise Refusal(f"{ware.thing.name} is not for sale. The GM can give one.", "name")
            return self.buy(*ware.priced(each, self.access.can_make_money), ware.is_approved)
        return self.buy(self.pack.held.plain_thing(name).valued_at(each), each)


class TakeDeal(EntryAction):
    slug = "take_deal"

    class Args(EntryAction.Args):
        price: Money  # as it was shown

    args: Args

    def run(self) -> str:
        return deals.take(self.access, self.pack, self.args.entry, self.args.price)


class LeaveDeal(EntryAction):
    slug = "leave_deal"

    def run(self) -> str:
        return deals.leave(self.access, self.pack, self.args.entry)


class NamePrice(EntryAction):
    slug = "name_price"
    needs = "can_make_money"

    price = MoneyField("Your price", required=True)

    def run(self) -> str:
        return deals.name_price(self.access, self.pack, self.args.entry, self.cleaned_data["price"])


DEAL_ACTIONS = (TakeDeal, LeaveDeal, NamePrice)
