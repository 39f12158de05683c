"""What has happened at a table, or to a sheet on its own."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

from django.db import models
from django.utils import timezone
from pydantic import SerializeAsAny

from rules.core.combat import Blow
from rules.core.fields import Model, Points
from rules.core.steps import ShownStep, Side, Step
from rules.core.stored import KINDS, Fact, Stored
from sheets.models.base import CompactEncoder
from sheets.models.campaigns import Campaign, Seat
from sheets.models.sheets import Sheet

MOST_FACES = 24  # beyond which the log keeps only the sum


class Category(models.TextChoices):
    ROLL = "roll"
    ATTACK = "attack"
    CHANGE = "change"
    APPROVAL = "approval"
    AWARD = "award"
    TRADE = "trade"
    MESSAGE = "message"
    EVENT = "event"


class Event(Fact):
    """The headline of a log entry. Each feature declares its own, in its `events.py`."""

    category: ClassVar[Category] = Category.EVENT
    leads_to: ClassVar[str] = ""  # the page where whoever is told of it can act, by its url's name


class TextEvent(Event):
    """As release 1.0 stored every event: in words."""

    kind = "text"
    words = "{text}"

    text: str


class Reach(NamedTuple):
    """What an operation may change. Whoever makes one holds the lock."""

    campaign: Campaign | None
    author: str
    sheet: Callable[[str], Sheet]  # by id; one that has left the table is refused


class Operation(Fact):
    """A change that is no plain amount, such as a condition or a moved item. It has an inverse."""

    def apply(self, reach: Reach) -> None:
        """Refuse, if things are no longer as it needs them."""
        raise NotImplementedError

    def inverse(self) -> "Operation":
        raise NotImplementedError

    def renamed(self, ids: Mapping[str, str]) -> Self:
        """For sheets that have new ids."""
        raise NotImplementedError


class RollResult(Model):
    steps: tuple[SerializeAsAny[Step], ...] = ()
    hidden: tuple[Side, ...] = ()  # whose figures players may not see
    actor: str = ""
    target: str = ""
    by_foe: bool = False  # the actor was of the opposition
    waiting: SerializeAsAny[Blow] | None = None
    fired: tuple[str, ...] = ()  # the marks that it made on the encounter
    fight: Points = 0
    round: Points = 0

    def shown(self, to_gm: bool) -> list[ShownStep]:
        return [step.shown(() if to_gm else self.hidden) for step in self.steps]

    def abridged(self) -> Self:
        return self.edit(steps=[*map(_brief, self.steps)])


class Happening(Stored):
    event: SerializeAsAny[Event]
    result: RollResult = RollResult()
    operations: tuple[SerializeAsAny[Operation], ...] = ()

    def renamed(self, ids: Mapping[str, str]) -> Self:
        """For sheets that have new ids. Its marks on a fight do not carry over."""
        actor, target = (ids.get(key, key) for key in (self.result.actor, self.result.target))
        return self.edit(
            result=self.result.edit(actor=actor, target=target, fired=()),
            operations=[each.renamed(ids) for each in self.operations],
        )


class LogQuerySet(models.QuerySet["LogEntry"]):
    def visible_at(self, campaign: str, seat: int | None, gm: bool) -> Self:
        """With no seat, only those that every player sees."""
        entries = self.filter(campaign=campaign)
        own = models.Q() if seat is None else models.Q(seat=seat)
        return entries if gm else entries.filter(models.Q(secret=False) | own)


class LogEntry(models.Model):
    """Never deleted: an undo marks the entry, and is an entry itself."""

    # In a campaign's log, or else in that of a sheet on its own.
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, null=True, related_name="log", db_index=False
    )
    sheet = models.ForeignKey(Sheet, models.CASCADE, null=True, related_name="log", db_index=False)
    # A group's attack holds each roll, and a request for rolls its answers.
    parent = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="parts")
    adventure = models.PositiveIntegerField(default=0)
    category = models.CharField(max_length=10, choices=Category)
    author = models.CharField(max_length=200)
    # The player whom it concerns: they may read it if it is secret, and undo it if it is theirs.
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    secret = models.BooleanField(default=False)
    data = models.JSONField(default=dict, encoder=CompactEncoder)
    reversible = models.BooleanField(default=False)  # it can be undone, and then redone
    undone = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    objects = LogQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "id"]),
            models.Index(fields=["campaign", "adventure", "category"], name="log_by_category"),
            models.Index(fields=["campaign", "category", "id"], name="log_ledger"),
            models.Index(fields=["sheet", "id"]),
        ]

    def __str__(self) -> str:
        return str(self.event)

    @cached_property
    def happening(self) -> Happening:
        return Happening.load(self.data)

    @property
    def event(self) -> Event:
        return self.happening.event

    @property
    def result(self) -> RollResult:
        return self.happening.result

    # A live page asks these two of every entry that it lists, to tell which rows need drawing.
    # They read the stored JSON, where `event` and `result` would validate all of its steps.

    def is_of(self, kind: type[Event]) -> bool:
        return issubclass(KINDS[self.data["event"]["kind"]], kind)

    def sheet_on(self, side: Side) -> str:
        """The id of the sheet that acted, or was the target, if there was one."""
        return str(self.data.get("result", {}).get(side, ""))

    @property
    def is_roll(self) -> bool:
        return self.category in (Category.ROLL, Category.ATTACK)

    @property
    def is_award(self) -> bool:
        return self.category == Category.AWARD

    @property
    def is_message(self) -> bool:
        return self.category == Category.MESSAGE

    def amend(self, result: RollResult) -> None:
        """For an attack that has waited, and is news again now that it is over."""
        self.happening = self.happening.edit(result=result.edit(waiting=None).abridged())
        self.data, self.created = self.happening.dump(), timezone.now()
        self.save(update_fields=["data", "created"])

    def spoken(self, to_gm: bool) -> str:
        """The entry and its steps as sentences, for a message or a screen reader."""
        sentences = [str(self).rstrip(".")]
        for step in self.result.shown(to_gm):
            verdict = step.verdict or (step.roll and step.roll.total)
            sentences.append(f"{step.label}: {verdict}{f' ({step.why})' if step.why else ''}")
        return ". ".join(sentences) + "."


class Effect(models.Model):
    """An amount that an entry added to one of a sheet's tallies. An entry may have many."""

    entry = models.ForeignKey(LogEntry, models.CASCADE, related_name="effects")
    sheet = models.ForeignKey(Sheet, models.SET_NULL, null=True, related_name="effects")
    # The sheet's name when it left the table, unless that was hidden from the players.
    left_as = models.CharField(max_length=200, default="")
    tally = models.CharField(max_length=40)
    amount = models.IntegerField()
    # What it comes to now: nothing once undone, and a healing shrinks if the wound is undone.
    applied = models.IntegerField()
    undone = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.tally} {self.amount:+}"


