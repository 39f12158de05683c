"""A sheet of any game: its own few fields, and the small contracts that it fulfils."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator, Field

from rules.core.belongings import HasBelongings
from rules.core.building import HasLimits, HasScores, Remark
from rules.core.changes import Change
from rules.core.checks import Offer
from rules.core.combat import CanAct
from rules.core.fields import Line, Model, Notes, Points, Text, Whole
from rules.core.refusal import Refusal
from rules.core.situation import Situation
from rules.core.table import HouseRules, Table
from rules.core.trackers import HasTrackers

VERSION = 3  # each only adds to the one before, which is read as it is

Percent = Annotated[int, Field(ge=0, le=100), Whole]


class Crop(Model):
    """Which square of the portrait shows."""

    across: Percent = Field(50, title="Portrait, left to right")
    down: Percent = Field(0, title="Portrait, top to bottom")
    zoom: Annotated[int, Field(ge=100, le=300), Whole] = Field(100, title="Portrait’s zoom")


class Document(HasTrackers, HasBelongings, HasScores, HasLimits, CanAct):
    """Rolls and choices. Everything else is computed."""

    noun: ClassVar[str]

    version: Annotated[int, Field(ge=1, le=VERSION), Whole, AfterValidator(lambda _: VERSION)] = (
        VERSION
    )
    game: str
    kind: str
    name: Line
    player: Line = ""
    emblem: Line = ""  # left empty, one that fits is shown
    crop: Crop = Crop()
    description: Text = ""
    notes: Notes = Field("", title="Private notes")
    damage: Points = 0
    rules: HouseRules = HouseRules()

    @classmethod
    def blank(cls) -> Self:
        raise NotImplementedError

    @property
    def title(self) -> str:
        return self.name or f"Unnamed {self.noun}"

    @property
    def subtitle(self) -> str:
        raise NotImplementedError

    @property
    def is_rolled(self) -> bool:
        return all(score.value is not None for score in self.attribute_scores())

    @property
    def look(self) -> str:
        """One of its game's `looks`."""
        return self.game

    @property
    def concept(self) -> str:
        """Its occupation or role."""
        return ""

    @property
    def priorities(self) -> Sequence[str]:
        """The attributes that its concept leans on, the most needed first."""
        return ()

    @property
    def level(self) -> int:
        return 0

    def derived(self) -> dict[str, int | None]:
        raise NotImplementedError

    def haggling(self, situation: Situation) -> Offer:
        """The roll by which it talks a price down, or up."""
        raise Refusal(f"A {self.noun} cannot haggle. That takes one of the characters.")

    def all_remarks(self, table: Table) -> list[Remark]:
        """Its own, and one for each limit that it is over."""
        over = (limit.remark for limit in self.limits(table) if limit.used > limit.allowed)
        return [*self.remarks(), *over]

    def own_changes(self, before: Self) -> Iterator[Change]:
        """For the history, whatever is neither a plain field nor a list of entries."""
        yield from ()

    def with_hit_points(self, hit_points: int) -> Self:
        """As near to so many as its other figures allow."""
        return self.edit(own_hit_points=hit_points)

    def fiercer(self, steps: int) -> Self:
        """Likelier to hit, and for more, by so many small steps. Below 0 it is milder."""
        raise NotImplementedError

    def crewed_by(self, people: Sequence["Document"]) -> Self:
        """With a post for each of them that it has one for."""
        return self

    def with_crew_renamed(self, old: str, new: str) -> Self:
        """A crew list knows its people by name alone."""
        return self

    def under(self, table: Table) -> Self:
        return self.edit(rules={name: getattr(table, name) for name, _ in self.rules})
