"""Someone at the site, at a table, or with a sheet in front of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404

from rules.core.building import Remark
from rules.core.conditions import Condition
from rules.core.document import Document
from rules.core.refusal import Refusal
from sheets import models
from sheets.models import (
    Campaign,
    Effect,
    Event,
    LogEntry,
    Operation,
    Reach,
    RollResult,
    Seat,
    Sheet,
    User,
    Visibility,
)
from sheets.models.statements import compiled


@compiled
def _sheets_at(campaign: str) -> QuerySet[Sheet]:
    return Sheet.objects.filter(campaign=campaign).at_the_table()


@compiled
def _players_at(campaign: str) -> QuerySet[Seat]:
    """As `Campaign.players`, for the pages that ask at every redrawing."""
    return Seat.objects.filter(campaign=campaign, gm=False).order_by("id")


@dataclass
class Access:
    """Whoever is asking. An action's `needs` names one of the yes-or-no properties."""

    user: User | None
    seat: Seat | None = None

    anyone = True

    @property
    def is_signed_in(self) -> bool:
        return self.user is not None

    @property
    def is_seated(self) -> bool:
        return self.seat is not None

    @property
    def is_gm(self) -> bool:
        return self.seat is not None and self.seat.gm

    @property
    def can_roll(self) -> bool:
        return self.is_seated

    @property
    def can_trade(self) -> bool:
        return self.is_seated

    @property
    def can_make_money(self) -> bool:
        """By handing it out, or by naming a price."""
        return self.is_gm

    @property
    def rolls_in_secret(self) -> bool:
        return self.seat is not None and self.seat.gm and self.seat.in_secret

    @property
    def author(self) -> str:
        return str(self.seat or self.user or "Guest")

    @property
    def viewpoint(self) -> object:
        """What any part of any page may depend on."""
        seat, user = self.seat, self.user and self.user.pk
        if seat is None:
            return user
        table = seat.campaign.name, seat.campaign.table_data, seat.campaign.adventure
        return user, seat.pk, seat.name, seat.gm, seat.in_secret, table

    def require(self, permission: str) -> None:
        if not getattr(self, permission):
            raise PermissionDenied

    @property
    def lockable(self) -> Campaign | Sheet | None:
        return self.seat.campaign if self.seat else None

    @property
    def version(self) -> int:
        return self.lockable.version if self.lockable else 0

    def lock(self) -> bool:
        """Take the lock for a change. False if all this must first be read again."""
        return self.lockable.lock() if self.lockable else True

    def forget(self) -> None:
        """After a change, drop the sheets that were read before it."""
        for name in ("everyone", "sheets", "players"):
            vars(self).pop(name, None)

    @cached_property
    def everyone(self) -> dict[str, "SheetAccess"]:
        """Every sheet at their table, unseen NPCs included: for the rules, and never to show."""
        if self.seat is None:
            return {}
        found = _sheets_at(self.seat.campaign_id)
        for sheet in found:
            sheet.campaign = self.seat.campaign
        return {sheet.pk: self.to(sheet) for sheet in found}

    @cached_property
    def sheets(self) -> dict[str, "SheetAccess"]:
        """Every sheet at their table that they know of, if only by name."""
        return {key: each for key, each in self.everyone.items() if each.can_see_name}

    @cached_property
    def players(self) -> list[Seat]:
        """Those whose GM they are."""
        return _players_at(self.seat.campaign_id) if self.seat and self.is_gm else []

    @property
    def party(self) -> list["SheetAccess"]:
        return [each for each in self.sheets.values() if not each.sheet.is_npc]

    @property
    def player_characters(self) -> list["SheetAccess"]:
        return [each for each in self.sheets.values() if each.sheet.is_player_character]

    @property
    def survivors(self) -> list["SheetAccess"]:
        return [each for each in self.player_characters if not each.sheet.document.gone]

    @property
    def needs_character(self) -> bool:
        """Whether they are a player with none standing, and so may take a ready-made one."""
        own = (each.sheet.document for each in self.player_characters if each.is_owner)
        return not self.is_gm and all(each.state for each in own)

    @property
    def characters(self) -> list["SheetAccess"]:
        """Their own at this table: those who stand first, and the newest of those."""
        own = (each for each in reversed(self.sheets.values()) if each.is_owner)
        return sorted(
            own, key=lambda e: (not e.sheet.document.earned, bool(e.sheet.document.state))
        )

    @property
    def company(self) -> dict[str, "SheetAccess"]:
        """Every sheet that an action on this page can reach."""
        return self.sheets

    @property
    def documents(self) -> list[Document]:
        """Of the sheets in their company that they may read."""
        return [each.document for each in self.company.values() if each.can_read]

    def to(self, sheet: Sheet) -> "SheetAccess":
        seat = self.seat if self.seat and self.seat.campaign_id == sheet.campaign_id else None
        return SheetAccess(self.user, seat, sheet=sheet, key=sheet.pk)

    def find(self, key: str) -> "SheetAccess":
        if key not in self.sheets:
            raise Refusal("That sheet is no longer at this table.")
        return self.sheets[key]

    @property
    def waiting(self) -> int:
        """How many entries in the inbox wait for them."""
        if self.is_gm:
            return sum(each.sheet.with_the_gm for each in self.sheets.values())
        return sum(each.sheet.sent_back for each in self.sheets.values() if each.is_owner)

    @property
    def claims(self) -> int:
        """How many players' gains wait for them to hand out."""
        sheets = (each.sheet for each in self.sheets.values() if self.is_gm)
        return sum(not sheet.claim.is_empty for sheet in sheets if sheet.claim_data)

    # The log

    @property
    def log_keeper(self) -> Campaign | Sheet:
        assert self.lockable
        return self.lockable

    def log(self) -> QuerySet[LogEntry]:
        """Newest first."""
        if (seat := self.seat) is None:
            return self.log_keeper.log.order_by("-id")
        return LogEntry.objects.visible_at(seat.campaign_id, seat.pk, seat.gm).order_by("-id")

    def record(
        self,
        event: Event,
        result: RollResult | None = None,
        effects: Sequence[Effect] = (),
        secret: bool = False,
        *,
        operations: Sequence[Operation] = (),
        parent: LogEntry | None = None,
        tell: Iterable[int | None] = (),
    ) -> LogEntry:
        """Add to the log under their name. They need no telling of what they did themselves."""
        own = self.seat.pk if self.seat else None
        return models.record(
            self.log_keeper,
            self.author,
            event,
            result,
            effects,
            None if self.is_gm else own,
            secret,
            operations=operations,
            parent=parent,
            tell=(each for each in tell if each != own),
        )

    @property
    def reach(self) -> Reach:
        def sheet(key: str) -> Sheet:
            if key not in self.company:
                raise Refusal("That concerns a sheet that is no longer at this table.")
            return self.company[key].sheet

        return Reach(self.seat.campaign if self.seat else None, self.author, sheet)

    def perform(
        self,
        event: Event,
        operations: Sequence[Operation],
        result: RollResult | None = None,
        secret: bool = False,
        tell: Iterable[int | None] = (),
        parent: LogEntry | None = None,
    ) -> LogEntry:
        """Apply operations, and log them so that they can be undone."""
        for operation in operations:
            operation.apply(self.reach)
        return self.record(
            event, result, secret=secret, operations=operations, parent=parent, tell=tell
        )

    def can_reverse(self, entry: LogEntry) -> bool:
        """A player undoes or redoes only what they did to a sheet of their own."""
        mine = self.seat is not None and entry.seat_id == self.seat.pk and not entry.result.target
        return entry.reversible and (self.is_gm or mine or entry.campaign_id is None)


