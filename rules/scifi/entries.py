"""What a Sci-Fi character's lists hold."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.core.building import Petition
from rules.core.changes import Change
from rules.core.entries import Entry
from rules.core.fields import (
    Flag,
    Id,
    Json,
    Line,
    Model,
    Quantity,
    Whole,
    Word,
    filled,
    tidy_word,
)
from rules.core.money import Currency, Money
from rules.core.refusal import Refusal
from rules.core.things import Thing
from rules.core.weapons import Arm, BaseWeapon
from rules.scifi.attack import ScifiAttack
from rules.scifi.tables import ARMS_LENGTH, PROTECTION, SKILLS, WEAPONS, Attribute, Listed, Protects

Choice = Literal["ranged", "close", "new_skill", "raise_skill", "hit_points"]
HitDie = Annotated[int, Field(ge=1, le=8), Whole]

LISTED_NAMES = {tidy_word(name): name for name in SKILLS} | {
    "hide": "Hide/sneak",
    "sneak": "Hide/sneak",
}
WORN = ("armour", "shield")  # the ids of what a character wears, which is in none of its lists

in_credits = Currency.CREDITS.words


def listed_name(typed: object) -> str | None:
    """The book's name for a skill, however it was spelt, if the book has it."""
    return LISTED_NAMES.get(tidy_word(str(typed)))


class Skill(Entry):
    noun = "skill"

    attribute: Annotated[Attribute, Word]
    field: Line = ""

    @classmethod
    def conditions(cls) -> list[Json]:
        listed = {"properties": {"name": {"enum": list(SKILLS)}}}
        return [{"if": listed, "else": {"required": ["attribute"]}}]

    @model_validator(mode="before")
    @classmethod
    def _listed_defaults(cls, data: object) -> object:
        if isinstance(data, dict) and (name := listed_name(data.get("name"))):
            return data | {
                "name": name,
                "attribute": data.get("attribute") or SKILLS[name].attribute,
            }
        return data

    def revise(self, **changes: object) -> Self:
        """Renamed as another of the book's skills, it takes that one's attribute."""
        name = listed_name(changes.get("name", "")) or self.name
        if name != self.name:
            changes = {"attribute": "", "field": self.field if name == "Science" else ""} | changes
        return self.edit(**changes)

    @property
    def title(self) -> str:
        return f"{self.name} ({self.field})" if self.field else self.name

    @property
    def listed(self) -> Listed | None:
        return SKILLS.get(self.name)

    @property
    def by_the_book(self) -> bool:
        plain = self.name == "Science" or not self.field
        return plain and self.listed is not None and self.listed.attribute == self.attribute

    def petition(self) -> Petition:
        return Petition.covering(self, name=self.title, attribute=self.attribute)


class Weapon(BaseWeapon):
    kind = "scifi_weapon"
    table = WEAPONS
    unit = "m"
    personal = ("loot",)
    choices = {**BaseWeapon.choices, "loot": {True: "It was loot", False: "It was bought"}}

    loot: Flag = False

    @classmethod
    def price_of(cls, arm: Arm) -> str:
        return in_credits(int(arm.cost))

    @property
    def cost(self) -> int:
        return 0 if self.loot else self.worth

    @property
    def worth(self) -> int:
        return int(self.arm.cost or 0)

    @property
    def price(self) -> str:
        return "loot" if self.loot else super().price

    def attacks(self, close: int, ranged: int, strength: int) -> Iterator[ScifiAttack]:
        """In the hands of someone with these bonuses to hit, and this adjustment for Strength."""
        arm = self.arm
        if arm.use != "aimed":
            # A fixed amount is shown as what it deals, which is at least 1.
            damage = arm.damage.plus(
                max(strength, 1 - arm.damage.bonus) if arm.damage.is_fixed else strength
            )
            yield ScifiAttack(
                key=self.id, name=self.name, damage=damage, reach=ARMS_LENGTH, bonus=close
            )
        if arm.ranges:
            key, name = self.at_range
            yield ScifiAttack(
                key=key,
                name=name,
                damage=arm.damage,
                reach=arm.ranges[-1],
                ranges=arm.ranges,
                bonus=ranged,
            )


class Item(Thing):
    noun, kind = "item", "scifi_item"
    measure = "quantity"

    quantity: Quantity = Field(1, title="How many")
    cost: Money = Field(0, title="Credits each")
    counts_as: Annotated[Protects, Word] = Field("", exclude_if=lambda word: not word)

    @classmethod
    def protection(cls, word: str, name: str = "", key: str = "") -> Self:
        """A suit of armour or a shield."""
        listed = PROTECTION[word]
        return cls.build(id=key, name=name or listed.name, cost=listed.cost, counts_as=word)

    @property
    def gist(self) -> str:
        return f"+{PROTECTION[self.counts_as].bonus} defence" if self.counts_as else ""

    @property
    def kept(self) -> str:
        return "Worn" if self.id in WORN else super().kept

    @property
    def can_be_used_up(self) -> bool:
        return not self.counts_as

    def valued_at(self, price: int) -> Self:
        return self if self.counts_as else super().valued_at(price)

    def handed_over(self) -> Self:
        return self.edit(id="") if self.id in WORN else self

    @property
    def price(self) -> str:
        """In words, unless it cost nothing."""
        each = " each" if self.quantity != 1 else ""
        return in_credits(self.cost) + each if self.cost else ""


class Advance(Model):
    """What one level's point bought."""

    choice: Annotated[Choice, Word]
    skill: Id = ""
    roll: HitDie | None = None

    @classmethod
    def conditions(cls) -> list[Json]:
        def only_with(part: Json, *choices: Choice) -> Json:
            chosen = {"properties": {"choice": {"enum": list(choices)}}}
            return {"if": chosen, "then": part, "else": {"not": part}}

        rolled = {"required": ["roll"], "properties": {"roll": {"type": "integer"}}}
        return [
            only_with(rolled, "hit_points"),
            only_with(filled("skill"), "new_skill", "raise_skill"),
        ]

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if (self.choice == "hit_points") != (self.roll is not None):
            raise Refusal("A roll goes with the choice hit_points, and with no other.")
        if self.choice.endswith("skill") != bool(self.skill):
            raise Refusal("A skill’s id goes with new_skill or raise_skill, and with no other.")
        return self


class PointSpent(Change):
    kind = "point_spent"

    level: int
    choice: Choice
    skill: str = ""  # its title
    roll: int | None = None
    gain: int = 0

    @property
    def bought(self) -> str:
        return {
            "ranged": "+1 to Ranged attacks",
            "close": "+1 to Close Quarters attacks",
            "new_skill": f"Learned {self.skill or 'a skill'}",
            "raise_skill": f"+1 to {self.skill or 'a skill'}",
            "hit_points": f"+{self.gain} hit point{'s' * (self.gain != 1)}, rolling {self.roll}",
        }[self.choice]

    def __str__(self) -> str:
        return f"Level {self.level}: {self.bought}"


class PointTakenBack(PointSpent):
    kind = "point_taken_back"

    def __str__(self) -> str:
        return f"Took back level {self.level}’s point ({self.bought})"
