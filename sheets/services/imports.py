"""Uploaded sheets and campaigns, checked whole and then stored."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

from rules import files as documents
from rules.fields import NAME_LENGTH
from rules.games import GAMES
from rules.provenance import Provenance
from rules.refusal import Refusal
from sheets.models import Campaign, LogEntry, Role, Seat, Sheet, User
from sheets.models.base import new_id, new_token
from sheets.printing import files
from sheets.services import seating, sheets
from sheets.services.archives import CampaignFile, LogRecord

# For one request, however its files are packed.
MOST_BYTES = 4 * files.LARGEST_FILE
MOST_SHEETS = 2500  # a file counts as at least one, and so do 25 log entries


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
        _check_sizes(data)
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

    @property
    def weight(self) -> int:
        return 1 + len(self.sheets) + len(self.campaign.log) // 25 if self.campaign else 1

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
        taken = user.name.casefold() in {"", *(seat.name.casefold() for seat in file.seats[1:])}
        name = file.seats[0].name if taken else user.name
        gm = seating.found(file.name, file.game, user, name, **columns)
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
            sheet.set_approvals(record.approvals.renamed(documents.new_ids(record.sheet)))
        campaign.set_encounter(file.encounter.renamed(ids))
        LogEntry.objects.bulk_create(
            (_log_entry(each, campaign, seats, ids) for each in file.log), 1000
        )
        seating.announce(campaign, gm.name, f"Imported. Its approvals are now {gm.name}’s.")
        return campaign


def _check_sizes(campaign: dict[str, Any]) -> None:
    """The rest of the file has limits in `CampaignFile` and in each sheet's document."""
    documents.check_sizes(campaign.get("encounter"), ("encounter",))
    for name, part in (("sheets", "approvals"), ("log", "account")):
        for index, record in enumerate(campaign.get(name, ())):
            documents.check_sizes(record.get(part), (name, index, part))


def _store_sheet(content: files.SheetFile, author: str, **columns: Any) -> Sheet:
    provenance = Provenance.all(content.document, "imported")
    return Sheet.start(
        content.document, provenance, author, "Imported", content.portrait, **columns
    )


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


def read_all(uploads: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, Arrival | Refusal]]:
    size = weight = 0
    for name, content in (each for upload in uploads for each in _unpack(*upload)):
        result = content if isinstance(content, Refusal) else _read(content)
        size += 0 if isinstance(content, Refusal) else len(content)
        weight += 1 if isinstance(result, Refusal) else result.weight
        if size > MOST_BYTES or weight > MOST_SHEETS:
            limit = f"{MOST_SHEETS:,} sheets and {MOST_BYTES // 2**20} MB"
            yield name, Refusal(f"Stopped here: one import takes {limit}. Import the rest apart.")
            return
        yield name, result


def _read(content: bytes) -> Arrival | Refusal:
    try:
        return Arrival(content)
    except Refusal as refusal:
        return refusal


def _unpack(name: str, content: bytes) -> Iterator[tuple[str, bytes | Refusal]]:
    if not content.startswith(b"PK\x03\x04"):
        yield name, content
        return
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in archive.infolist():
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise zipfile.BadZipFile  # other methods unpack with no bound on memory
                if not member.is_dir():
                    with archive.open(member) as file:
                        yield member.filename[:NAME_LENGTH], file.read(files.LARGEST_FILE + 1)
    except Exception:  # a damaged zip can raise nearly anything
        yield name, Refusal("This zip file is damaged, locked, or packed in an unusual way.")
