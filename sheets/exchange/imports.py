"""One request's files. Each is read, checked and stored where nobody can reach it, and then dropped.

Only the handing over is in the action's transaction, so that is short, and happens once or never.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import NamedTuple

from django.urls import reverse

from rules.core.fields import NAME_LENGTH, Json
from rules.core.refusal import Refusal, within
from sheets.builder import services as sheets
from sheets.campaigns import seating
from sheets.exchange import archives, arrivals, bestiaries, paths, uploads
from sheets.exchange.arrivals import Arrival
from sheets.exchange.staging import StagedCampaign
from sheets.exchange.zips import Given
from sheets.formatting import plural
from sheets.hosting import bulk, housekeeping
from sheets.models import Creature, Sheet, SheetUpload, User
from sheets.printing import files

ALL_AT_ONCE = "Import the campaign’s zip, or all of its files at once."


class Imported(NamedTuple):
    text: str  # without a `url`, why it was refused
    url: str = ""
    note: str = ""
    is_held: bool = False  # as an update to the sheet of that title
    file: str = ""


@dataclass
class Staged:
    """A file that has been read, and what is left to do for it in the action's transaction."""

    name: str
    result: Imported
    take: Callable[[], None] = lambda: None
    is_sheet: bool = False

    def hand_over(self) -> None:
        try:
            self.take()
        except Refusal as refusal:
            self.result = Imported(str(refusal))

    def is_among(self, exported_ids: set[str]) -> bool:
        place = paths.place_of(self.name)
        return place is not None and place.id in exported_ids


