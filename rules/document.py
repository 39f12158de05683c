"""What every kind of sheet offers, whatever its game."""

import re
import zlib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from rules.checks import Offer
from rules.combat import Attack, Situation
from rules.fields import MOST_POINTS, Id, Line, Model, Name, Notes, Points, Text, Whole
from rules.memo import remembered
from rules.refusal import Refusal
from rules.table import HouseRules, Table

VERSION = 1


class Entry(Model):
    """An item in one of a sheet's lists. Its id outlives edits and reordering."""

    noun: ClassVar[str]

    id: Id = ""
    name: Name

    @property
    def title(self) -> str:
        return self.name


class Remark(NamedTuple):
    """Something left to do, or merely unusual. It blocks nothing."""

    step: str
    text: str
    todo: bool = False
    entry: str = ""  # that it is about, if the GM's approval would settle it


class Limit(NamedTuple):
    step: str
    noun: str
    used: int
    allowed: int
    reason: str
    choices: int | None = None  # made so far, where a score can change `used` with no new choice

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
    """An entry that needs the GM's approval, with exactly the content that it covers."""

    entry: Entry
    content: Mapping[str, str]


class Document(Model):
    """Rolls and choices. Everything else is computed."""

    noun: ClassVar[str]
    lists: ClassVar[tuple[str, ...]]
    earned: ClassVar[tuple[str, ...]] = ()  # the GM's to change, in a campaign
    rolled: ClassVar[tuple[str, ...]] = ()  # the GM's too, once the sheet is in play
    crewed: ClassVar[tuple[str, ...]] = ()  # open to every player, if the party owns the sheet
    # Rolls, scores and posts go by a word or by an entry's id, so no id may match these words.
    reserved: ClassVar[tuple[str, ...]]
    references: ClassVar[tuple[str, ...]]  # the keys by which one entry names another

    version: Annotated[int, Field(ge=VERSION, le=VERSION), Whole] = VERSION
    game: str
    kind: str
    name: Line
    description: Text = ""
    notes: Notes = ""
    damage: Points = 0
    rules: HouseRules = HouseRules()

    @classmethod
    def blank(cls) -> Self:
        raise NotImplementedError

    @property
    def hit_points(self) -> int | None:
        """The maximum, once enough has been rolled to know it."""
        raise NotImplementedError

    @property
    def state(self) -> str:
        """What running out of hit points has done, if anything."""
        raise NotImplementedError

    @property
    def gone(self) -> bool:
        """Whether it is past all help."""
        return False

    @property
    def level(self) -> int:
        return 0

    @property
    def subtitle(self) -> str:
        raise NotImplementedError

    def derived(self) -> dict[str, int | None]:
        raise NotImplementedError

    def remarks(self) -> Iterator[Remark]:
        raise NotImplementedError

    def offers(self, situation: Situation) -> Iterator[Offer]:
        """Every check but the attacks."""
        raise NotImplementedError

    def attacks(self) -> list[Attack]:
        raise NotImplementedError

    def limits(self, table: Table) -> Iterator[Limit]:
        yield from ()

    def petitions(self) -> Iterator[Petition]:
        yield from ()

    @cached_property
    def petitioned(self) -> dict[str, Petition]:
        return {petition.entry.id: petition for petition in self.petitions()}

    @remembered
    def attribute_scores(self) -> list[Score]:
        attributes = getattr(self, "attributes", ())
        return [Score(name, name.capitalize(), value) for name, value in attributes]

    def scores(self) -> list[Score]:
        return self.attribute_scores()

    def with_attributes(self, **scores: int | None) -> Self:
        current = {score.slot: score.value for score in self.attribute_scores()}
        return self.edit(attributes=current | scores)

    def stations_offered(self) -> dict[str, str]:
        """The posts that other fighters can take aboard it, by attack key or `PILOT`."""
        return {}

    @property
    def gunners(self) -> int:
        """How many of its own crew can each fire a weapon in a round."""
        return 0

    def at_station(self, attack: Attack) -> Attack:
        """A vessel's attack, as this sheet would make it."""
        return attack

    def vet(self, after: Self) -> None:
        """Refuse an edit that the rules forbid to everyone."""

    def fixed(self) -> tuple[str, ...]:
        """Fields that have passed out of a player's hands for a reason of the game's own."""
        return ()

    @property
    def title(self) -> str:
        return self.name or f"Unnamed {self.noun}"

    def under(self, table: Table) -> Self:
        return self.edit(rules={name: getattr(table, name) for name, _ in self.rules})

    # Entries

    @field_validator("*")
    @classmethod
    def _give_ids(cls, value: Any, info: ValidationInfo) -> Any:
        if info.field_name not in cls.lists:
            return value
        taken = {entry.id for entry in value}
        entries = []
        for entry in value:
            # Drawn from the name, so that reading a file twice gives the same ids.
            seed = zlib.crc32(f"{info.field_name} {entry.name}".encode())
            while not entry.id and f"{seed:x}" in taken:
                seed += 1
            entries.append(entry if entry.id else entry.edit(id=f"{seed:x}"))
            taken.add(entries[-1].id)
        return tuple(entries)

    @classmethod
    def reserves(cls, entry_id: str) -> bool:
        return bool(re.fullmatch("|".join(cls.reserved), entry_id))

    @model_validator(mode="after")
    def _ids_differ(self) -> Self:
        seen = set()
        for field in self.lists:
            for entry in getattr(self, field):
                if entry.id in seen:
                    raise Refusal(f"{field}: two entries have the id “{entry.id}”.")
                seen.add(entry.id)
        return self

    @cached_property
    def entries(self) -> dict[str, tuple[str, Entry]]:
        return {entry.id: (field, entry) for field in self.lists for entry in getattr(self, field)}

    def find(self, entry_id: str) -> tuple[str, Entry]:
        if entry_id not in self.entries:
            raise Refusal("That entry has been removed from the sheet.")
        return self.entries[entry_id]

    def add(self, field: str, entry: Entry) -> Self:
        return self.edit(**{field: (*getattr(self, field), entry)})

    def replace(self, entry: Entry) -> Self:
        field, old = self.find(entry.id)
        return self.edit(
            **{field: [entry if each is old else each for each in getattr(self, field)]}
        )

    def remove(self, entry_id: str) -> Self:
        self.find(entry_id)
        return self.without({entry_id})

    def move(self, entry_id: str, by: Literal[-1, 1]) -> Self:
        field, entry = self.find(entry_id)
        entries = list(getattr(self, field))
        place = entries.index(entry)
        entries.insert(max(0, place + by), entries.pop(place))
        return self.edit(**{field: entries})

    def without(self, ids: Collection[str]) -> Self:
        if not ids:
            return self
        kept = {field: [e for e in getattr(self, field) if e.id not in ids] for field in self.lists}
        return self.edit(**kept)

    # Trackers: what play uses up. They change by amounts, so simultaneous changes all count.

    @property
    def current(self) -> int | None:
        return None if self.hit_points is None else self.hit_points - self.damage

    @property
    def condition(self) -> str:
        """How it looks to someone who cannot see its figures."""
        if self.state or not self.damage:
            return self.state or "Unharmed"
        return "Harmed" if self.damage * 2 <= (self.hit_points or 0) else "Badly harmed"

    def trackers(self) -> dict[str, int]:
        """By field name, or as `entry id.field name`."""
        return {"damage": self.damage}

    def gauges(self) -> dict[str, int]:
        """What to watch in a fight, besides hit points."""
        return {}

    def tallies(self) -> dict[str, int]:
        return self.trackers() | {field: getattr(self, field) for field in self.earned}

    def shifted(self, amounts: Mapping[str, int]) -> Self:
        """With amounts added to its tallies. One that has since left the sheet is skipped."""
        now = self.tallies()
        keys = (key for key, amount in amounts.items() if amount and key in now)
        return self._with(
            {key: min(max(0, now[key] + amounts[key]), self.ceiling(key)) for key in keys}
        )

    def _with(self, tallies: Mapping[str, int]) -> Self:
        sheet = self
        for key, value in tallies.items():
            entry_id, _, field = key.rpartition(".")
            if entry_id:
                sheet = sheet.replace(sheet.find(entry_id)[1].edit(**{field: value}))
            else:
                sheet = sheet.edit(**{field: value})
        return sheet

    def ceiling(self, tally: str) -> int:
        return MOST_POINTS

    def with_trackers(self, values: Mapping[str, int]) -> Self:
        wanted = ((key, values.get(key, 0), now) for key, now in self.trackers().items())
        return self._with({key: value for key, value, now in wanted if value != now})

    def with_earnings(self, of: "Document") -> Self:
        return self._with(
            {
                field: getattr(of, field)
                for field in self.earned
                if getattr(of, field) != getattr(self, field)
            }
        )

    @cached_property
    def fresh(self) -> str:
        """The build alone, as text: what a printout shows and an undo changes."""
        return self.with_trackers({}).model_dump_json(exclude_defaults=True)
