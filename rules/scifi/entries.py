"""What a Sci-Fi character's lists hold."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from rules.document import Entry
from rules.fields import Count, Flag, Id, Line, Model, Points, Whole, Word, tidy_word
from rules.refusal import Refusal
from rules.scifi.tables import SKILLS, WEAPONS, Attribute, Listed
from rules.weapons import BaseWeapon

Choice = Literal["ranged", "close", "new_skill", "raise_skill", "hit_points"]
HitDie = Annotated[int, Field(ge=1, le=8), Whole]

LISTED_NAMES = {tidy_word(name): name for name in SKILLS} | {
    "hide": "Hide/sneak",
    "sneak": "Hide/sneak",
}


class Skill(Entry):
    noun = "skill"

    attribute: Annotated[Attribute, Word]
    field: Line = ""

    @model_validator(mode="before")
    @classmethod
    def _listed_defaults(cls, data: Any) -> Any:
        if isinstance(data, dict) and (name := LISTED_NAMES.get(tidy_word(str(data.get("name"))))):
            return data | {
                "name": name,
                "attribute": data.get("attribute") or SKILLS[name].attribute,
            }
        return data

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


class Weapon(BaseWeapon):
    table = WEAPONS

    loot: Flag = False

    @property
    def cost(self) -> int:
        return 0 if self.loot else int(self.arm.cost or 0)


class Item(Entry):
    noun = "item"

    quantity: Count = 1
    cost: Points = 0  # for one


class Advance(Model):
    """What one level's point bought."""

    choice: Annotated[Choice, Word]
    skill: Id = ""
    roll: HitDie | None = None

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if (self.choice == "hit_points") != (self.roll is not None):
            raise Refusal("A roll goes with the choice hit_points, and with no other.")
        if self.choice.endswith("skill") != bool(self.skill):
            raise Refusal("A skill’s id goes with new_skill or raise_skill, and with no other.")
        return self
