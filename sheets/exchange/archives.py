"""The campaign file, and exporting to it."""

from datetime import UTC, datetime
from typing import Annotated, Literal, Self

from pydantic import AwareDatetime, BeforeValidator, Field, PlainSerializer

from rules.core.fields import Count, Flag, Json, Line, Model, Name, Notes, Points, Text, Word
from rules.files import LARGEST_NUMBER
from sheets.builder.services import MOST_AT_A_TABLE
from sheets.campaigns import seating
from sheets.exchange import prep
from sheets.models import Category, LogEntry, Seat, SheetRole, Visibility
from sheets.models.log import Happening
from sheets.models.version_1 import Account
from sheets.printing import files
from sheets.printing.printable import Printable

VERSION = 5
MOST_LOG_ENTRIES = 50_000

Amount = Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
VersionedHappening = Annotated[
    Happening,
    BeforeValidator(lambda data: Happening.load(data) if isinstance(data, dict) else data),
    PlainSerializer(Happening.dump),
]
LogLength = Field(max_length=MOST_LOG_ENTRIES, fail_fast=True)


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
    parent: Points | None = None  # an earlier position in the log, from 0
    waits_for: Annotated[tuple[Line, ...], Field(max_length=MOST_AT_A_TABLE)] = ()  # sheets' rolls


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


class Version1Log(Model):
    log: Annotated[list[Version1LogRecord], LogLength] = []


class CampaignFile(Model):
    """The first seat is that of the GM who exported it."""

    version: Points
    kind: Annotated[Literal["campaign"], Word]
    game: Annotated[str, Word]
    name: Name
    premise: Text = ""
    notes: Notes = ""  # before version 4; they become a page of the journal
    journal: prep.Journal = []
    encounters: prep.Encounters = []
    counts_ready_made: Flag = True
    adventure: Count = 1
    rules: Json = {}
    encounter: Json = {}
    stash: Json = {}
    seats: Annotated[
        list[SeatRecord], Field(min_length=1, max_length=seating.MOST_SEATS, fail_fast=True)
    ]
    sheets: Annotated[list[SheetRecord], Field(max_length=MOST_AT_A_TABLE, fail_fast=True)] = []
    log: Annotated[list[LogRecord], LogLength] = []

    @property
    def pages(self) -> prep.Journal:
        return [prep.NoteRecord(title="Notes", text=self.notes)] * bool(self.notes) + self.journal

    @classmethod
    def read(cls, data: Json) -> Self:
        """Version 1 differs in its log, and later ones only add to 2. Stored parts carry their own."""
        file = cls.build(**data | {"log": []})
        if file.version > 1:
            return cls.build(**data)
        old = Version1Log.build(log=data.get("log", []))
        return file.edit(log=[record.upgraded() for record in old.log])


def export_campaign(gm: Seat) -> str:
    campaign = gm.campaign
    seats = [gm, *campaign.seats.exclude(pk=gm.pk).order_by("id")]
    places: dict[int | None, int] = {seat.pk: place for place, seat in enumerate(seats)}
    entries = campaign.log.order_by("id").prefetch_related("effects", "prompts").iterator(1000)
    ids = campaign.log.order_by("id").values_list("id", flat=True)
    positions: dict[int | None, int] = {key: place for place, key in enumerate(ids)}
    # Not validated: an export is never refused, whatever its size.
    return CampaignFile.model_construct(
        version=VERSION,
        kind="campaign",
        game=campaign.slug,
        name=campaign.name,
        premise=campaign.premise,
        journal=prep.journal_of(campaign),
        encounters=prep.encounters_of(campaign),
        counts_ready_made=campaign.counts_ready_made,
        adventure=campaign.adventure,
        rules=campaign.table.model_dump(),
        encounter=campaign.encounter.dump(),
        stash=campaign.stash.dump(),
        seats=[SeatRecord(name=seat.name, gm=seat.gm) for seat in seats],
        sheets=[
            SheetRecord.model_construct(
                id=sheet.pk,
                in_play=sheet.in_play,
                approvals=sheet.approvals.dump(),
                tags=sheet.conditions_data,
                has_traded=sheet.things_since is not None,
                deals=sheet.deals_data,
                claim=sheet.claim_data,
                role=SheetRole(sheet.role),
                visibility=Visibility(sheet.visibility),
                seat=places.get(sheet.seat_id),
                sheet=files.as_data(Printable(sheet.document, sheet.portrait())),
            )
            for sheet in campaign.sheets.order_by("created", "id")
        ],
        log=[_log_record(e, places.get(e.seat_id), positions.get(e.parent_id)) for e in entries],
    ).model_dump_json(exclude_defaults=True)


def _log_record(entry: LogEntry, seat: int | None, parent: int | None) -> LogRecord:
    effects = (
        EffectRecord.model_construct(
            sheet=effect.sheet_id or "",
            **{
                name: getattr(effect, name) for name in EffectRecord.model_fields.keys() - {"sheet"}
            },
        )
        for effect in sorted(entry.effects.all(), key=lambda effect: effect.pk)
    )
    plain = LogRecord.model_fields.keys() - {"seat", "category", "effects", "parent", "waits_for"}
    return LogRecord.model_construct(
        **{name: getattr(entry, name) for name in plain},
        seat=seat,
        category=Category(entry.category),
        effects=tuple(effects),
        parent=parent,
        waits_for=tuple(each.sheet_id for each in entry.prompts.all() if each.sheet_id),
    )
