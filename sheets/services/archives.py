"""The campaign file, and exporting to it."""

import io
import zipfile
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, Field

from rules.approval import Approvals
from rules.document import VERSION
from rules.encounter import Encounter
from rules.fields import Count, Flag, Line, Model, Name, Notes, Points, Word
from sheets.models import Account, LogEntry, Role, Seat, User, Visibility
from sheets.printing import files
from sheets.printing.printable import Printable
from sheets.services import seating
from sheets.services.sheets import MOST_AT_A_TABLE

MOST_LOG_ENTRIES = 50_000


class SeatRecord(Model):
    name: Name
    gm: Flag = False


class SheetRecord(Model):
    id: Line
    role: Annotated[Role, Word]
    visibility: Annotated[Visibility, Word] = Visibility.UNSEEN
    in_play: Flag = False
    seat: Points | None = None  # a position in the list of seats, from 0
    approvals: Approvals = Approvals()
    sheet: dict[str, Any]


class LogRecord(Model):
    adventure: Points
    kind: Annotated[LogEntry.Kind, Word]
    author: Line
    seat: Points | None = None
    secret: Flag = False
    undone: Flag = False
    text: Notes
    account: Account
    created: Annotated[
        AwareDatetime,
        Field(gt=datetime(2000, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC)),
    ]


class CampaignFile(Model):
    """The first seat is that of the GM who exported it."""

    version: Points
    kind: Annotated[Literal["campaign"], Word]
    game: Annotated[str, Word]
    name: Name
    notes: Notes = ""
    adventure: Count = 1
    rules: dict[str, Any] = {}
    encounter: Encounter = Encounter()
    seats: Annotated[
        list[SeatRecord], Field(min_length=1, max_length=seating.MOST_SEATS, fail_fast=True)
    ]
    sheets: Annotated[list[SheetRecord], Field(max_length=MOST_AT_A_TABLE, fail_fast=True)] = []
    log: Annotated[list[LogRecord], Field(max_length=MOST_LOG_ENTRIES, fail_fast=True)] = []


def export_campaign(gm: Seat) -> str:
    campaign = gm.campaign
    seats = [gm, *campaign.seats.exclude(pk=gm.pk).order_by("id")]
    places: dict[int | None, int] = {seat.pk: place for place, seat in enumerate(seats)}
    plain = LogRecord.model_fields.keys() - {"seat", "kind"}
    # Not validated: an export is never refused, whatever its size.
    return CampaignFile.model_construct(
        version=VERSION,
        kind="campaign",
        game=campaign.slug,
        name=campaign.name,
        notes=campaign.notes,
        adventure=campaign.adventure,
        rules=campaign.table.model_dump(),
        encounter=campaign.encounter,
        seats=[SeatRecord(name=seat.name, gm=seat.gm) for seat in seats],
        sheets=[
            SheetRecord.model_construct(
                **{name: getattr(sheet, name) for name in ("id", "in_play", "approvals")},
                role=Role(sheet.role),
                visibility=Visibility(sheet.visibility),
                seat=places.get(sheet.seat_id),
                sheet=files.as_data(Printable(sheet.document, sheet.portrait())),
            )
            for sheet in campaign.sheets.order_by("created", "id")
        ],
        log=[
            LogRecord.model_construct(
                **{name: getattr(entry, name) for name in plain},
                kind=LogEntry.Kind(entry.kind),
                seat=places.get(entry.seat_id),
            )
            for entry in campaign.log.order_by("id").iterator()
        ],
    ).model_dump_json(exclude_defaults=True)


def export_everything(user: User) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for sheet in user.sheets.iterator():
            name = files.file_name(str(sheet), f"{sheet.pk}.json")
            archive.writestr(
                f"{sheet.folder or 'sheets'}/{name}",
                files.as_json(Printable(sheet.document, sheet.portrait())),
            )
        for seat in user.seats.filter(gm=True).select_related("campaign"):
            name = files.file_name(seat.campaign.name, f"{seat.campaign_id}.json")
            archive.writestr(f"campaigns/{name}", export_campaign(seat))
    return buffer.getvalue()
