"""A campaign's file, checked and stored a record at a time, with nobody in its seats."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from rules import files as documents
from rules.core.approval import Approvals
from rules.core.belongings import Stash
from rules.core.claims import Claim
from rules.core.conditions import Conditions
from rules.core.fields import Json, Model
from rules.core.haggling import Deals
from rules.core.refusal import Refusal, within
from rules.games import GAMES
from sheets.builder.services import MOST_AT_A_TABLE
from sheets.campaigns import seating
from sheets.exchange import archives, events
from sheets.exchange.archives import (
    BaseFile,
    CampaignFile,
    LogRecord,
    PartFile,
    SheetRecord,
    Version1LogRecord,
)
from sheets.exchange.arrivals import store_sheet
from sheets.exchange.prep import EncounterRecord, NoteRecord, Prep, check_game
from sheets.hosting import bulk, housekeeping
from sheets.models import Effect, LogEntry, Prompt, Seat, SheetRole, User, record
from sheets.models.base import new_id, new_token
from sheets.models.sheets import OFF_THE_TABLE
from sheets.printing import files

M = TypeVar("M", bound=Model)

ENTRIES_A_TURN = 30
# The parts of a record whose stored form sets no limits of its own.
UNLIMITED = ("approvals", "deals", "claim", "account", "happening", "effects")


class StagedCampaign:
    """Nobody has its links, so nobody can reach it before `hand_over`."""

    def __init__(self, file: CampaignFile, gm_name: str) -> None:
        game = GAMES[file.game]
        table = game.table.build(**file.rules)
        documents.check_sizes(file.encounter, ("encounter",))
        with within("encounter"):
            self.encounter = game.encounter.load(file.encounter)
            if len(set(self.encounter.order)) < len(self.encounter.order):
                raise Refusal("a fighter is listed twice.")
        with within("stash"):
            stash = Stash.load(file.stash)
            for thing in stash.contents:
                if not any(kind.accepts(thing) for kind in game.kinds.values()):
                    raise Refusal(f"contents: {thing.name} is not of the campaign’s game.")
        columns = file.model_dump(include={"premise", "counts_ready_made", "adventure"})
        with bulk.turn():
            self.campaign = campaign = seating.empty_campaign(
                file.name, file.game, gm_name, table_data=table.dump(), invitation=None, **columns
            )
            campaign.set_stash(stash)
            self.gm = campaign.seats.create(name=gm_name, gm=True)
            others = Seat.objects.bulk_create(
                Seat(campaign=campaign, name=each.name, gm=each.gm, invitation=new_token())
                for each in file.seats[1:]
            )
        self.seats: dict[int | None, Seat] = dict(enumerate([self.gm, *others]))
        self.prep, self.export, self.has_gm_list = Prep(campaign), file.export, False
        self.ids: dict[str, str] = {}  # of sheets: the new, by the file's
        self.present: dict[str, str] = {}  # those of them that can be in a fight
        self.own_ids: set[str] = set()  # the file's, of the sheets that go to whoever imports it
        self.parents: list[int | None] = []  # each log entry's id, if it can be a parent

    @staticmethod
    def read_first(data: Json) -> CampaignFile:
        documents.check_version(data, archives.VERSION)
        documents.one_of(data, "game", GAMES)
        return CampaignFile.build(**data)

    def read_part(self, data: Json, number: int) -> PartFile:
        documents.check_version(data, archives.VERSION)
        part = PartFile.build(**data)
        if (part.export, part.part) != (self.export, number):
            raise Refusal(f"This is not part {number} of the same export.")
        return part

    def add(self, file: BaseFile) -> None:
        if len(self.ids) + len(file.sheets) > MOST_AT_A_TABLE:
            raise Refusal(f"sheets: holds at most {MOST_AT_A_TABLE} entries.")
        if isinstance(file, CampaignFile) and file.notes:
            self.prep.add_note(NoteRecord(title="Notes", text=file.notes))
        for place, note in _records(NoteRecord, "journal", file.journal):
            with within(place):
                self.prep.add_note(note)
        for place, encounter in _records(EncounterRecord, "encounters", file.encounters):
            with within(place):
                self.prep.add_encounter(encounter)
        for place, sheet in _records(SheetRecord, "sheets", file.sheets):
            with within(place):
                self._add_sheet(sheet)
        for entries in bulk.batches(_log_records(file), ENTRIES_A_TURN):
            self._add_entries(entries)

    def finish(self) -> None:
        with bulk.turn():
            self.campaign.set_encounter(self.encounter.renamed(self.present))
            record(self.campaign, self.gm.name, events.CampaignImported(gm=self.gm.name))

    def hand_over(self, user: User) -> None:
        seating.check_room(user)
        Seat.objects.filter(pk=self.gm.pk).update(user=user)
        self.gm.sheets.update(owner=user)
        self.campaign.set(invitation=new_token())
        User.objects.filter(pk=user.pk, name="").update(name=self.gm.name)

    def discard_unless_handed_over(self) -> None:
        if Seat.objects.filter(pk=self.gm.pk, user=None).exists():
            with bulk.turn():
                housekeeping.discard_campaign(self.campaign)

    def _add_sheet(self, each: SheetRecord) -> None:
        content = files.read_sheet(each.sheet)
        self._check_sheet(each, content)
        approvals = Approvals.load(each.approvals).renamed(documents.new_ids(each.sheet))
        self.ids[each.id] = key = new_id()
        holder = self.seats.get(each.seat) if each.role == SheetRole.PLAYER else None
        if holder == self.gm:
            self.own_ids.add(each.id)
        if each.role not in OFF_THE_TABLE:
            self.present[each.id] = key
        with bulk.turn():
            if each.role == SheetRole.SHELF:
                self.campaign.sheets.gm_list().delete()
                self.has_gm_list = True
            sheet = store_sheet(
                content,
                self.gm.name,
                id=key,
                campaign=self.campaign,
                seat=holder,
                conditions_data=each.tags,
                deals_data=each.deals,
                claim_data=each.claim,
                code=new_token() if each.role == SheetRole.READY else None,
                things_since=1 if each.has_traded else None,
                **each.model_dump(include={"role", "visibility", "in_play"}),
            )
            sheet.set_approvals(approvals)

    def _check_sheet(self, each: SheetRecord, content: files.SheetFile) -> None:
        check_game(content.document, self.campaign)
        if each.seat is not None and each.seat not in self.seats:
            raise Refusal("seat: is not in the list of seats.")
        if each.id in self.ids:
            raise Refusal("id: two sheets have the same id.")
        if each.role == SheetRole.SHELF and self.has_gm_list:
            raise Refusal("role: only one can have the role shelf.")
        Conditions.load(each.tags)
        Deals.load(each.deals)
        if not all(map(content.document.accepts, Claim.load(each.claim).things)):
            raise Refusal("claim: holds a thing that the sheet has no place for.")

    def _add_entries(self, records: list[tuple[str, LogRecord]]) -> None:
        rows = [(place, each, self._entry(place, each)) for place, each in bulk.paced(records)]
        effects, prompts, parts = list[Effect](), list[Prompt](), []
        for _, each, entry in rows:
            for effect in each.effects:
                columns = effect.model_dump(exclude={"sheet"})
                effects.append(Effect(entry=entry, sheet_id=self.ids.get(effect.sheet), **columns))
            for key in filter(None, map(self.ids.get, dict.fromkeys(each.waits_for))):
                prompts.append(Prompt(campaign=self.campaign, entry=entry, sheet_id=key))
        with bulk.turn():
            LogEntry.objects.bulk_create(entry for *_, entry in rows)
            for place, each, entry in rows:  # now that their parents have ids
                if each.parent is not None:
                    entry.parent_id = self._parent(place, each.parent)
                    parts.append(entry)
                self.parents.append(None if entry.parent_id else entry.pk)
            LogEntry.objects.bulk_update(parts, ["parent"])
            Prompt.objects.bulk_create(prompts)
            Effect.objects.bulk_create(effects)

    def _entry(self, place: str, each: LogRecord) -> LogEntry:
        blow = each.happening.result.waiting
        if blow and blow.game != self.campaign.slug:
            raise Refusal(f"{place}: waits for a block of another game.")
        return LogEntry(
            campaign=self.campaign,
            seat=self.seats.get(each.seat),
            data=each.happening.renamed(self.ids).dump(),
            **each.model_dump(exclude={"seat", "happening", "effects", "parent", "waits_for"}),
        )

    def _parent(self, place: str, position: int) -> int:
        if position < len(self.parents) and (key := self.parents[position]):
            return key
        raise Refusal(f"{place}.parent: must be an earlier entry that has none.")


def _log_records(file: BaseFile) -> Iterator[tuple[str, LogRecord]]:
    """Only version 1 needs upgrading here. The JSON inside a record has a version of its own."""
    if file.version > 1:
        return _records(LogRecord, "log", file.log)
    return ((place, old.upgraded()) for place, old in _records(Version1LogRecord, "log", file.log))


def _records(kind: type[M], name: str, listed: Iterable[object]) -> Iterator[tuple[str, M]]:
    """Each with its place in the file."""
    for index, data in enumerate(bulk.paced(listed)):
        place = f"{name}[{index + 1}]"
        with within(place):
            if not isinstance(data, dict):
                raise Refusal("must be an object in {curly brackets}.")
            for part in UNLIMITED:
                documents.check_sizes(data.get(part), (part,))
            found = kind.build(**data)
        yield place, found