@dataclass(kw_only=True)
class TableAccess(Access):
    """Whoever reads a campaign."""

    seat: Seat

    @property
    def campaign(self) -> Campaign:
        return self.seat.campaign

    @property
    def npcs(self) -> list["SheetAccess"]:
        return [each for each in self.sheets.values() if each.sheet.is_npc]

    def adventure_log(self, number: int) -> QuerySet[LogEntry]:
        """Oldest first."""
        if not 1 <= number <= self.campaign.adventure:
            raise Http404
        return self.log().filter(adventure=number).reverse()


@dataclass(kw_only=True)
class CampaignAccess(TableAccess):
    """Someone at a campaign's table."""

    user: User


@dataclass(kw_only=True)
class SheetAccess(Access):
    """Someone with a sheet in front of them."""

    sheet: Sheet
    key: str  # in its addresses: the sheet's id, or its share link's secret

    @property
    def is_owner(self) -> bool:
        return self.user is not None and self.sheet.owner_id == self.user.id

    @property
    def can_edit(self) -> bool:
        return self.is_gm or self.is_owner

    @property
    def can_edit_part(self) -> bool:
        """Any player can change the `shared` fields of what the party owns."""
        return self.can_edit or (self.is_seated and self.sheet.is_the_partys)

    @property
    def can_waive_rules(self) -> bool:
        """The table's limits do not bind a GM, or an owner who has none."""
        return self.is_gm or (self.is_owner and self.sheet.campaign_id is None)

    @property
    def can_change_scores(self) -> bool:
        return self.is_gm or (self.is_owner and not self.sheet.in_play)

    @property
    def can_trade(self) -> bool:
        return self.can_edit_part and self.sheet.can_play

    @property
    def can_make_money(self) -> bool:
        return self.can_waive_rules

    @property
    def must_buy(self) -> bool:
        """Whether they come by priced things only under Pack, and no longer in the builder."""
        return not (self.can_waive_rules or self.sheet.is_being_made)

    @property
    def can_approve(self) -> bool:
        return self.is_gm and self.sheet.needs_approval

    @property
    def can_share(self) -> bool:
        return self.is_owner or (self.is_gm and self.sheet.owner_id is None)

    @property
    def can_roll(self) -> bool:
        return self.can_edit

    @property
    def visibility(self) -> Visibility:
        """How much of it the table's players see."""
        hidable = self.sheet.is_npc or self.sheet.is_gm_list
        return Visibility(self.sheet.visibility) if hidable else Visibility.OPEN

    @property
    def can_read(self) -> bool:
        shared = self.key == self.sheet.share
        return self.can_edit or shared or (self.is_seated and self.visibility == Visibility.OPEN)

    @property
    def can_see_name(self) -> bool:
        return self.can_read or (self.is_seated and self.visibility == Visibility.NAME)

    @property
    def emblem(self) -> str:
        contents = self.sheet.contents
        return contents.emblem if self.can_read else contents.emblem_by_name

    @property
    def face_stamp(self) -> object:
        """Changes when the name or face that they see does."""
        sheet = self.sheet
        look = self.can_read and (sheet.contents.open_digest, sheet.picture)
        return self.key, look, self.emblem, str(sheet)

    @property
    def abilities_stamp(self) -> object:
        """Changes when what it can do does, which a wound alone does not."""
        sheet = self.sheet
        spent = {key: value for key, value in sheet.trackers.items() if key != "damage"}
        conditions = sheet.conditions_data, [each.name for each in self.conditions]
        return self.key, sheet.contents.digest, spent, sheet.document.state, conditions

    @property
    def stamp(self) -> object:
        """Changes when anything that they may see of it does. A hidden figure leaves it alone."""
        if not self.can_read:
            return self.face_stamp, self.sheet.document.condition
        columns = self.sheet.stamp if self.can_edit else self.sheet.open_stamp
        return self.key, columns, [each.name for each in self.conditions]

    @property
    def code(self) -> str:
        """By which a newcomer can take it. It seats them too, so it is the GM's to show."""
        return (self.is_gm and self.sheet.is_on_offer and self.sheet.code) or ""

    @property
    def holder(self) -> str:
        return str(self.sheet.seat or ("NPC" if self.sheet.is_npc else "The party’s"))

    @property
    def document(self) -> Document:
        """As much as they may read."""
        return self.sheet.document if self.can_edit else self.sheet.playable.edit(notes="")

    @property
    def conditions(self) -> tuple[Condition, ...]:
        """Those that hold now."""
        campaign = self.sheet.conditions_data and self.sheet.campaign
        return (
            tuple(filter(campaign.encounter.holds, self.sheet.conditions.items)) if campaign else ()
        )

    @property
    def todo(self) -> list[Remark]:
        """What its owner has left to do, such as spending a new level's point."""
        remarks = self.sheet.remarks() if self.is_owner and not self.sheet.document.gone else ()
        return [remark for remark in remarks if remark.todo]

    @property
    def company(self) -> dict[str, "SheetAccess"]:
        return self.sheets | {self.key: self}

    def to(self, sheet: Sheet) -> "SheetAccess":
        """One copy of each row, so that a change made by way of the table shows on this page."""
        return self if sheet.pk == self.sheet.pk else super().to(sheet)

    @property
    def lockable(self) -> Campaign | Sheet:
        return self.sheet.campaign or self.sheet
