"""What a Basic character's lists hold."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.basic.tables import WEAPONS, Attribute
from rules.document import Entry
from rules.fields import Count, Damage, Flag, Id, Name, Points, Text, Whole, Word
from rules.refusal import Refusal
from rules.weapons import BaseWeapon, Shots

Rating = Annotated[int, Field(ge=0, le=99), Whole]
Nature = Literal["fear", "physical", "mental", "emotional", "substance"]

PLACES = ("Carried", "Worn", "Home", "Base", "Office", "Workshop")


class Skill(Entry):
    noun = "skill"

    attribute: Annotated[Attribute, Word] = "smarts"
    blocks: Flag = Field(False, title="Helps to block")


class Power(Entry):
    noun = "power"

    rating: Rating
    description: Text = ""
    origin: Text = ""
    damage: Damage = ""
    blocked_by: Annotated[Attribute, Word] = "dexterity"

    def particulars(self) -> dict[str, str]:
        return {
            "name": self.name,
            "rating": str(self.rating),
            "what_it_does": self.description,
            "origin": self.origin,
            "damage": self.damage,
            "blocked_with": self.blocked_by.capitalize() if self.damage else "",
        }


class Spell(Entry):
    noun = "spell"

    description: Text = ""
    damage: Damage = ""

    def particulars(self) -> dict[str, str]:
        return {"name": self.name, "what_it_does": self.description, "damage": self.damage}


class Weakness(Entry):
    noun = "weakness"

    nature: Annotated[Nature, Word] = "fear"
    description: Text = ""


class Item(Entry):
    noun = "item"

    place: Name = "Carried"
    quantity: Count = 1


class Weapon(BaseWeapon):
    table = WEAPONS

    shots: Shots | None = Field(None, title="Shots a load")
    spent: Points = Field(0, title="Shots fired")
    skill: Id = ""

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
    def load(self) -> int | None:
        """Shots in a full load, unless there are none to count."""
        loads = self.arm.loads
        return self.shots or (loads[0] if loads else None)

    @property
    def left(self) -> int | None:
        return None if self.load is None else max(0, self.load - self.spent)

    def particulars(self) -> dict[str, str]:
        return super().particulars() | {"shots_a_load": str(self.load or "")}
