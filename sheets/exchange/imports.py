"""Uploaded sheets and campaigns, checked whole and then stored."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.urls import reverse

from rules import files as documents
from rules.core.approval import Approvals
from rules.core.belongings import Stash
from rules.core.claims import Claim
from rules.core.conditions import Conditions
from rules.core.fields import NAME_LENGTH, Json
from rules.core.haggling import Deals
from rules.core.provenance import Provenance
from rules.core.refusal import Refusal, within
from rules.games import GAMES
from sheets.builder import services as sheets
from sheets.campaigns import seating
from sheets.exchange import archives, bestiaries, events, filled, zips
from sheets.exchange.archives import CampaignFile, LogRecord
from sheets.exchange.prep import Prep
from sheets.formatting import plural
from sheets.models import (
    Campaign,
    Creature,
    Effect,
    LogEntry,
    Prompt,
    Seat,
    Sheet,
    SheetRole,
    User,
    record,
)
from sheets.models.base import new_id, new_token
from sheets.models.sheets import OFF_THE_TABLE
from sheets.printing import files

# For one request, however its files are packed.
MOST_BYTES = 4 * files.LARGEST_FILE
MOST_SHEETS = 2500  # a file counts as at least one, and so do 25 log entries or creatures


class Stored(NamedTuple):
    title: str
    url: str


class Arrival:
    """A file that has been read and checked whole. Nothing is stored until `store`."""

    def __init__(self, content: bytes, place: zips.Place | None = None) -> None:
        data = files.read(content)
        self.place, self.note = place, ""
        self.campaign: CampaignFile | None = None
        self.sheets: list[files.SheetFile] = []
        kind = documents.one_of(data, "kind", ["campaign", bestiaries.KIND, *files.KINDS])
        self.creatures = bestiaries.read(data) if kind == bestiaries.KIND else []
        if kind == "campaign":
            self._read_campaign(data)
        elif kind in files.KINDS:
            attached = files.read_sheet(data)
            sheet, self.note = filled.with_typing(attached, content)
            self.sheets, self.as_attached = [sheet], attached.document

    def _read_campaign(self, data: Json) -> None:
        documents.check_version(data, archives.VERSION)
        game = GAMES[documents.one_of(data, "game", GAMES)]
        self.campaign = CampaignFile.read(data)
        _check_sizes(data)
        self.table = game.table.build(**self.campaign.rules)
        with within("encounter"):
            self.encounter = game.encounter.load(self.campaign.encounter)
            if len(set(self.encounter.order)) < len(self.encounter.order):
                raise Refusal("a fighter is listed twice.")
        with within("stash"):
            self.stash = Stash.load(self.campaign.stash)
            for thing in self.stash.contents:
                if not any(kind.accepts(thing) for kind in game.kinds.values()):
                    raise Refusal(f"contents: {thing.name} is not of the campaign’s game.")
        self.prep = Prep(game.slug, self.campaign.pages, self.campaign.encounters)
        self.approvals = []
        for number, each in enumerate(self.campaign.sheets, start=1):
            with within(f"sheets[{number}]"):
                self.sheets.append(files.read_sheet(each.sheet))
                if self.sheets[-1].document.game != game.slug:
                    raise Refusal("game: is not the campaign’s.")
                if each.seat is not None and each.seat >= len(self.campaign.seats):
                    raise Refusal("seat: is not in the list of seats.")
                approvals = Approvals.load(each.approvals)
                self.approvals.append(approvals.renamed(documents.new_ids(each.sheet)))
                Conditions.load(each.tags)
                Deals.load(each.deals)
                if not all(map(self.sheets[-1].document.accepts, Claim.load(each.claim).things)):
                    raise Refusal("claim: holds a thing that the sheet has no place for.")
        _check_log(self.campaign.log, game.slug)
        if len({each.id for each in self.campaign.sheets}) < len(self.sheets):
            raise Refusal("sheets: two have the same id.")
        if sum(each.role == SheetRole.SHELF for each in self.campaign.sheets) > 1:
            raise Refusal("sheets: only one can have the role shelf.")

    @property
    def is_one_sheet(self) -> bool:
        return bool(self.sheets) and not self.campaign

    @property
    def weight(self) -> int:
        if not self.campaign:
            return 1 + len(self.creatures) // 25
        return 1 + len(self.sheets) + (len(self.campaign.log) + len(self.prep.foes)) // 25

    @property
    def own_ids(self) -> set[str]:
        """Of a campaign's sheets that go to whoever imports it."""
        held = self.campaign.sheets if self.campaign else ()
        return {each.id for each in held if each.seat == 0 and each.role == SheetRole.PLAYER}

    def store(self, user: User) -> Stored:
        if self.campaign:
            campaign = self._store_campaign(self.campaign, user)
            return Stored(str(campaign), reverse("party", args=[campaign.pk]))
        if self.creatures:
            new = plural(Creature.keep(user, self.creatures), "new creature")
            return Stored(new, reverse("bestiary", args=[self.creatures[0].game]))
        sheets.check_room(user)
        place = self.place
        filed = {"folder": place.folder, "deleted_from": place.deleted_from} if place else {}
        sheet = store_sheet(self.sheets[0], str(user), owner=user, **filed)
        return Stored(str(sheet), reverse("sheet", args=[sheet.pk]))

    def _store_campaign(self, file: CampaignFile, user: User) -> Campaign:
        columns = {
            "premise": file.premise,
            "counts_ready_made": file.counts_ready_made,
            "adventure": file.adventure,
            "table_data": self.table.dump(),
        }
        taken = user.name.casefold() in {"", *(seat.name.casefold() for seat in file.seats[1:])}
        name = file.seats[0].name if taken or self.place else user.name
        gm = seating.create_campaign(file.name, file.game, user, name, **columns)
        if user.name:
            user.save(update_fields=["name"])  # which taking a seat has changed to the seat's
        campaign = gm.campaign
        seats: dict[int | None, Seat] = {0: gm}
        for place, seat in enumerate(file.seats[1:], start=1):
            seats[place] = campaign.seats.create(name=seat.name, gm=seat.gm, invitation=new_token())
        ids = {each.id: new_id() for each in file.sheets}
        for each, content, approvals in zip(file.sheets, self.sheets, self.approvals, strict=True):
            if each.role == SheetRole.SHELF:
                campaign.sheets.gm_list().delete()
            holder = seats.get(each.seat) if each.role == SheetRole.PLAYER else None
            kept = each.model_dump(include={"role", "visibility", "in_play"})
            owner = holder.user if holder else None
            sheet = store_sheet(
                content,
                gm.name,
                id=ids[each.id],
                campaign=campaign,
                seat=holder,
                owner=owner,
                conditions_data=each.tags,
                deals_data=each.deals,
                claim_data=each.claim,
                code=new_token() if each.role == SheetRole.READY else None,
                things_since=1 if each.has_traded else None,
                **kept,
            )
            sheet.set_approvals(approvals)
        present = (each.id for each in file.sheets if each.role not in OFF_THE_TABLE)
        campaign.set_encounter(self.encounter.renamed({key: ids[key] for key in present}))
        self.prep.store(campaign)
        campaign.set_stash(self.stash)
        _store_log(file.log, campaign, seats, ids)
        record(campaign, gm.name, events.CampaignImported(gm=gm.name))
        return campaign


