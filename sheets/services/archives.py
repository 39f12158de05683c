"""Whole campaigns as files, and importing files of any kind."""

import io
import zipfile
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, Field

from rules import files as documents
from rules.approval import Approvals
from rules.document import VERSION
from rules.encounter import Encounter
from rules.fields import Count, Flag, Line, Model, Name, Notes, Points, Word
from rules.games import GAMES
from rules.provenance import Provenance
from rules.refusal import Refusal
from sheets.models import Account, Campaign, LogEntry, Role, Seat, Sheet, User, Visibility
from sheets.models.base import new_id, new_token
from sheets.printing import files
from sheets.printing.printable import Printable
from sheets.services import seating, sheets
from sheets.services.sheets import MOST_AT_A_TABLE

MOST_LOG_ENTRIES = 200_000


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
    secret: Flag
    undone: Flag
    text: Notes
    account: Account
    created: AwareDatetime


class CampaignFile(Model):
    """The first seat is that of the GM who exported it."""

    version: Points = VERSION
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
    plain = LogRecord.model_fields.keys() - {"seat"}
    return CampaignFile.build(
        kind="campaign",
        game=campaign.slug,
        name=campaign.name,
        notes=campaign.notes,
        adventure=campaign.adventure,
        rules=campaign.table.model_dump(),
        encounter=campaign.encounter,
        seats=[{"name": seat.name, "gm": seat.gm} for seat in seats],
        sheets=[
            {
                name: getattr(sheet, name)
                for name in ("id", "role", "visibility", "in_play", "approvals")
            }
            | {
                "seat": places.get(sheet.seat_id),
                "sheet": files.as_data(Printable(sheet.document, sheet.portrait())),
            }
            for sheet in campaign.sheets.order_by("created", "id")
        ],
        log=[
            {name: getattr(entry, name) for name in plain} | {"seat": places.get(entry.seat_id)}
            for entry in campaign.log.order_by("id").iterator()
        ],
    ).model_dump_json()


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


class Arrival:
    """A file that has been read and checked whole. Nothing is stored until `store`."""

    def __init__(self, content: bytes) -> None:
        data = files.read(content)
        self.campaign: CampaignFile | None = None
        if documents.one_of(data, "kind", ["campaign", *files.KINDS]) != "campaign":
            self.sheets = [files.read_sheet(data)]
            return
        documents.check_version(data)
        game = GAMES[documents.one_of(data, "game", GAMES)]
        self.campaign, self.sheets = CampaignFile.build(**data), []
        self.table = game.table.build(**self.campaign.rules)
        for place, record in enumerate(self.campaign.sheets, start=1):
            try:
                self.sheets.append(files.read_sheet(record.sheet))
                if self.sheets[-1].document.game != game.slug:
                    raise Refusal("game: is not the campaign’s.")
                if record.seat is not None and record.seat >= len(self.campaign.seats):
                    raise Refusal("seat: is not in the list of seats.")
            except Refusal as refusal:
                raise Refusal(f"sheets[{place}]: {refusal}") from None
        if len({record.id for record in self.campaign.sheets}) < len(self.sheets):
            raise Refusal("sheets: two have the same id.")
        if sum(record.role == Role.SHELF for record in self.campaign.sheets) > 1:
            raise Refusal("sheets: only one can have the role shelf.")

    def store(self, user: User) -> Sheet | Campaign:
        if self.campaign:
            return self._store_campaign(self.campaign, user)
        sheets.check_room(user)
        return _store_sheet(self.sheets[0], str(user), owner=user)

    def _store_campaign(self, file: CampaignFile, user: User) -> Campaign:
        columns = {
            "notes": file.notes,
            "adventure": file.adventure,
            "table_json": self.table.model_dump_json(),
        }
        gm = seating.found(file.name, file.game, user, user.name or file.seats[0].name, **columns)
        campaign = gm.campaign
        seats: dict[int | None, Seat] = {0: gm}
        for place, seat in enumerate(file.seats[1:], start=1):
            seats[place] = campaign.seats.create(name=seat.name, gm=seat.gm, invitation=new_token())
        ids = {record.id: new_id() for record in file.sheets}
        for record, content in zip(file.sheets, self.sheets, strict=True):
            if record.role == Role.SHELF:
                sheets.shelf(campaign).delete()
            holder = seats.get(record.seat) if record.role == Role.PLAYER else None
            kept = record.model_dump(include={"role", "visibility", "in_play"})
            owner = holder.user if holder else None
            sheet = _store_sheet(
                content,
                gm.name,
                id=ids[record.id],
                campaign=campaign,
                seat=holder,
                owner=owner,
                **kept,
            )
            sheet.set_approvals(record.approvals)
        campaign.set_encounter(file.encounter.renamed(ids))
        LogEntry.objects.bulk_create(
            (_log_entry(each, campaign, seats, ids) for each in file.log), 1000
        )
        seating.announce(campaign, gm.name, f"Imported. Its approvals are now {gm.name}’s.")
        return campaign


def _store_sheet(content: files.SheetFile, author: str, **columns: Any) -> Sheet:
    provenance = Provenance.all(content.document, "imported")
    sheet = Sheet.start(content.document, provenance, author, "Imported", **columns)
    if content.portrait:
        sheet.set_portrait(content.portrait)
    return sheet


def _log_entry(
    record: LogRecord, campaign: Campaign, seats: dict[int | None, Seat], ids: dict[str, str]
) -> LogEntry:
    entry = LogEntry(
        campaign=campaign,
        seat=seats.get(record.seat),
        **record.model_dump(exclude={"seat", "account"}),
    )
    account = record.account
    effects = {ids[key]: amounts for key, amounts in account.effects.items() if key in ids}
    entry.account = account.edit(
        effects=effects, target=ids.get(account.target, account.target), fired=()
    )
    return entry