class Prompt(models.Model):
    """An entry that waits: for a sheet's roll, or else for a seat to read it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="prompts")
    entry = models.ForeignKey(LogEntry, models.CASCADE, related_name="prompts")
    sheet = models.ForeignKey(Sheet, models.CASCADE, null=True, related_name="prompts")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="prompts")

    def __str__(self) -> str:
        return str(self.entry)


def record(
    where: Campaign | Sheet,
    author: str,
    event: Event,
    result: RollResult | None = None,
    effects: Sequence[Effect] = (),
    seat_id: int | None = None,
    secret: bool = False,
    *,
    operations: Sequence[Operation] = (),
    parent: LogEntry | None = None,
    tell: Iterable[int | None] = (),
) -> LogEntry:
    """The one function that adds to a log, for a caller that holds the lock.

    The seats in `tell` are shown the entry on whichever page they are, even if it is secret.
    """
    result = (result or RollResult()).abridged()
    happening = Happening(event=event, result=result, operations=tuple(operations))
    entry = LogEntry(
        category=event.category,
        author=author,
        seat_id=seat_id,
        secret=secret,
        data=happening.dump(),
        reversible=bool(effects or operations or result.fired or result.waiting),
        parent=parent,
    )
    if isinstance(where, Campaign):
        entry.campaign, entry.adventure = where, where.adventure
    else:
        entry.sheet = where
    entry.save()
    for effect in effects:
        effect.entry = entry
        effect.save()
    if isinstance(where, Campaign):
        seats = (each for each in dict.fromkeys(tell) if each)
        Prompt.objects.bulk_create(Prompt(campaign=where, entry=entry, seat_id=s) for s in seats)
    return entry


def _brief(step: Step) -> Step:
    if step.roll and len(step.roll.faces) > MOST_FACES:
        return step.edit(roll=replace(step.roll, faces=()))
    return step
