from datetime import datetime
from typing import Annotated, NamedTuple

from django.db import models
from django.utils import timezone
from pydantic import Field

from rules.checks import Side, Step
from rules.fields import Model
from sheets.models.base import Parsed, parse
from sheets.models.campaigns import Campaign, Seat
from sheets.models.sheets import Sheet


class Account(Model):
    """What was rolled, and what it changed."""

    steps: tuple[Step, ...] = ()
    hidden: tuple[Side, ...] = ()  # whose figures players may not see
    effects: dict[str, dict[str, int]] = {}  # by sheet, the amounts added to its tallies
    target: str = ""
    fired: tuple[str, ...] = ()
    round: Annotated[int, Field(ge=0)] = 0

    def shown(self, gm: bool) -> list[Step]:
        return [step if gm else step.hiding(set(self.hidden)) for step in self.steps]


class Told(NamedTuple):
    """An entry as a value, so that its markup can be cached."""

    pk: int
    kind: str
    author: str
    text: str
    secret: bool
    undone: bool
    created: datetime
    account_json: str

    @property
    def account(self) -> Account:
        account: Account = parse(self.account_json, Account)
        return account


class LogEntry(models.Model):
    """Never deleted: an undo marks the entry, and is an entry itself."""

    class Kind(models.TextChoices):
        ROLL = "roll"
        ATTACK = "attack"
        CHANGE = "change"
        APPROVAL = "approval"
        AWARD = "award"
        MESSAGE = "message"
        EVENT = "event"

    # In a campaign's log, or else in that of a sheet on its own.
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, null=True, related_name="log", db_index=False
    )
    sheet = models.ForeignKey(Sheet, models.CASCADE, null=True, related_name="log", db_index=False)
    adventure = models.PositiveIntegerField(default=0)
    kind = models.CharField(max_length=10, choices=Kind)
    author = models.CharField(max_length=200)
    # The player whom it concerns: they may read it if it is secret, and undo it if it is theirs.
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    secret = models.BooleanField(default=False)
    text = models.TextField()
    account_json = models.TextField(default="{}")
    undone = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    account = Parsed("account_json", Account)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "id"]),
            models.Index(fields=["campaign", "adventure", "kind"]),
            models.Index(fields=["sheet", "id"]),
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def told(self) -> Told:
        return Told(*(getattr(self, name) for name in Told._fields))
