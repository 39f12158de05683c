"""A Sci-Fi character's credits, and what it wears and carries."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Self

from rules.core.belongings import HasBelongings
from rules.core.money import Currency
from rules.core.things import Thing
from rules.scifi import tables
from rules.scifi.entries import WORN, Item, Weapon
from rules.scifi.ideas import GEAR
from rules.scifi.tables import ARMOUR, SHIELD, Armour


class HasGear(HasBelongings):
    """Armour and a shield are fields of the sheet, but change hands as things do."""

    currency, purse = Currency.CREDITS, "earned_credits"
    holds = {"weapons": Weapon, "equipment": Item}
    outfit = ("armour", "armour_name", "shield", "armour_loot")
    starting_fields = ("starting_credits",)

    # The character declares these, since the order of its fields is that of its file.
    if TYPE_CHECKING:
        armour: Armour = "none"
        armour_name: str = ""
        shield: bool = False
        armour_loot: bool = False
        starting_credits: int | None = None
        earned_credits: int = 0
        weapons: tuple[Weapon, ...] = ()
        equipment: tuple[Item, ...] = ()

    @classmethod
    @cache
    def wares(cls) -> Mapping[str, Sequence[Thing]]:
        arms = tables.WEAPONS.items()
        return {
            "Weapons": [Weapon.build(name=arm.name, counts_as=key) for key, arm in arms],
            "Armour": [Item.protection(word) for word in tables.PROTECTION],
            "Gear": [Item(name=name, cost=cost) for name, cost in sorted(GEAR.items())],
        }

    @property
    def balance(self) -> int:
        """What is left after paying for its gear.

        In play, `earned_credits` is adjusted whenever the gear is, so only payments change this.
        """
        worn = 0 if self.armour_loot else ARMOUR[self.armour].cost + SHIELD.cost * self.shield
        weapons = sum(weapon.cost for weapon in self.weapons)
        equipment = sum(item.cost * item.quantity for item in self.equipment)
        return (self.starting_credits or 0) + self.earned_credits - worn - weapons - equipment

    @property
    def allowance(self) -> int:
        return min(self.starting_credits or 0, tables.MOST_STARTING_CREDITS)

    @property
    def has_purse(self) -> bool:
        return self.starting_credits is not None or bool(self.earned_credits)

    @property
    def armour_title(self) -> str:
        """A name of its own is kept, but not shown, while no armour is worn."""
        return (self.armour != "none" and self.armour_name) or ARMOUR[self.armour].name

    @property
    def worn(self) -> list[Item]:
        worn = []
        if self.armour != "none":
            worn.append(Item.protection(self.armour, self.armour_name, "armour"))
        return [*worn, Item.protection("shield", key="shield")] if self.shield else worn

    def things(self) -> list[Thing]:
        return [*self.worn, *super().things()]

    def can_wear(self, thing: Thing) -> bool:
        is_armour = isinstance(thing, Item) and bool(thing.counts_as)
        return is_armour and thing.id not in WORN and thing.amount > 0

    def wearing(self, key: str) -> Self:
        """What it wore before goes into its pack."""
        spare = self.thing(key)
        if not (isinstance(spare, Item) and self.can_wear(spare)):
            return super().wearing(key)
        dressed = self.without_thing(spare.portion(1))._dressed_in(spare)
        for old in self.worn:
            if (old.counts_as == "shield") == (spare.counts_as == "shield"):
                dressed = dressed.with_thing(old.handed_over())
        return dressed.with_balance(self.balance)

    def _dressed_in(self, item: Item) -> Self:
        if item.counts_as == "shield":
            return self.edit(shield=True)
        name = "" if item.name == tables.PROTECTION[item.counts_as].name else item.name
        return self.edit(armour=item.counts_as, armour_name=name)

    def with_thing(self, thing: Thing) -> Self:
        """Armour or a shield is put on at once, if it has none and that loses no detail."""
        if isinstance(thing, Item) and thing.counts_as and thing.amount == 1:
            dressed = self._dressed_in(thing)
            if len(dressed.worn) > len(self.worn) and any(map(thing.is_like, dressed.worn)):
                return dressed
        return super().with_thing(thing)

    def remove(self, entry_id: str) -> Self:
        if entry_id == "armour":
            return self.edit(armour="none", armour_name="")
        if entry_id == "shield":
            return self.edit(shield=False)
        return super().remove(entry_id)
