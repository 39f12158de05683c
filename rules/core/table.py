"""The rules that a table chooses: house rules, and how characters are made."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from rules.core.dice import Dice
from rules.core.fields import Flag, Model, Whole, Word
from rules.core.stored import Stored

Cap = Annotated[int, Field(ge=0, le=99), Whole] | None


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    choices: Mapping[object, str]
    effect: str


class HouseRules(Model):
    """Kept in every sheet, so that its figures are the same wherever it goes."""

    options: ClassVar[tuple[Option, ...]] = ()

    @classmethod
    def label_of(cls, name: str) -> str:
        return next((o.label for o in cls.options if o.name == name), super().label_of(name))

    @classmethod
    def words_for(cls, name: str, value: object) -> str:
        chosen = (option.choices.get(value) for option in cls.options if option.name == name)
        return next(chosen, None) or super().words_for(name, value)


class Table(Stored):
    """A game's subclass adds its house rules and dice methods."""

    play_options: ClassVar[tuple[Option, ...]] = ()  # house rules that change no sheet's figures
    creation_options: ClassVar[tuple[Option, ...]] = ()

    arranging: Flag = False
    rerolls: Cap = None
    typed: Annotated[Literal["scores", "dice", "nothing"], Word] = "scores"
    skills: Cap = None

    @property
    def methods(self) -> tuple[Dice, ...]:
        """The dice on which an attribute may be rolled."""
        raise NotImplementedError

    @property
    def players_defend(self) -> bool:
        """Whether an attack waits for a player's own roll against it."""
        return False

    @property
    def look(self) -> str:
        """That all its sheets take, if it has chosen one."""
        return ""

    def with_look(self, look: str) -> Self:
        """A game that has only one look keeps no record of it."""
        return self


def cap(name: str, label: str, effect: str, most: int = 12) -> Option:
    return Option(name, label, {None: "No limit", **{n: str(n) for n in range(most + 1)}}, effect)


ARRANGING = Option(
    "arranging",
    "Arranging scores",
    {False: "Scores stay in the order rolled", True: "Players may swap scores"},
    "Swapping lets a player aim for a concept; rolling in order lets the dice suggest one.",
)
REROLLS = cap("rerolls", "Rerolls", "How often a player may roll each score again.", most=5)
TYPED = Option(
    "typed",
    "Typed scores",
    {
        "scores": "Real dice or finished scores",
        "dice": "Real dice only",
        "nothing": "Rolled here only",
    },
    "What a player may type in. The party page always shows how each score was obtained.",
)
SKILLS = cap("skills", "Number of skills", "The most skills that a player can add to a character.")