class Batch:
    def __init__(self, user: User, given: list[Given]) -> None:
        self.user, self.given = user, given
        self.by_name = {each.name: each for each in given}
        self.staged: list[Staged] = []
        self.sheet_ids: list[str] = []
        self.campaigns: list[StagedCampaign] = []
        self.creatures: list[Creature] = []
        self.updated: set[Sheet] = set()
        self.in_parts: set[str] = set()  # the names of campaigns, which read their own later parts
        self.owned = user.sheets.count()

    def stage(self) -> None:
        for each in bulk.paced(sorted(self.given, key=lambda file: paths.is_later_part(file.name))):
            if paths.is_later_part(each.name) and paths.first_part(each.name) in self.in_parts:
                continue
            try:
                self.staged.append(self._stage(each.name, each.read()))
            except Refusal as refusal:
                self.staged.append(Staged(each.name, Imported(str(refusal))))

    def _stage(self, name: str, content: bytes) -> Staged:
        data = files.read(content, bulk.give_way)
        match arrivals.kind_of(data):
            case archives.KIND:
                return self._stage_campaign(name, data)
            case archives.PART_KIND:
                raise Refusal(f"This is a later part of a campaign. {ALL_AT_ONCE}")
            case bestiaries.KIND:
                return self._stage_creatures(name, data)
        arrival = Arrival.read(data, content)
        if sheet := self._updated_by(name, arrival):
            return self._stage_update(name, arrival, sheet)
        return self._stage_sheet(name, arrival)

    def _stage_sheet(self, name: str, arrival: Arrival) -> Staged:
        sheets.check_count(self.owned + len(self.sheet_ids))
        place = paths.place_of(name)
        filed = {"folder": place.folder, "deleted_from": place.deleted_from} if place else {}
        with bulk.turn():
            sheet = arrivals.store_sheet(arrival.sheet, str(self.user), **filed)
        self.sheet_ids.append(sheet.pk)
        result = Imported(str(sheet), reverse("sheet", args=[sheet.pk]), arrival.note)
        return Staged(name, result, partial(self._take_sheet, sheet.pk), is_sheet=True)

    def _updated_by(self, name: str, arrival: Arrival) -> Sheet | None:
        """The sheet to offer this file as an update to. A whole account's export updates none."""
        if paths.place_of(name) or len(self.given) > uploads.MOST_FILES:
            return None
        document = arrival.sheet.document
        sheet = next(uploads.namesakes(self.user, document), None)
        if sheet is None or sheet in self.updated:
            return None
        keys = uploads.differing(sheet, uploads.comparable(sheet, document))
        return sheet if len(keys) <= uploads.MOST_DIFFERENCES else None

    def _stage_update(self, name: str, arrival: Arrival, sheet: Sheet) -> Staged:
        upload = uploads.compared(self.user, sheet, name[:NAME_LENGTH], arrival)
        self.updated.add(sheet)
        result = Imported(str(sheet), reverse("update", args=[sheet.pk]), is_held=True)
        return Staged(name, result, partial(self._take_update, upload))

    def _stage_creatures(self, name: str, data: Json) -> Staged:
        found = bestiaries.read(data)
        had = [*self.user.creatures.all(), *self.creatures]
        new = Creature.unsaved(self.user, bulk.paced(found), bulk.paced(had))
        self.creatures += new
        url = reverse("bestiary", args=[found[0].game])
        result = Imported(plural(len(new), "new creature"), url)
        return Staged(name, result, partial(self._take_creatures, new))

    def _stage_campaign(self, name: str, data: Json) -> Staged:
        first, own = StagedCampaign.read_first(data), self.user.name
        seating.check_room(self.user)
        taken = own.casefold() in {"", *(seat.name.casefold() for seat in first.seats[1:])}
        gm_name = first.seats[0].name if taken or paths.place_of(name) else own
        self.campaigns.append(campaign := StagedCampaign(first, gm_name))
        if first.export:
            self.in_parts.add(name)
        campaign.add(first)
        if first.continues:
            self._add_later_parts(name, campaign)
        campaign.finish()
        result = Imported(first.name, reverse("party", args=[campaign.campaign.pk]))
        return Staged(name, result, partial(self._take_campaign, campaign))

    def _add_later_parts(self, name: str, campaign: StagedCampaign) -> None:
        for number in count(2):
            path = paths.of_part(name, number)
            with within(path[-NAME_LENGTH:]):
                if path not in self.by_name:
                    raise Refusal(f"is missing. {ALL_AT_ONCE}")
                content = self.by_name[path].read()
                part = campaign.read_part(files.read(content, bulk.give_way), number)
                campaign.add(part)
            if not part.continues:
                return

    # In the action's transaction. Each limit is checked again, as other requests may have come between.

    def hand_over(self) -> list[Imported]:
        """A GM's own character is in an export twice, and arrives once: in its campaign, if that does."""
        self.owned = self.user.sheets.count()
        self.taken: list[str] = []  # of `sheet_ids`
        self.seated: set[str] = set()  # the export's ids of the sheets that came in a campaign
        for each in self.staged:
            if not each.is_sheet:
                each.hand_over()
        kept = [each for each in self.staged if not each.is_among(self.seated)]
        for each in kept:
            if each.is_sheet:
                each.hand_over()
        Sheet.objects.filter(pk__in=self.taken).update(owner=self.user)
        return [each.result._replace(file=each.name[:NAME_LENGTH]) for each in kept]

    def _take_sheet(self, key: str) -> None:
        sheets.check_count(self.owned + len(self.taken))
        self.taken.append(key)

    def _take_campaign(self, campaign: StagedCampaign) -> None:
        campaign.hand_over(self.user)
        self.seated |= campaign.own_ids

    def _take_update(self, upload: SheetUpload) -> None:
        if not Sheet.objects.filter(pk=upload.sheet_id).exists():
            raise Refusal("The sheet of that name has just been deleted. Try again.")
        uploads.hold(upload)

    def _take_creatures(self, new: list[Creature]) -> None:
        Creature.check_count(self.user.creatures.count() + len(new))
        Creature.objects.bulk_create(new)

    def discard_the_rest(self) -> None:
        for campaign in self.campaigns:
            campaign.discard_unless_handed_over()
        if (
            left := Sheet.objects.filter(pk__in=self.sheet_ids, owner=None, campaign=None)
        ).exists():
            housekeeping.discard_sheets(left)
