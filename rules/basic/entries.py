"""What a Basic character's lists hold."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.basic.tables import WEAPONS, Attribute, price_range
from rules.core.building import Petition
from rules.core.entries import Entry
from rules.core.fields import (
    Damage,
    Flag,
    Id,
    Json,
    Name,
    Points,
    Quantity,
    Text,
    Whole,
    Word,
    filled,
)
from rules.core.refusal import Refusal
from rules.core.things import Cost, Thing
from rules.core.weapons import Arm, BaseWeapon, Shots

Rating = Annotated[int, Field(ge=0, le=99), Whole]
Nature = Literal["fear", "physical", "mental", "emotional", "substance"]

PLACES = ("Carried", "Worn", "Home", "Base", "Office", "Workshop")


class Skill(Entry):
    noun = "skill"

    choices = {"blocks": {True: "Helps to block", False: "Does not help to block"}}

    attribute: Annotated[Attribute, Word] = Field("smarts", title="Usual attribute")
    blocks: Flag = Field(False, title="Helps to block")


class Power(Entry):
    noun = "power"

    rating: Rating
    description: Text = Field("", title="What it does")
    origin: Text = Field("", title="How you got it")
    damage: Damage = ""
    blocked_by: Annotated[Attribute, Word] = Field("dexterity", title="Blocked with")

    def petition(self) -> Petition:
        return Petition.covering(
            self,
            name=self.name,
            rating=self.rating,
            description=self.description,
            origin=self.origin,
            damage=self.damage,
            blocked_by=self.blocked_by if self.damage else "",
        )


class Spell(Entry):
    noun = "spell"

    description: Text = Field("", title="What it does")
    damage: Damage = ""

    def petition(self) -> Petition:
        return Petition.covering(
            self, name=self.name, description=self.description, damage=self.damage
        )


class Weakness(Entry):
    noun = "weakness"

    nature: Annotated[Nature, Word] = Field("fear", title="Kind")
    description: Text = Field("", title="How it shows")


class Item(Thing):
    noun, kind = "item", "basic_item"
    measure, personal = "quantity", ("place",)

    place: Name = Field("Carried", title="Where")
    quantity: Quantity = Field(1, title="How many")
    cost: Cost = Field(0, title="Dollars each")

    @property
    def kept(self) -> str:
        return self.place

    @property
    def can_be_used_up(self) -> bool:
        return True


class Weapon(BaseWeapon):
    kind = "basic_weapon"
    table = WEAPONS
    unit = "ft"
    personal = ("skill",)

    shots: Shots | None = Field(None, title="Shots a load")
    spent: Points = Field(0, title="Shots fired")
    skill: Id = Field("", title="Used with the skill")
    cost: Cost = Field(0, title="Dollars paid")

    @classmethod
    def price_of(cls, arm: Arm) -> str:
        return f"${arm.cost}" if arm.cost[0].isdigit() else arm.cost

    @classmethod
    def conditions(cls) -> list[Json]:
        def holds(word: str, arm: Arm) -> Json:
            row = {"required": ["counts_as"], "properties": {"counts_as": {"const": word}}}
            least, most = arm.loads or (0, 0)
            shots = {"minimum": least, "maximum": most} if arm.loads else {"type": "null"}
            limited = row | {"not": filled("damage")} if arm.use == "aimed" else row
            return {"if": limited, "then": {"properties": {"shots": shots}}}

        return [*super().conditions(), *(holds(word, arm) for word, arm in WEAPONS.items())]

    @model_validator(mode="after")
    def _load_fits(self) -> Self:
        arm = self.arm
        if self.shots is None or (self.damage and arm.use == "aimed"):
            return self
        if arm.loads is None:
            raise Refusal(f"{arm.name} has no ammunition to count. Leave the shots blank.")
        least, most = arm.loads
        if not least <= self.shots <= most:
            span = f"{least} to {most} shots" if least < most else "one shot"
            raise Refusal(f"{arm.name} holds {span} a load.")
        return self

    @property
    def prices(self) -> tuple[int, int] | None:
        return price_range(self.arm) if self.counts_as else None

    @property
    def load(self) -> int | None:
        loads = self.arm.loads
        return self.shots or (loads[0] if loads else None)

    @property
    def left(self) -> int | None:
        return None if self.load is None else max(0, self.load - self.spent)

    def stocks(self) -> dict[str, int]:
        return {} if self.left is None else {"spent": self.left}

    def revise(self, **changes: object) -> Self:
        """Another row holds another load, and only what is aimed holds any."""
        if changes.get("counts_as") or changes.get("use", "aimed") != "aimed":
            changes = {"shots": None} | changes
        return super().revise(**changes)

    def own_figures(self) -> Json:
        return super().own_figures() | {"shots": self.load}
