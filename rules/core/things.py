"""Whatever can change hands: a weapon, a stack of items, a load of cargo."""

from typing import Annotated, ClassVar, Self

from pydantic import BeforeValidator, Field, PlainSerializer

from rules.core.direction import isolated
from rules.core.entries import Entry
from rules.core.fields import Json, Model, Tons, hundredths
from rules.core.money import Currency, Money, resale_price
from rules.core.refusal import Refusal
from rules.core.steps import Step

KINDS: dict[str, type["Thing"]] = {}

# What one is worth. Most things have no price, so a file leaves that out.
Cost = Annotated[Money, Field(exclude_if=lambda cost: not cost)]


class Lot(Model):
    """So much of a thing, as the log names it."""

    name: str
    amount: Tons = 1  # or a count
    unit: str = ""

    def __str__(self) -> str:
        name = isolated(self.name)
        if self.unit:
            return f"{name}, {self.amount:,} {self.unit}{'s' * (self.amount != 1)}"
        return name if self.amount == 1 else f"{name} ×{self.amount:,}"


def goods(lot: Lot | None, money: int, currency: Currency) -> str:
    """A thing, a sum or both, in words."""
    parts = [str(lot)] if lot else []
    return " and ".join([*parts, currency.words(money)] if money else parts)


class Received(Step):
    kind = "received"

    lot: Lot | None = None
    money: int = 0
    currency: Currency

    @property
    def what(self) -> str:
        return goods(self.lot, self.money, self.currency)

    @property
    def verdict(self) -> str:
        return f"Gets {self.what}"


class Thing(Entry):
    kind: ClassVar[str]  # stored, wherever it is kept apart from a sheet
    measure: ClassVar[str] = ""  # the field that says how much there is, if it stacks
    counted_in: ClassVar[str] = ""  # a unit, for what comes in fractions
    personal: ClassVar[tuple[str, ...]] = ()  # fields that mean something only to its holder

    @classmethod
    def __pydantic_init_subclass__(cls, **options: object) -> None:
        if "kind" in vars(cls):
            KINDS[cls.kind] = cls

    @property
    def amount(self) -> float:
        return getattr(self, self.measure) if self.measure else 1

    @property
    def lot(self) -> Lot:
        return Lot(name=self.name, amount=self.amount, unit=self.counted_in)

    @property
    def worth(self) -> int:
        """Of one. With none, it sells only at a price that the GM names."""
        return getattr(self, "cost", 0)

    @property
    def prices(self) -> tuple[int, int] | None:
        """The least and most that a shop asks for one, if it is ever on sale."""
        return (self.worth, self.worth) if self.worth else None

    @property
    def is_priced(self) -> bool:
        return bool(self.prices or self.worth)

    @property
    def fetches(self) -> int | None:
        """If all of it is sold."""
        return resale_price(self.worth, self.amount) if self.worth else None

    @property
    def gist(self) -> str:
        """Its figures, in a few words."""
        return ""

    @property
    def kept(self) -> str:
        """Where its holder has it."""
        return "Carried"

    @property
    def can_be_used_up(self) -> bool:
        return False

    def valued_at(self, price: int) -> Self:
        """A thing that has only its list price keeps that."""
        return self.edit(cost=price) if "cost" in type(self).model_fields else self

    def portion(self, amount: float) -> Self:
        if not self.counted_in and amount != int(amount):
            raise Refusal(f"{self.name} does not come in parts. Give a whole number.", "amount")
        if self.measure:
            return self.edit(**{self.measure: hundredths(amount)})
        if amount != 1:
            raise Refusal(f"{self.name} changes hands one at a time.", "amount")
        return self

    def part(self, amount: float | None) -> Self:
        """So much of what there is, or else all of it."""
        if amount is not None and amount > self.amount:
            raise Refusal(f"There is only {self.lot}.", "amount")
        return self if amount is None else self.portion(amount)

    def handed_over(self) -> Self:
        fields = type(self).model_fields
        return self.edit(**{name: fields[name].default for name in self.personal})

    def is_like(self, other: "Thing") -> bool:
        """Whoever holds each, however much there is of it, and however often it has been fired."""
        ignored = {"id", "name", self.measure, *self.personal, *self.stocks()}
        same = (value == getattr(other, name) for name, value in self if name not in ignored)
        is_named_alike = self.name.casefold() == other.name.casefold()
        return type(self) is type(other) and is_named_alike and all(same)

    def stacks_with(self, other: "Thing") -> bool:
        return bool(self.measure) and self.is_like(other) and self.kept == other.kept


def _unpack(data: object) -> object:
    if not isinstance(data, dict):
        return data
    if str(data.get("kind")) not in KINDS:
        raise Refusal("kind: is missing, or is not one that this Rollwright knows.")
    return KINDS[data["kind"]].build(**{key: part for key, part in data.items() if key != "kind"})


def _pack(thing: Thing) -> Json:
    return {"kind": thing.kind, **thing.model_dump(mode="json", exclude_defaults=True)}


# For a field that may hold a thing of any kind.
AnyThing = Annotated[Thing, BeforeValidator(_unpack), PlainSerializer(_pack)]
