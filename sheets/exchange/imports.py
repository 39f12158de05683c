"""One request's files. Each is read, checked and stored where nobody can reach it, and then dropped.

Only the handing over is in the action's transaction, so that is short, and happens once or never.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.urls import reverse

from rules.core.fields import NAME_LENGTH, Json
from rules.core.refusal import Refusal, within
from sheets.builder import services as sheets
from sheets.campaigns import seating
from sheets.exchange import archives, arrivals, bestiaries, paths, uploads
from sheets.exchange.archives import BaseFile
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
    """A file, and whichever of these it waits as."""

    name: str
    result: Imported = field(init=False)
    sheet_id: str = ""
    campaign: StagedCampaign | None = None
    creatures: list[Creature] = field(default_factory=list)
    update: SheetUpload | None = None

    @property
    def place(self) -> paths.Place | None:
        return paths.place_of(self.name)


class Batch:
    def __init__(self, user: User, given: list[Given]) -> None:
        self.user, self.given, self.staged = user, given, list[Staged]()
        self.by_name = {each.name: each for each in given}
        self.owned = user.sheets.count()  # with those that are staged

    def stage(self) -> None:
        in_parts = set[str]()  # the names of campaigns, which read their own later parts
        for each in bulk.paced(sorted(self.given, key=lambda file: paths.is_later_part(file.name))):
            if paths.is_later_part(each.name) and paths.first_part(each.name) in in_parts:
                continue
            self.staged.append(staged := Staged(each.name))
            try:
                staged.result = self._stage(staged, each.read())
            except Refusal as refusal:
                staged.result = Imported(str(refusal))
            if staged.campaign and staged.campaign.export:
                in_parts.add(each.name)

    def _stage(self, staged: Staged, content: bytes) -> Imported:
        data = files.read(content, bulk.give_way)
        match arrivals.kind_of(data):
            case archives.KIND:
                return self._stage_campaign(staged, data)
            case archives.PART_KIND:
                raise Refusal(f"This is a later part of a campaign. {ALL_AT_ONCE}")
            case bestiaries.KIND:
                return self._stage_creatures(staged, data)
        arrival = Arrival.read(data, content)
        if sheet := self._updated_by(staged, arrival):
            staged.update = uploads.compared(self.user, sheet, staged.name[:NAME_LENGTH], arrival)
            return Imported(str(sheet), reverse("update", args=[sheet.pk]), is_held=True)
        return self._stage_sheet(staged, arrival)

    def _stage_sheet(self, staged: Staged, arrival: Arrival) -> Imported:
        sheets.check_count(self.owned)
        place = staged.place
        filed = {"folder": place.folder, "deleted_from": place.deleted_from} if place else {}
        with bulk.turn():
            sheet = arrivals.store_sheet(arrival.sheet, str(self.user), **filed)
        staged.sheet_id = sheet.pk
        self.owned += 1
        return Imported(str(sheet), reverse("sheet", args=[sheet.pk]), arrival.note)

    def _updated_by(self, staged: Staged, arrival: Arrival) -> Sheet | None:
        """None for a whole account's export. Nor one that an earlier file is held for."""
        if staged.place or len(self.given) > uploads.MOST_FILES:
            return None
        document = arrival.sheet.document
        sheet = next(uploads.namesakes(self.user, document), None)
        if sheet is None or any(each.update and each.update.sheet == sheet for each in self.staged):
            return None
        keys = uploads.differing(sheet, uploads.comparable(sheet, document))
        return sheet if len(keys) <= uploads.MOST_DIFFERENCES else None

    def _stage_creatures(self, staged: Staged, data: Json) -> Imported:
        found = bestiaries.read(data)
        had = [*self.user.creatures.all(), *(row for each in self.staged for row in each.creatures)]
        staged.creatures = Creature.unsaved(self.user, bulk.paced(found), bulk.paced(had))
        new = plural(len(staged.creatures), "new creature")
        return Imported(new, reverse("bestiary", args=[found[0].game]))

    def _stage_campaign(self, staged: Staged, data: Json) -> Imported:
        first, own = StagedCampaign.read_first(data), self.user.name
        seating.check_room(self.user)
        taken = own.casefold() in {"", *(seat.name.casefold() for seat in first.seats[1:])}
        name = first.seats[0].name if taken or staged.place else own
        staged.campaign = campaign = StagedCampaign(first, name)
        campaign.add(first)
        file: BaseFile = first
        number = 1
        while file.continues:
            number += 1
            path = paths.of_part(staged.name, number)
            with within(path[-NAME_LENGTH:]):
                if path not in self.by_name:
                    raise Refusal(f"is missing. {ALL_AT_ONCE}")
                content = self.by_name[path].read()
                file = campaign.read_part(files.read(content, bulk.give_way), number)
                campaign.add(file)
        campaign.finish()
        return Imported(first.name, reverse("party", args=[campaign.campaign.pk]))

    def hand_over(self) -> list[Imported]:
        """A GM's own character is in an export twice, and arrives once: in its campaign, if that does."""
        self.owned, self.seated = self.user.sheets.count(), set[str]()
        self.sheet_ids: list[str] = []
        for each in self.staged:
            if not each.sheet_id:
                self._hand_over(each)
        kept = [each for each in self.staged if not (each.place and each.place.id in self.seated)]
        for each in kept:
            if each.sheet_id:
                self._hand_over(each)
        Sheet.objects.filter(pk__in=self.sheet_ids).update(owner=self.user)
        return [each.result._replace(file=each.name[:NAME_LENGTH]) for each in kept]

    def _hand_over(self, staged: Staged) -> None:
        """The limits are checked again, as other requests may have come between."""
        if not staged.result.url:
            return
        try:
            if staged.sheet_id:
                sheets.check_count(self.owned + len(self.sheet_ids))
                self.sheet_ids.append(staged.sheet_id)
            elif staged.campaign:
                staged.campaign.hand_over(self.user)
                self.seated |= staged.campaign.own_ids
            elif staged.update:
                if not Sheet.objects.filter(pk=staged.update.sheet_id).exists():
                    raise Refusal("The sheet of that name has just been deleted. Try again.")
                uploads.hold(staged.update)
            else:
                Creature.check_count(self.user.creatures.count() + len(staged.creatures))
                Creature.objects.bulk_create(staged.creatures)
        except Refusal as refusal:
            staged.result = Imported(str(refusal))

    def discard_the_rest(self) -> None:
        for each in self.staged:
            if each.campaign:
                each.campaign.discard_unless_handed_over()
        keys = [each.sheet_id for each in self.staged if each.sheet_id]
        if (left := Sheet.objects.filter(pk__in=keys, owner=None, campaign=None)).exists():
            housekeeping.discard_sheets(left)
