"""Moving things and money that someone has. `sheet` is a sheet's id, or `party`."""

from contextlib import suppress
from typing import ClassVar, Literal

from django import forms

from rules.core.conditions import MOST_DIFFICULTY
from rules.core.fields import MOST_POINTS
from rules.core.haggling import Deal
from rules.core.money import checked
from rules.core.refusal import Refusal, blaming
from rules.core.shop import Shop
from rules.core.things import Thing
from sheets.access import Access
from sheets.builder import services as builder
from sheets.models import PARTY
from sheets.things import deals, holders, services
from sheets.things.holders import Holder, Pack
from sheets.web import dice
from sheets.web.actions import Action
from sheets.web.fields import DecimalNumber, Number, RealDice, Text
from sheets.web.money import MoneyField
from sheets.web.taps import Arguments, EntryId, Key

EVERYONE = "everyone"  # in place of one who gets


class Amount(DecimalNumber):
    """Of a thing, in its own measure."""

    def __init__(self, thing: Thing | None = None, placeholder: str = "1") -> None:
        unit = f"{thing.counted_in}s" if thing and thing.counted_in else ""
        label = f"How many {unit}".strip()
        super().__init__(label, 0, MOST_POINTS, placeholder=placeholder, unit=unit)

    def validate(self, value: object) -> None:
        if value == 0:
            raise forms.ValidationError("Enter more than 0.")


class TradeAction(Action[Access]):
    needs = "can_trade"
    keyed_by: ClassVar[tuple[str, ...]] = ("sheet",)

    class Args(Arguments):
        sheet: Key

    args: Args

    @property
    def holder(self) -> Holder:
        return holders.own(self.access, self.args.sheet)

    @property
    def pack(self) -> Pack:
        """For what only a sheet can do."""
        return holders.own_pack(self.access, self.args.sheet)


class EntryAction(TradeAction):
    keyed_by = ("sheet", "entry")

    class Args(TradeAction.Args):
        entry: EntryId

    args: Args

    @property
    def closes_editor(self) -> bool:
        """Only a panel of this entry's, so that a tap elsewhere loses no typing."""
        return self.query.get("edit", "").endswith(f"-{self.args.entry}")


class Haggling(TradeAction):
    roll = RealDice("Real dice")
    difficulty = Number("Difficulty", -MOST_DIFFICULTY, MOST_DIFFICULTY, blank=0)

    opened = ""  # the id of the deal that it has led to

    def ask(self, deal: Deal) -> str:
        self.opened = deal.id
        return deals.ask(self.access, self.pack, deal)

    def haggle(self, deal: Deal) -> str:
        self.opened = deal.id
        roller = dice.roller(dice.real_dice(self))
        return deals.haggle(self.access, self.pack, deal, self.cleaned_data["difficulty"], roller)


class ThingAction(EntryAction):
    """On some or all of one thing."""

    amount = Amount()

    def setup(self) -> None:
        with suppress(Refusal):  # running it will say so
            thing = holders.find(self.access, self.args.sheet).held.thing(self.args.entry)
            self.fields["amount"] = Amount(thing, f"All {thing.amount:,}")

    @property
    def thing(self) -> Thing:
        return self.holder.held.thing(self.args.entry).part(self.cleaned_data["amount"])


class Give(ThingAction):
    slug = "give"

    class Args(EntryAction.Args):
        to: Key

    args: Args

    def run(self) -> str:
        to = holders.find(self.access, self.args.to)
        return services.give(self.access, self.holder, to, self.thing)


class Use(EntryAction):
    slug = "use"

    def run(self) -> str:
        return services.use(self.access, self.holder, self.holder.held.thing(self.args.entry))


class Wear(EntryAction):
    """Nothing changes hands, so this is an edit to the sheet and no trade."""

    slug = "wear"

    def run(self) -> str:
        pack = self.pack
        name = pack.held.thing(self.args.entry).name
        builder.save(pack.access, pack.sheet.document.wearing(self.args.entry))
        return f"{pack} puts on {name}."


class PartWith(ThingAction, Haggling):
    slug = "part_with"

    class Args(EntryAction.Args):
        how: Literal["sell", "haggle", "ask", "drop"]

    args: Args

    price = MoneyField("Sell it for")

    def setup(self) -> None:
        super().setup()
        if not self.access.can_make_money:
            del self.fields["price"]

    def run(self) -> str:
        access, holder, thing, how = self.access, self.holder, self.thing, self.args.how
        if how == "drop":
            return services.drop(access, holder, thing)
        price = self.cleaned_data.get("price")
        if price is None and thing.fetches is not None:
            price = checked(thing.fetches)
        if how == "sell":
            if price is None:
                raise Refusal(f"{thing.name} has no price until the GM names one.", "price")
            return services.sell(access, holder, thing, price)
        services.check_saleable(access, holder, thing)
        deal = deals.draft(self.pack, thing, price, selling=True)
        return self.haggle(deal) if how == "haggle" else self.ask(deal)


class Pay(TradeAction):
    """To nobody in particular, it is spent."""

    slug = "pay"
    closes_editor = True

    class Args(TradeAction.Args):
        to: Key | None = None

    args: Args

    amount = MoneyField("How much", least=1, required=True)
    note = Text("What for")

    def setup(self) -> None:
        self.fields["amount"].required = not self.is_shared_out

    @property
    def is_shared_out(self) -> bool:
        """With no amount, all of it is."""
        return (self.args.sheet, self.args.to) == (PARTY, EVERYONE)

    def run(self) -> str:
        access, to = self.access, self.args.to
        money, note = self.cleaned_data["amount"], self.cleaned_data["note"]
        if to is None:
            return services.spend(access, self.holder, money, note)
        if self.is_shared_out:
            return services.share_out(access, self.holder, money or self.holder.held.balance, note)
        return services.give(access, self.holder, holders.find(access, to), None, money, note)


class HandOut(Action[Access]):
    slug = "hand_out"
    needs = "can_make_money"

    class Args(Arguments):
        to: Key

    args: Args

    loot = Text("Loot")
    amount = Amount()
    money = MoneyField("Money")
    worth = MoneyField("Worth, each", "Left blank, a listed thing has its list price.")
    note = Text("What for")

    def run(self) -> str:
        access, values = self.access, self.cleaned_data
        is_for_all = self.args.to == EVERYONE
        to = holders.everyone(access) if is_for_all else [holders.find(access, self.args.to)]
        pile = self._pile(shop := to[0].shop)
        if not (pile or values["money"]):
            raise Refusal("Name some loot, or a sum of money.", "loot")
        said = services.hand_out(access, to, pile, values["money"] or 0, values["note"])
        return f"{said} {shop.caveat(values['loot'])}".strip()

    def _pile(self, shop: Shop) -> list[Thing]:
        values = self.cleaned_data
        with blaming("loot"):
            lines = shop.read(values["loot"])
        if not lines:
            return []
        if lines[1:]:
            raise Refusal("Hand out one kind of thing at a time.", "loot")
        name, count = lines[0]
        if count > 1 and values["amount"] not in (None, count):
            raise Refusal(f"Loot says {count:,}. Give the number in one place.", "amount")
        return shop.pile(name, values["amount"] or count, values["worth"])

    def suggest(self, holder: Holder) -> "HandOut":
        self.fields["loot"].widget = Text("Loot", hints=holder.shop.names).widget
        return self


ACTIONS = (Give, PartWith, Pay, HandOut)
