"""The things and money that a sheet or a party's stash holds."""

import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Annotated, ClassVar, Self

from rules.core.entries import HasEntries
from rules.core.fields import LIST_LENGTH, Id, Listed
from rules.core.money import MOST_MONEY, Currency, Money
from rules.core.refusal import InvalidValue, Refusal
from rules.core.stored import Stored
from rules.core.things import AnyThing, Thing


class HasBelongings(HasEntries):
    currency: ClassVar[Currency]
    purse: ClassVar[str]  # the field that payments are added to
    holds: ClassVar[Mapping[str, type[Thing]]]  # by list; the last takes whatever is only named
    outfit: ClassVar[tuple[str, ...]] = ()  # fields that describe things outside those lists
    starting_fields: ClassVar[tuple[str, ...]] = ()  # that hold its starting money

    @property
    def title(self) -> str:
        raise NotImplementedError

    # Money

    @property
    def balance(self) -> int:
        money: int = getattr(self, self.purse)
        return money

    @property
    def debt(self) -> int:
        return min(max(0, -self.balance), MOST_MONEY)

    @property
    def allowance(self) -> int:
        """Its starting money, up to the most that the dice can give."""
        return 0

    def with_balance(self, balance: int) -> Self:
        if balance == self.balance:
            return self
        if balance > max(MOST_MONEY, self.balance):
            raise Refusal(f"{self.title} cannot hold more than {MOST_MONEY:,} in money.")
        return self.edit(**{self.purse: getattr(self, self.purse) + balance - self.balance})

    # Things

    @classmethod
    def wares(cls) -> Mapping[str, Sequence[Thing]]:
        """The game's lists of what it can hold, by heading."""
        return {}

    @classmethod
    def plain_thing(cls, name: str) -> Thing:
        return [*cls.holds.values()][-1].build(name=name)

    @classmethod
    def accepts(cls, thing: Thing) -> bool:
        return isinstance(thing, tuple(cls.holds.values()))

    def things(self) -> list[Thing]:
        return [thing for field in self.holds for thing in getattr(self, field)]

    def thing(self, key: str) -> Thing:
        for thing in self.things():
            if thing.id == key:
                return thing
        raise Refusal(f"{self.title} no longer has that.")

    @property
    def room(self) -> tuple[float, int] | None:
        """How much it has loaded and how much it can, if there is a limit."""
        return None

    def check_room(self, thing: Thing) -> None:
        """Refuse a thing that would not fit. An undo does not ask, so it is never stuck."""

    def can_wear(self, thing: Thing) -> bool:
        return False

    def wearing(self, key: str) -> Self:
        raise Refusal(f"{self.thing(key).name} is not something to put on.")

    def with_free_id(self, thing: Thing) -> Thing:
        """A thing keeps its id if it can, so that it is still approved if it comes back."""
        taken = self.entries
        if thing.id and thing.id not in taken and not self.reserves(thing.id):
            return thing
        ids = (f"{seed:x}" for seed in count(zlib.crc32(f"{thing.id} {thing.name}".encode())))
        return thing.edit(id=next(key for key in ids if key not in taken))

    def with_thing(self, thing: Thing) -> Self:
        field = self._list_for(thing)
        held: Sequence[Thing] = getattr(self, field)
        if stack := next(filter(thing.stacks_with, held), None):
            try:
                return self.replace(stack.portion(stack.amount + thing.amount))
            except InvalidValue as invalid:
                raise Refusal(f"{self.title}’s {stack.name} {invalid.cause}") from None
        if len(held) >= LIST_LENGTH:
            raise Refusal(f"{self.title} has no room: a list holds {LIST_LENGTH} things.")
        return self.add(field, self.with_free_id(thing))

    def with_things(self, things: Iterable[Thing]) -> Self:
        """Each on a line of its own, so that all that a stash can hold will fit."""
        held = self
        for thing in things:
            held = held.add(self._list_for(thing), held.with_free_id(thing))
        return held

    def _list_for(self, thing: Thing) -> str:
        for field, kind in self.holds.items():
            if isinstance(thing, kind):
                return field
        raise Refusal(f"{self.title} has no place for {thing.name}.")

    def match(self, wanted: Thing) -> Thing:
        """That very thing, or else the latest one like it, since stacks merge."""
        alike = [each for each in reversed(self.things()) if wanted.is_like(each)]
        enough = [each for each in alike if each.amount >= wanted.amount]
        if not enough:
            raise Refusal(f"{self.title} no longer has {'enough ' * bool(alike)}{wanted.name}.")
        return next((each for each in enough if each.id == wanted.id), enough[0])

    def without_thing(self, wanted: Thing) -> Self:
        held = self.match(wanted)
        if held.amount == wanted.amount:
            return self.remove(held.id)
        return self.replace(held.portion(held.amount - wanted.amount))

    # Edits to the build

    @classmethod
    def belongings(cls) -> tuple[str, ...]:
        """The fields that say what things it has."""
        return (*cls.holds, *cls.outfit)

    def has_same_things(self, other: Self) -> bool:
        return all(getattr(self, name) == getattr(other, name) for name in self.belongings())

    def with_fields_of(self, other: Self, names: Sequence[str]) -> Self:
        return self.edit(**{name: getattr(other, name) for name in names})

    def at_no_cost(self, before: Self) -> Self:
        """Once it is in play, no change to its things is charged for or refunded."""
        return self.with_balance(before.with_fields_of(self, self.starting_fields).balance)

    def validate_no_gain(self, after: Self, being_made: bool) -> None:
        """Refuse an edit by which a player would come by money, or by something for sale."""
        for name in self.starting_fields:
            old, new, label = getattr(self, name), getattr(after, name), self.label_of(name)
            if old not in (None, new) and not being_made:
                raise Refusal(f"{label}: only the GM can change that now.", name)
            if new != old and (new or 0) > after.allowance:
                raise Refusal(f"{label}: only the GM can give more than the dice do.", name)
        if not being_made:
            if after._priced - self._priced:
                raise Refusal(f"{self.title} is in play, so buy that under Pack, or ask the GM.")
        elif after._wealth > self._wealth:
            raise Refusal("In a campaign, only the GM hands out money, or loot that has a price.")

    @property
    def _wealth(self) -> int:
        """Its money and the worth of its things, in hundredths, less its `allowance`."""
        things = sum(thing.worth * round(thing.amount * 100) for thing in self.things())
        return (self.balance - self.allowance) * 100 + things

    @property
    def _priced(self) -> Counter[object]:
        """How much it has at each price, in hundredths. Names make no difference.

        An empty stack counts for a little, as its price would go to whatever joined it.
        """
        amounts = Counter[object]()
        for thing in self.things():
            if thing.is_priced:
                amounts[type(thing), thing.prices, thing.worth] += round(thing.amount * 100) or 1
        return amounts


class Stash(Stored, HasBelongings):
    """What a party owns together."""

    lists = ("contents",)
    reserved = references = ()
    purse = "money"
    holds = {"contents": Thing}

    money: Money = 0
    contents: Annotated[tuple[AnyThing, ...], Listed] = ()
    approved: Annotated[tuple[Id, ...], Listed] = ()  # those that the GM put here

    @property
    def title(self) -> str:
        return "The party"

    def with_approved(self, thing: Thing) -> Self:
        thing = self.with_free_id(thing)
        stash = self.with_thing(thing)
        return stash if thing.measure else stash.edit(approved=(*self.approved, thing.id))

    def remove(self, entry_id: str) -> Self:
        approved = [key for key in self.approved if key != entry_id]
        return super().remove(entry_id).edit(approved=approved)
