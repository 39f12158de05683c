"""A weapon is a row of its game's table under any name and damage, or has figures of its own."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from rules.core.building import Petition
from rules.core.combat import Ranges
from rules.core.dice import Dice, parse
from rules.core.fields import Count, Damage, Json, Line, Whole, Word, filled, tidy_word
from rules.core.refusal import Refusal
from rules.core.things import Thing

Use = Literal["hand", "thrown", "aimed"]  # a thrown weapon also works in the hand

USES: dict[object, str] = {
    "hand": "In the hand",
    "thrown": "In the hand or thrown",
    "aimed": "Aimed",
}


@dataclass(frozen=True)
class Arm:
    """A row of a weapon table."""

    name: str
    damage: Dice
    use: Use = "hand"
    ranges: Ranges | None = None
    loads: tuple[int, int] | None = None  # the fewest and most shots in a load
    cost: str = ""
    experimental: bool = False

    @property
    def bands(self) -> str:
        return "/".join(map(str, self.ranges or ()))


class BaseWeapon(Thing):
    noun = "weapon"
    choices = {"use": USES}
    table: ClassVar[Mapping[str, Arm]]
    unit: ClassVar[str]  # of its ranges

    counts_as: Annotated[Line, Word] = ""
    damage: Damage = ""
    use: Annotated[Use, Word] = Field("hand", title="Used")
    ranges: tuple[Count, Count, Count] | None = None

    @classmethod
    def words_for(cls, name: str, value: object) -> str:
        if name == "counts_as" and value in cls.table:
            return cls.table[str(value)].name
        return super().words_for(name, value)

    @classmethod
    def usual_ranges(cls, use: str) -> tuple[int, int, int] | None:
        """Those of the first listed weapon that is used in that way."""
        return next(arm.ranges for arm in cls.table.values() if arm.use == use)

    @classmethod
    def price_of(cls, arm: Arm) -> str:
        """A row's cost, in the game's money."""
        raise NotImplementedError

    @classmethod
    def conditions(cls) -> list[Json]:
        in_hand = {"properties": {"use": {"const": "hand"}, "ranges": {"type": "null"}}}
        at_range = {
            "required": ["use", "ranges"],
            "properties": {"use": {"not": {"const": "hand"}}, "ranges": {"type": "array"}},
        }
        names = [arm.name for arm in cls.table.values()]
        named = {"properties": {"name": {"enum": [*names, *cls.table]}}}
        return [
            {"properties": {"counts_as": {"enum": ["", *cls.table]}}},
            {"anyOf": [filled("counts_as"), filled("damage"), named]},
            {
                "anyOf": [
                    in_hand,
                    {"allOf": [at_range, filled("damage"), {"not": filled("counts_as")}]},
                ]
            },
        ]

    @model_validator(mode="before")
    @classmethod
    def _named_after_a_row(cls, data: object) -> object:
        if isinstance(data, dict) and not data.get("counts_as") and not data.get("damage"):
            word = tidy_word(str(data.get("name")))
            return data | {"counts_as": word} if word in cls.table else data
        return data

    @model_validator(mode="before")
    @classmethod
    def _used_as_its_row(cls, data: object) -> object:
        """To say that a rifle is aimed only repeats the table, so it is not kept."""
        if isinstance(data, dict) and (row := cls.table.get(tidy_word(str(data.get("counts_as"))))):
            return data | {"use": "hand"} if tidy_word(str(data.get("use"))) == row.use else data
        return data

    @model_validator(mode="after")
    def _has_figures(self) -> Self:
        if self.counts_as and self.counts_as not in self.table:
            raise Refusal(f"counts_as must be one of {', '.join(self.table)}.")
        if not (self.counts_as or self.damage):
            raise Refusal("A weapon must count as a listed one or have its own damage.")
        if self.counts_as and (self.ranges or self.use != "hand"):
            raise Refusal("A weapon that counts as a listed one takes that one’s use and ranges.")
        if (self.use == "hand") != (self.ranges is None):
            raise Refusal("A thrown or aimed weapon needs ranges, and a hand weapon has none.")
        if self.ranges and list(self.ranges) != sorted(self.ranges):
            raise Refusal("Ranges go from short to long, such as 10/20/30.")
        return self

    def revise(self, **changes: object) -> Self:
        row = self.table.get(str(changes.get("counts_as")))
        if row:
            follows = {"use": "hand", "ranges": None}
            if self.counts_as and not self.alias:
                follows["name"] = row.name
            return self.edit(**follows | changes)
        if changes.get("use") == "hand":
            changes = {"ranges": None} | changes
        leaves_table = changes.get("counts_as") == "" or changes.keys() & {"use", "ranges"}
        if self.counts_as and leaves_table:
            return self.edit(**self.own_figures() | changes)
        return self.edit(**changes)

    @property
    def at_range(self) -> tuple[str, str]:
        """The key and name of its ranged attack. What is thrown has another, in the hand."""
        if self.arm.use == "thrown":
            return f"{self.id}-thrown", f"{self.name}, thrown"
        return self.id, self.name

    def stronger(self, bonus: int) -> Self:
        return self.edit(damage=str(self.arm.damage.stronger(bonus))) if bonus else self

    def own_figures(self) -> Json:
        """Those of its row, for it to keep when it no longer counts as that."""
        arm = self.arm
        return {"counts_as": "", "damage": str(arm.damage), "use": arm.use, "ranges": arm.ranges}

    @property
    def arm(self) -> Arm:
        if not self.counts_as:
            return Arm(self.name, parse(self.damage), self.use, self.ranges)
        row = self.table[self.counts_as]
        return replace(row, damage=parse(self.damage)) if self.damage else row

    @property
    def price(self) -> str:
        """In words. A weapon that is not in the table has none."""
        return self.price_of(self.arm) if self.counts_as else ""

    @property
    def gist(self) -> str:
        return ", ".join(filter(None, (str(self.arm.damage), self.alias)))

    @property
    def alias(self) -> str:
        return (
            f"as {self.arm.name.lower()}"
            if self.arm.name.casefold() != self.name.casefold()
            else ""
        )

    @property
    def load(self) -> int | None:
        """Shots in a full load, unless there are none to count."""
        return None

    def petition(self) -> Petition:
        arm = self.arm
        return Petition.covering(
            self,
            name=self.name,
            counts_as=self.counts_as,
            damage=str(arm.damage),
            use=arm.use,
            ranges=list(arm.ranges) if arm.ranges else None,
            shots=self.load,
        )


Shots = Annotated[int, Field(ge=1, le=999), Whole]