def _check_log(log: list[LogRecord], game: str) -> None:
    for place, entry in enumerate(log):
        parent, blow = entry.parent, entry.happening.result.waiting
        if parent is not None and (parent >= place or log[parent].parent is not None):
            raise Refusal(f"log[{place + 1}].parent: must be an earlier entry that has none.")
        if blow and blow.game != game:
            raise Refusal(f"log[{place + 1}]: waits for a block of another game.")


def _check_sizes(campaign: Json) -> None:
    """The rest of the file has limits in `CampaignFile` and in each sheet's document."""
    documents.check_sizes(campaign.get("encounter"), ("encounter",))
    for name, parts in (
        ("sheets", ["approvals", "deals", "claim"]),
        ("log", ["account", "happening", "effects"]),
    ):
        for index, each in enumerate(campaign.get(name, ())):
            for part in parts:
                documents.check_sizes(each.get(part), (name, index, part))


def store_sheet(content: files.SheetFile, author: str, **columns: object) -> Sheet:
    provenance = Provenance.all(content.document, "imported")
    how = events.SheetImported()
    return Sheet.start(content.document, provenance, author, how, content.portrait, **columns)


def _store_log(
    log: list[LogRecord], campaign: Campaign, seats: dict[int | None, Seat], ids: dict[str, str]
) -> None:
    entries, effects, prompts = list[LogEntry](), [], []
    for each in log:
        entry = LogEntry(
            campaign=campaign,
            seat=seats.get(each.seat),
            data=each.happening.renamed(ids).dump(),
            **each.model_dump(exclude={"seat", "happening", "effects", "parent", "waits_for"}),
        )
        entries.append(entry)
        effects += [
            Effect(
                entry=entry, sheet_id=ids.get(effect.sheet), **effect.model_dump(exclude={"sheet"})
            )
            for effect in each.effects
        ]
        waited_for = (ids[key] for key in dict.fromkeys(each.waits_for) if key in ids)
        prompts += [Prompt(campaign=campaign, entry=entry, sheet_id=key) for key in waited_for]
    LogEntry.objects.bulk_create(entries, 1000)
    # Once their parents have ids.
    for entry, each in zip(entries, log, strict=True):
        entry.parent = None if each.parent is None else entries[each.parent]
    LogEntry.objects.bulk_update([each for each in entries if each.parent], ["parent"], 1000)
    Prompt.objects.bulk_create(prompts, 1000)
    Effect.objects.bulk_create(effects, 1000)


def read_all(uploads: Iterable[tuple[str, bytes]]) -> list[tuple[str, Arrival | Refusal]]:
    """A sheet that is also in one of the campaigns comes last, in case that campaign is refused."""
    results = [(name[:NAME_LENGTH], each) for name, each in _read_each(uploads)]
    seated = {key for _, each in results if isinstance(each, Arrival) for key in each.own_ids}
    return sorted(results, key=lambda result: is_among(result[1], seated))


def is_among(arrival: Arrival | Refusal, ids: set[str]) -> bool:
    return isinstance(arrival, Arrival) and arrival.place is not None and arrival.place.id in ids


def _read_each(uploads: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, Arrival | Refusal]]:
    size = weight = 0
    for name, content in (each for upload in uploads for each in zips.unpack(*upload)):
        result = content if isinstance(content, Refusal) else _read(name, content)
        size += 0 if isinstance(content, Refusal) else len(content)
        weight += 1 if isinstance(result, Refusal) else result.weight
        if size > MOST_BYTES or weight > MOST_SHEETS:
            limit = f"{MOST_SHEETS:,} sheets and {MOST_BYTES // 2**20} MB"
            yield name, Refusal(f"Stopped here: one import takes {limit}. Import the rest apart.")
            return
        yield name, result


def _read(name: str, content: bytes) -> Arrival | Refusal:
    try:
        return Arrival(content, zips.place_of(name))
    except Refusal as refusal:
        return refusal
