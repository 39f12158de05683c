from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Self

from django.db import models
from django.utils import timezone

from rules import files
from rules.core import changes
from rules.core.approval import SENT_BACK, Approvals, Comment, Status
from rules.core.building import Petition, Remark
from rules.core.changes import Change
from rules.core.claims import Claim
from rules.core.conditions import Conditions
from rules.core.document import Document
from rules.core.game import Game
from rules.core.haggling import Deals
from rules.core.provenance import Provenance
from rules.core.shop import Shop
from rules.core.table import Table
from rules.games import GAMES
from sheets.formatting import searchable
from sheets.models.accounts import User
from sheets.models.base import CompactEncoder, Lockable, digest
from sheets.models.campaigns import Campaign, Seat
from sheets.models.contents import Contents, remembered
from sheets.models.history import (
    Changes,
    PortraitChanged,
    PortraitRemoved,
    Revision,
    RolledTheSame,
    Traded,
)

PORTRAITS_KEPT = 10  # for a sheet, so that an undo or restore can bring one back
CHANGES_SAID = 6
# Left out of `Sheet.stamp`: a digest covers the build and approvals, and `revision` the others.
BULKY = {"build_data", "approvals_data", "provenance_data", "keywords"}


class SheetRole(models.TextChoices):
    PLAYER = "player"  # also any sheet outside a campaign
    PARTY = "party"
    NPC = "npc"
    READY = "ready"  # a ready-made character, until someone takes it
    SHELF = "shelf"  # the GM's list: skills, powers and weapons for the players' pickers


OFF_THE_TABLE = (SheetRole.READY, SheetRole.SHELF)


class Visibility(models.TextChoices):
    UNSEEN = "unseen", "Unseen"
    NAME = "name", "Name only"
    OPEN = "open", "Open"


class Folder(models.TextChoices):
    SHEETS = "", "Sheets"
    ARCHIVE = "archive"
    TRASH = "trash"


class SheetQuerySet(models.QuerySet["Sheet"]):
    def at_the_table(self) -> Self:
        """A campaign's characters, vessels and NPCs, oldest first."""
        present = self.exclude(role__in=OFF_THE_TABLE)
        return present.select_related("seat").order_by("created", "id")

    def ready_made(self) -> Self:
        return self.filter(role=SheetRole.READY).order_by("created", "id")

    def on_offer(self) -> list["Sheet"]:
        return [sheet for sheet in self.ready_made() if sheet.is_on_offer]

    def gm_list(self) -> "Sheet":
        return self.get(role=SheetRole.SHELF)

    def in_folder(self, folder: Folder = Folder.SHEETS) -> Self:
        return self.filter(folder=folder).order_by("-updated")


