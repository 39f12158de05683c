"""What a campaign's file holds. A large campaign's lists go on in further files, its parts."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AwareDatetime, BeforeValidator, Field, PlainSerializer

from rules.core.fields import Count, Flag, Json, Line, Model, Name, Notes, Points, Text, Whole, Word
from rules.files import LARGEST_NUMBER
from sheets.builder.services import MOST_AT_A_TABLE
from sheets.campaigns import seating
from sheets.models import Category, SheetRole, Visibility
from sheets.models.log import Happening
from sheets.models.version_1 import Account

VERSION = 6
KIND, PART_KIND = "campaign", "campaign_part"

Amount = Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
VersionedHappening = Annotated[
    Happening,
    BeforeValidator(lambda data: Happening.load(data) if isinstance(data, dict) else data),
    PlainSerializer(Happening.dump),
]


class SeatRecord(Model):
    name: Name
    gm: Flag = False


class SheetRecord(Model):
    id: Line
    role: Annotated[SheetRole, Word]
    visibility: Annotated[Visibility, Word] = Visibility.UNSEEN
    in_play: Flag = False
    seat: Points | None = None  # a position in the list of seats, from 0
    approvals: Json = {}
    tags: Json = {}  # its conditions
    has_traded: Flag = False  # so its gear is no longer refunded
    deals: Json = {}
    claim: Json = {}
    sheet: Json


class EffectRecord(Model):
    sheet: Line = ""
    left_as: Line = ""
    tally: Annotated[Line, Field(max_length=40)]
    amount: Amount
    applied: Amount
    undone: Flag = False


class BaseLogRecord(Model):
    adventure: Points
    author: Line
    seat: Points | None = None
    secret: Flag = False
    undone: Flag = False
    created: Annotated[
        AwareDatetime,
        Field(gt=datetime(2000, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC)),
    ]


class LogRecord(BaseLogRecord):
    category: Annotated[Category, Word]
    happening: VersionedHappening
    reversible: Flag = False
    effects: tuple[EffectRecord, ...] = ()
    parent: Annotated[int, Field(ge=0), Whole] | None = None  # an earlier position, from 0
    waits_for: Annotated[tuple[Line, ...], Field(max_length=MOST_AT_A_TABLE)] = ()  # sheet ids


class Version1LogRecord(BaseLogRecord):
    kind: Annotated[Category, Word]
    text: Notes
    account: Account

    def upgraded(self) -> LogRecord:
        amounts = [] if self.undone else self.account.amounts()
        return LogRecord.build(
            **{name: getattr(self, name) for name in BaseLogRecord.model_fields},
            category=self.kind,
            happening=self.account.happening(self.text),
            reversible=self.account.reversible(self.undone),
            effects=[{"sheet": s, "tally": t, "amount": n, "applied": n} for s, t, n in amounts],
        )


class BaseFile(Model):
    """The records in its lists are checked as each is stored, so that few are in memory at once."""

    version: Points
    export: Line = ""  # the same in all the parts of one
    continues: Flag = False
    journal: list[object] = []
    encounters: list[object] = []
    sheets: list[object] = []
    log: list[object] = []


class CampaignFile(BaseFile):
    """The first seat is that of the GM who exported it."""

    kind: Annotated[Literal["campaign"], Word]
    game: Annotated[str, Word]
    name: Name
    premise: Text = ""
    notes: Notes = ""  # before version 4; they become a page of the journal
    counts_ready_made: Flag = True
    adventure: Count = 1
    rules: Json = {}
    encounter: Json = {}
    stash: Json = {}
    seats: Annotated[
        list[SeatRecord], Field(min_length=1, max_length=seating.MOST_SEATS, fail_fast=True)
    ]


class PartFile(BaseFile):
    kind: Annotated[Literal["campaign_part"], Word]
    part: Count  # from 2
