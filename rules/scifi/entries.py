"""What a Sci-Fi character's lists hold."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.core.building import Petition
from rules.core.changes import Change
from rules.core.entries import Entry
from rules.core.fields import Count, Flag, Id, Line, Model, Points, Whole, Word, tidy_word
from rules.core.refusal import Refusal
from rules.core.weapons import BaseWeapon
from rules.scifi.tables import SKILLS, WEAPONS, Attribute, Listed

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
    def _listed_defaults(cls, data: object) -> object:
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

    def petition(self) -> Petition:
        name = f"{self.name} ({self.field})" if self.field else self.name
        return Petition.covering(self, name=name, attribute=self.attribute)


class Weapon(BaseWeapon):
    table = WEAPONS
    choices = {**BaseWeapon.choices, "loot": {True: "It was loot", False: "It was bought"}}

    loot: Flag = False

    @property
    def cost(self) -> int:
        return 0 if self.loot else int(self.arm.cost or 0)


class Item(Entry):
    noun = "item"

    quantity: Count = Field(1, title="How many")
    cost: Points = Field(0, title="Credits each")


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
            "hit_points": f"+{self.gain} hit points, rolling {self.roll}",
        }[self.choice]

    def __str__(self) -> str:
        return f"Level {self.level}: {self.bought}"


class PointTakenBack(PointSpent):
    kind = "point_taken_back"

    def __str__(self) -> str:
        return f"Took back level {self.level}’s point ({self.bought})"