class Sheet(Lockable):
    owner = models.ForeignKey(User, models.CASCADE, null=True, related_name="sheets")
    campaign = models.ForeignKey(Campaign, models.PROTECT, null=True, related_name="sheets")
    seat = models.ForeignKey(Seat, models.PROTECT, null=True, related_name="sheets")
    role = models.CharField(max_length=10, choices=SheetRole, default=SheetRole.PLAYER)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.UNSEEN)
    in_play = models.BooleanField(default=False)
    folder = models.CharField(max_length=10, choices=Folder, default="")
    deleted_from = models.CharField(max_length=10, choices=Folder, default="")

    build_data = models.JSONField(encoder=CompactEncoder)
    # Apart from the build, so that a hit or a shot writes a few bytes and makes no revision.
    trackers = models.JSONField(default=dict, encoder=CompactEncoder)
    provenance_data = models.JSONField(default=dict, encoder=CompactEncoder)
    approvals_data = models.JSONField(default=dict, encoder=CompactEncoder)
    conditions_data = models.JSONField(default=dict, encoder=CompactEncoder)
    deals_data = models.JSONField(default=dict, encoder=CompactEncoder)
    claim_data = models.JSONField(default=dict, encoder=CompactEncoder)
    revision = models.PositiveIntegerField(default=0)
    undo_to = models.PositiveIntegerField(null=True)
    # Set once its things are in play: the earliest revision whose things a restore brings back.
    things_since = models.PositiveIntegerField(null=True)

    # Copied from the build, for queries.
    slug = models.CharField("game", max_length=20)
    keywords = models.TextField(default="")

    picture = models.CharField(max_length=16, default="")  # a digest of the portrait
    share = models.CharField(max_length=40, unique=True, null=True)
    code = models.CharField(max_length=40, unique=True, null=True)  # that takes a ready-made one
    printed = models.CharField(max_length=16, default="")  # the edition last downloaded
    created = models.DateTimeField(default=timezone.now)
    updated = models.DateTimeField(default=timezone.now)

    objects = SheetQuerySet.as_manager()

    def __str__(self) -> str:
        return self.document.title

    @classmethod
    def start(
        cls,
        document: Document,
        provenance: Provenance,
        author: str,
        how: Change,
        portrait: bytes = b"",
        **columns: object,
    ) -> Self:
        sheet = cls(slug=document.game, **columns)
        if sheet.campaign:  # at once, or its history would begin with a change of look
            document = document.under(sheet.table)
        sheet.build_data = files.store(document.fresh)
        sheet.save(force_insert=True)
        sheet.write(document, author, provenance, how, picture=sheet.keep_portrait(portrait))
        return sheet

    @property
    def game(self) -> Game:
        return GAMES[self.slug]

    @property
    def table(self) -> Table:
        return self.campaign.table if self.campaign else self.game.table()

    @property
    def is_npc(self) -> bool:
        return self.role == SheetRole.NPC

    @property
    def is_gm_list(self) -> bool:
        return self.role == SheetRole.SHELF

    @property
    def is_ready_made(self) -> bool:
        return self.role == SheetRole.READY

    @property
    def is_on_offer(self) -> bool:
        """Not while the GM has yet to name it or roll it."""
        document = self.document
        is_made = document.name and document.is_rolled and document.hit_points
        return self.is_ready_made and bool(is_made)

    @property
    def can_play(self) -> bool:
        """Whether it can fight and trade."""
        return self.role not in OFF_THE_TABLE

    @property
    def is_the_partys(self) -> bool:
        return self.role == SheetRole.PARTY

    @property
    def needs_approval(self) -> bool:
        """Whether a GM decides on its entries: it is a player's, in a campaign."""
        return self.campaign_id is not None and self.role == SheetRole.PLAYER

    @property
    def is_player_character(self) -> bool:
        return self.needs_approval and bool(self.document.earned)

    @property
    def is_being_made(self) -> bool:
        """While it is, gear that is put back is refunded. Play ends that, even if unmarked."""
        return not (self.in_play or self.things_since is not None or self._has_played)

    @cached_property
    def _has_played(self) -> bool:
        """Whether it has been hurt, fired a shot or been rewarded at its table."""
        effects = self.effects.filter(entry__campaign=self.campaign_id, undone=False)
        return self.campaign_id is not None and effects.exists()

    @property
    def shop(self) -> Shop:
        kinds = [type(self.document)]
        return self.campaign.shop(kinds) if self.campaign else Shop(kinds)

    @property
    def deals(self) -> Deals:
        adventure = self.campaign.adventure if self.campaign else 0
        return Deals.load(self.deals_data).standing(adventure, self.document.things())

    @property
    def claim(self) -> Claim:
        return Claim.load(self.claim_data)

    @cached_property
    def contents(self) -> Contents:
        columns = self.build_data, self.trackers, self.approvals_data
        return remembered(self.pk, Contents(*columns, self.needs_approval))

    @cached_property
    def document(self) -> Document:
        return self.contents.document

    @cached_property
    def provenance(self) -> Provenance:
        return Provenance.load(self.provenance_data)

    @property
    def approvals(self) -> Approvals:
        return self.contents.approvals

    @property
    def conditions(self) -> Conditions:
        return Conditions.load(self.conditions_data)

    @property
    def petitions(self) -> Mapping[str, Petition]:
        return self.contents.petitions

    @property
    def statuses(self) -> Mapping[str, Status]:
        return self.contents.statuses

    @property
    def playable(self) -> Document:
        return self.contents.playable

    @cached_property
    def stamp(self) -> str:
        """Changes whenever any of its columns does."""
        names = (field.attname for field in self._meta.fields if field.name not in BULKY)
        return repr([self.contents.digest, *(getattr(self, name) for name in names)])

    @property
    def open_stamp(self) -> object:
        """Of what a fellow player reads, so that it does not tell them of a private edit."""
        build = self.contents.open_digest, self.provenance_data, self.picture
        place = self.campaign_id, self.seat_id, self.role, self.visibility, self.in_play
        return build, place, self.trackers, self.conditions_data

    @property
    def with_the_gm(self) -> int:
        return sum(status == "pending" for status in self.statuses.values())

    @property
    def sent_back(self) -> int:
        return sum(status in SENT_BACK for status in self.statuses.values())

    def remarks(self) -> list[Remark]:
        document, table = self.document, self.table
        building = self.needs_approval and not self.in_play
        misfits = self.provenance.misfits(document, table) if building else ()
        own = document.all_remarks(table)
        return [*(each for each in own if self.statuses.get(each.entry) != "approved"), *misfits]

    @property
    def edition(self) -> str:
        """Changes when a printout goes out of date, which damage and ammunition do not cause."""
        build = self.document.fresh.model_dump_json(exclude_defaults=True)
        shown = f"{build} {dict(self.statuses)} {self.picture}"
        return digest(shown.encode())

    def set(self, **values: object) -> None:
        super().set(**values)
        for derived in ("contents", "document", "provenance", "stamp"):
            vars(self).pop(derived, None)

    def set_approvals(self, approvals: Approvals) -> None:
        self.set(approvals_data=approvals.dump())

    def approve(self, petitions: Iterable[Petition]) -> None:
        """For what came from the GM, and so needs no decision."""
        approvals, comment = self.approvals, Comment(author="The GM", status="approved")
        for petition in petitions:
            approvals = approvals.decide(petition, comment)
        if approvals != self.approvals:
            self.set_approvals(approvals)

    def set_conditions(self, conditions: Conditions) -> None:
        if conditions != self.conditions:
            self.set(conditions_data=conditions.dump())

    def set_deals(self, deals: Deals) -> None:
        self.set(deals_data=deals.dump())

    def mark_things_in_play(self) -> None:
        """Call it before an edit to its things: that edit can be undone, and no earlier one."""
        if self.things_since is None:
            self.set(things_since=self.revision)

    def trade(self, document: Document, author: str) -> None:
        """Write a change that play has made to its things or money."""
        is_finished = not any(remark.todo for remark in document.remarks())
        # Money that comes before the sheet is finished is there to be spent in the builder.
        if not document.has_same_things(self.document) or (
            self.things_since is None and is_finished
        ):
            self.set(things_since=self.revision + 1)
        self.write(document, author, how=Traded())

    def write(
        self,
        document: Document,
        author: str,
        provenance: Provenance | None = None,
        how: Change | None = None,
        undoing: Revision | None = None,
        picture: str | None = None,
    ) -> str:
        """The one writer, for a caller that holds the lock. Returns what changed, in words."""
        document = document.under(self.table) if self.campaign else document
        before, build = self.document.fresh, document.fresh
        picture = self.picture if picture is None else picture
        found = [how] if how else []
        found += [*changes.between(before, build), *build.own_changes(before)]
        if picture != self.picture and self.revision:
            found.append(PortraitChanged() if picture else PortraitRemoved())
        if not found and provenance is not None and provenance != self.provenance:
            found.append(RolledTheSame())
        trackers = {key: value for key, value in document.trackers().items() if value}
        if not found:
            if trackers != self.trackers:
                self.set(trackers=trackers, updated=timezone.now())
            return ""
        if undoing or isinstance(how, Traded):
            undo_to = (undoing or self).undo_to
        else:
            undo_to = self._undo_point(before, build, picture)
        self.set(
            build_data=files.store(build),
            trackers=trackers,
            provenance_data=(provenance or self.provenance).dump(),
            undo_to=undo_to,
            revision=self.revision + 1,
            picture=picture,
            keywords=searchable(
                f"{document.title} {document.subtitle} {document.player} {self.game.title}"
            ),
            updated=timezone.now(),
        )
        self.revisions.create(
            campaign=self.campaign,
            number=self.revision,
            author=author,
            changes_data=Changes(changes=tuple(found)).dump(),
            build_data=self.build_data,
            provenance_data=self.provenance_data,
            undo_to=self.undo_to,
            picture=picture,
        )
        said = [change.describe(type(document)) for change in found[:CHANGES_SAID]]
        return "; ".join([*said, "and more"] if found[CHANGES_SAID:] else said)

    def _undo_point(self, before: Document, after: Document, picture: str) -> int | None:
        """A campaign's house rules and awards are no edit of the sheet's, so Undo passes them by."""
        if self.campaign:
            before = before.under(self.table).with_earnings(after)
        edited = after != before or picture != self.picture
        return self.revision if edited and self.revision else self.undo_to

    def portrait(self) -> bytes:
        return bytes(self.portraits.get(digest=self.picture).jpeg) if self.picture else b""

    def keep_portrait(self, jpeg: bytes) -> str:
        """Returns the digest by which a revision can show it."""
        if not jpeg:
            return ""
        key = digest(jpeg)
        self.portraits.filter(digest=key).delete()
        self.portraits.create(digest=key, jpeg=jpeg)
        earlier = self.portraits.exclude(digest=self.picture).order_by("-id")
        self.portraits.filter(pk__in=earlier[PORTRAITS_KEPT - 1 :].values("pk")).delete()
        return key


class Portrait(models.Model):
    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="portraits")
    digest = models.CharField(max_length=16)
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait of {self.sheet_id}"
