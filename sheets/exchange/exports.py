"""A campaign, or all of a user's work, as files that an import takes."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from rules.core.fields import Model
from rules.core.refusal import Refusal
from sheets.exchange import archives, bestiaries, paths, prep
from sheets.exchange.archives import (
    BaseFile,
    CampaignFile,
    EffectRecord,
    LogRecord,
    PartFile,
    SeatRecord,
    SheetRecord,
)
from sheets.exchange.zips import Member
from sheets.hosting import bulk
from sheets.models import Campaign, Category, LogEntry, Seat, Sheet, SheetRole, User, Visibility
from sheets.models.base import new_id
from sheets.printing import files
from sheets.printing.printable import Printable

PART_LENGTH = 2_000_000  # characters; with one more record, still within any limit on a file
CREATURES_A_FILE = 100
ROWS = 40  # read at once

Places = dict[int | None, int]  # positions in one of the file's lists, by id


def everything(user: User) -> Iterator[Iterable[Member]]:
    """In groups for one import each: a GM's own character arrives once only beside its campaign."""
    seats = list(user.seats.filter(gm=True).select_related("campaign").order_by("id"))
    own = user.sheets.order_by("updated").values_list("pk", flat=True)
    for key in list(own.exclude(seat__in=seats)):
        yield _sheet_files([key])
    for seat in seats:
        campaign = campaign_files(seat, paths.of_campaign(seat.campaign))
        yield chain(_sheet_files(own.filter(seat=seat)), campaign)
    creatures = (row.document for row in user.creatures.order_by("slug", "id"))
    for number, some in enumerate(bulk.batches(bulk.paced(creatures), CREATURES_A_FILE), start=1):
        name = "bestiary.json" if number == 1 else f"bestiary-{number}.json"
        yield [Member(name, bestiaries.export(some))]


def _sheet_files(keys: Iterable[str]) -> Iterator[Member]:
    for sheet in Sheet.objects.filter(pk__in=list(keys)).order_by("updated"):
        text = files.as_json(Printable(sheet.document, sheet.portrait()))
        yield Member(paths.of_sheet(sheet), text)


def campaign_files(gm: Seat, name: str) -> Iterator[Member]:
    """Not validated: no export is refused for its size."""
    campaign, export = gm.campaign, new_id()
    seats = [gm, *campaign.seats.exclude(pk=gm.pk).order_by("id")]
    file: BaseFile = _first_file(campaign, seats)
    number, length, lists = 1, 0, defaultdict[str, list[str]](list)
    for key, record in bulk.paced(_records(campaign, seats)):
        if length >= PART_LENGTH:
            continued = file.model_copy(update={"export": export, "continues": True})
            yield Member(paths.of_part(name, number), _as_json(continued, lists))
            number, length, lists = number + 1, 0, defaultdict(list)
            file = PartFile(
                version=archives.VERSION, kind="campaign_part", export=export, part=number
            )
        lists[key].append(text := record.model_dump_json(exclude_defaults=True))
        length += len(text)
    yield Member(paths.of_part(name, number), _as_json(file, lists))


def _as_json(file: BaseFile, lists: dict[str, list[str]]) -> str:
    """The records are JSON already."""
    listed = (f",{json.dumps(key)}:[{','.join(records)}]" for key, records in lists.items())
    return "".join([file.model_dump_json(exclude_defaults=True).removesuffix("}"), *listed, "}"])


def _first_file(campaign: Campaign, seats: list[Seat]) -> CampaignFile:
    return CampaignFile.model_construct(
        version=archives.VERSION,
        kind="campaign",
        game=campaign.slug,
        name=campaign.name,
        premise=campaign.premise,
        counts_ready_made=campaign.counts_ready_made,
        adventure=campaign.adventure,
        rules=campaign.table.model_dump(),
        encounter=campaign.encounter.dump(),
        stash=campaign.stash.dump(),
        seats=[SeatRecord(name=seat.name, gm=seat.gm) for seat in seats],
    )


def _records(campaign: Campaign, seats: list[Seat]) -> Iterator[tuple[str, Model]]:
    """Each with its list's name. Play may go on meanwhile, so the log ends where the sheets were."""
    places: Places = {seat.pk: place for place, seat in enumerate(seats)}
    unsettled = _unsettled(campaign)
    sheets = list(campaign.sheets.order_by("created", "id"))
    keys = list(campaign.log.order_by("id").values_list("id", flat=True))
    positions: Places = {key: place for place, key in enumerate(keys)}
    yield from (("journal", each) for each in prep.journal_of(campaign))
    yield from (("encounters", each) for each in prep.encounters_of(campaign))
    yield from (("sheets", _sheet_record(each, places)) for each in sheets)
    for some in bulk.batches(keys, ROWS):
        entries = LogEntry.objects.filter(pk__in=some).order_by("id")
        for entry in entries.prefetch_related("effects", "prompts"):
            yield (
                "log",
                _log_record(entry, places.get(entry.seat_id), positions.get(entry.parent_id)),
            )
    if any(key in positions for key in unsettled ^ _unsettled(campaign)):
        raise Refusal(
            f"A roll at {campaign} was blocked or undone meanwhile, so its log and its sheets "
            "would not agree. Export it again."
        )


def _unsettled(campaign: Campaign) -> set[int]:
    """The entries that are undone, or wait for a roll."""
    waiting = campaign.prompts.filter(seat=None).values_list("entry", flat=True)
    return {*waiting, *campaign.log.filter(undone=True).values_list("pk", flat=True)}


def _sheet_record(sheet: Sheet, places: Places) -> SheetRecord:
    return SheetRecord.model_construct(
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
