"""Prices that are being talked over."""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import Field

from rules.core.checks import Checked, Offer
from rules.core.dice import Roller
from rules.core.fields import Id, Model, Points
from rules.core.money import Money, haggled_price
from rules.core.refusal import Refusal
from rules.core.stored import Stored
from rules.core.things import AnyThing, Thing

MOST_DEALS = 20


class Deal(Model):
    """For one lot, which a sheet would buy or sell. It lapses when its adventure ends."""

    id: Id
    thing: AnyThing
    selling: bool = False
    approved: bool = False  # it is from the GM's own list
    usual: Money | None = None  # the price without it, if there is one
    price: Money | None = None  # that is on offer
    roll: Checked | None = None
    adventure: Points = 0

    @property
    def fell_through(self) -> bool:
        """The haggling failed, and the GM has named no price all the same."""
        return self.roll is not None and self.price is None

    def is_about(self, other: "Deal") -> bool:
        return (self.selling, self.thing.name) == (other.selling, other.thing.name)

    def haggled(self, offer: Offer, roller: Roller) -> Self:
        if self.usual is None:
            raise Refusal(f"{self.thing.name} has no price to haggle over. Ask the GM for one.")
        roll = Checked.rolling(offer.check, roller, name=offer.label)
        price = haggled_price(self.usual, self.selling) if roll.success else None
        return self.edit(roll=roll, price=price)


class Deals(Stored):
    deals: Annotated[tuple[Deal, ...], Field(max_length=MOST_DEALS)] = ()

    def standing(self, adventure: int, held: Iterable[Thing]) -> Self:
        """The deals that still hold. An offer lapses when its thing has gone.

        A failure does not, or lending the thing to a friend would earn another try.
        """
        names = {thing.name for thing in held}
        current = (deal for deal in self.deals if deal.adventure == adventure)
        return self.edit(
            deals=[d for d in current if not d.selling or d.fell_through or d.thing.name in names]
        )

    def find(self, key: str) -> Deal:
        for deal in self.deals:
            if deal.id == key:
                return deal
        raise Refusal("That price is no longer on offer.")

    def opened(self, deal: Deal) -> Self:
        """There is one try at each thing."""
        if earlier := next(filter(deal.is_about, self.deals), None):
            name = deal.thing.name
            raise Refusal(
                f"Haggling over {name} has failed once. The GM can allow another try."
                if earlier.fell_through
                else f"A price for {name} is under way already. Take it or leave it first."
            )
        if len(self.deals) >= MOST_DEALS:
            raise Refusal(f"{MOST_DEALS} prices are under way, the most allowed. Close one first.")
        return self.edit(deals=(*self.deals, deal))

    def replace(self, deal: Deal) -> Self:
        return self.edit(deals=[deal if each.id == deal.id else each for each in self.deals])

    def without(self, key: str) -> Self:
        return self.edit(deals=[deal for deal in self.deals if deal.id != key])
