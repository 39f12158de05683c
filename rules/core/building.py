"""What a sheet says about how it is built: its scores, limits, loose ends and requests."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

from rules.core.entries import Entry
from rules.core.fields import Model
from rules.core.table import Table

Particulars = Mapping[str, str | int | list[int]]


class Remark(NamedTuple):
    """Something left to do, or merely unusual. It blocks nothing."""

    step: str
    text: str
    todo: bool = False
    entry: str = ""  # the id of the entry whose approval by the GM would settle it


class Limit(NamedTuple):
    step: str
    noun: str
    used: int
    allowed: int
    reason: str
    choices: int | None = None  # made so far, where a score can change `used` with no new choice
    remedy: str = ""  # how to get back under it, if not simply by removing some

    def __str__(self) -> str:
        return f"No room for more {self.noun}: the limit is {self.allowed} ({self.reason})."

    @property
    def remark(self) -> Remark:
        return Remark(
            self.step,
            f"{self.noun.capitalize()}: {self.used}, over the limit of {self.allowed} ({self.reason}).",
        )

    def overstepped(self, before: "Limit") -> bool:
        """Whether a new choice went past the limit. A lowered score only earns a remark."""
        chose = self.choices is None or self.choices > (before.choices or 0)
        return chose and self.used > max(self.allowed, before.used)


class Score(NamedTuple):
    """A number that dice decide."""

    slot: str
    label: str
    value: int | None


@dataclass(frozen=True)
class Petition:
    """An entry that needs the GM's approval, with the values that it covers, by field."""

    entry: Entry
    content: Particulars

    @classmethod
    def covering(cls, entry: Entry, **values: str | int | list[int] | None) -> Self:
        return cls(entry, {name: v for name, v in values.items() if v is not None and v != ""})


class HasScores(Model):
    def attribute_scores(self) -> list[Score]:
        attributes = getattr(self, "attributes", ())
        return [Score(name, name.capitalize(), value) for name, value in attributes]

    def scores(self) -> list[Score]:
        return self.attribute_scores()

    @property
    def has_an_attribute(self) -> bool:
        return any(score.value is not None for score in self.attribute_scores())

    def with_attributes(self, **scores: int | None) -> Self:
        current = {score.slot: score.value for score in self.attribute_scores()}
        return self.edit(attributes=current | scores)


class HasLimits(Model):
    rolled: ClassVar[tuple[str, ...]] = ()  # the GM's to change, once the sheet is in play
    set_by_gm: ClassVar[tuple[str, ...]] = ()  # the GM's to change at any time, in a campaign
    shared: ClassVar[tuple[str, ...]] = ()  # open to every player, if the party owns the sheet
    level_step: ClassVar[str] = ""  # the step where what a new level brings is chosen
    is_vessel: ClassVar[bool] = False  # it carries others, and fights only its own kind

    def remarks(self) -> Iterator[Remark]:
        raise NotImplementedError

    def limits(self, table: Table) -> Iterator[Limit]:
        yield from ()

    def petitions(self) -> Iterator[Petition]:
        yield from ()

    def validate_change(self, after: Self) -> None:
        """Refuse an edit that the rules forbid to everyone."""

    def fixed(self) -> tuple[str, ...]:
        """Fields that have passed out of a player's hands for a reason of the game's own."""
        return ()
