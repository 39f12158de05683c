"""Who may see and change what. A page opens one of these subjects, or answers 404."""

from dataclasses import dataclass
from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest

from rules import changes
from rules.document import Document
from rules.memo import remembered
from rules.refusal import Refusal
from sheets.models import Campaign, LogEntry, Role, Seat, Sheet, User, Visibility, queries

Permission = str  # the name of one of a subject's properties; an unknown one is refused


@remembered
def _without_notes(document: Document) -> Document:
    return document.edit(notes="")


@dataclass
class Visitor:
    user: User | None
    seat: Seat | None = None

    anyone = True

    @property
    def signed_in(self) -> bool:
        return self.user is not None

    @property
    def seated(self) -> bool:
        return self.seat is not None

    @property
    def gm(self) -> bool:
        return self.seat is not None and self.seat.gm

    @property
    def in_secret(self) -> bool:
        """Whether players are kept from seeing their rolls."""
        return self.seat is not None and self.seat.gm and self.seat.in_secret

    @property
    def plays(self) -> bool:
        """Whether they have a log to roll in."""
        return self.seated

    @property
    def author(self) -> str:
        return str(self.seat or self.user or "Guest")

    def require(self, permission: Permission) -> None:
        if not getattr(self, permission, False):
            raise PermissionDenied

    def lock(self) -> bool:
        """Take the lock for a change. False if this subject must first be read again."""
        return self.seat.campaign.lock() if self.seat else True

    def forget(self, sheets: bool) -> None:
        """After a change, drop what was read before it."""
        if self.seat:
            self.seat.waiting = self.seat.campaign.recounted.get(self.seat.pk, self.seat.waiting)
        if sheets:
            vars(self).pop("desks", None)

    @cached_property
    def desks(self) -> dict[str, "Desk"]:
        """Every sheet at their table that they know of, if only by name."""
        if self.seat is None:
            return {}
        sheets = queries.sheets(self.seat.campaign)
        return {sheet.pk: desk for sheet in sheets if (desk := self.desk(sheet)).knows}

    def desk(self, sheet: Sheet) -> "Desk":
        seat = self.seat if self.seat and self.seat.campaign_id == sheet.campaign_id else None
        return Desk(self.user, seat, sheet=sheet, key=sheet.pk)

    def log(self) -> QuerySet[LogEntry]:
        assert self.seat
        entries = LogEntry.objects.filter(campaign_id=self.seat.campaign_id).order_by("-id")
        return entries if self.gm else entries.filter(Q(secret=False) | Q(seat=self.seat))

    def recent(self, most: int) -> list[LogEntry]:
        """The start of `log`, by a quicker way."""
        assert self.seat
        return queries.recent(self.seat.campaign, None if self.gm else self.seat, most)

    def may_undo(self, entry: LogEntry) -> bool:
        """A player takes back only what they did to a sheet of their own."""
        if entry.undone or not (
            entry.account.effects or entry.kind == entry.Kind.AWARD or entry.account.fired
        ):
            return False
        mine = self.seat is not None and entry.seat_id == self.seat.pk and not entry.account.target
        return self.gm or mine or entry.campaign_id is None


@dataclass(kw_only=True)
class Member(Visitor):
    """Someone at a campaign's table."""

    campaign: Campaign

    def adventure_log(self, number: int) -> QuerySet[LogEntry]:
        """Oldest first."""
        if not 1 <= number <= self.campaign.adventure:
            raise Http404
        return self.log().filter(adventure=number).reverse()

    def find(self, key: str) -> "Desk":
        if key not in self.desks:
            raise Refusal("That sheet is no longer at this table.")
        return self.desks[key]


@dataclass(kw_only=True)
class Desk(Visitor):
    """Someone with a sheet in front of them."""

    sheet: Sheet
    key: str  # in its addresses: the sheet's id, or its share link's secret

    @property
    def owns(self) -> bool:
        return self.user is not None and self.sheet.owner_id == self.user.id

    @property
    def can_edit(self) -> bool:
        return self.gm or self.owns

    @property
    def can_crew(self) -> bool:
        return self.can_edit or (self.seated and self.sheet.role == Role.PARTY)

    @property
    def judges(self) -> bool:
        """Whether the table's limits are theirs to waive: a GM, or an owner who has none."""
        return self.gm or (self.owns and self.sheet.campaign_id is None)

    @property
    def referees(self) -> bool:
        return self.gm and self.sheet.reviewed

    @property
    def shares(self) -> bool:
        return self.owns or (self.gm and self.sheet.owner_id is None)

    @property
    def plays(self) -> bool:
        return self.can_edit

    @property
    def holder(self) -> str:
        """Whose it is, for one of a member's `desks`."""
        return str(
            vars(self.sheet)["player"] or ("NPC" if self.sheet.role == Role.NPC else "The party’s")
        )

    @property
    def company(self) -> dict[str, "Desk"]:
        """This sheet, and the others at its table."""
        return self.desks | {self.key: self}

    @property
    def visibility(self) -> str:
        """How much of it the table's players see."""
        return (
            self.sheet.visibility if self.sheet.role in (Role.NPC, Role.SHELF) else Visibility.OPEN
        )

    @property
    def can_read(self) -> bool:
        shared = self.key == self.sheet.share
        return self.can_edit or shared or (self.seated and self.visibility == Visibility.OPEN)

    @property
    def knows(self) -> bool:
        return self.can_read or (self.seated and self.visibility == Visibility.NAME)

    @property
    def document(self) -> Document:
        """As much as they may read."""
        if self.can_edit:
            return self.sheet.document
        return _without_notes(self.sheet.playable)

    def lock(self) -> bool:
        return (self.sheet.campaign or self.sheet).lock()

    def log(self) -> QuerySet[LogEntry]:
        return super().log() if self.seat else self.sheet.log.order_by("-id")

    def recent(self, most: int) -> list[LogEntry]:
        return super().recent(most) if self.seat else queries.recent(self.sheet, None, most)

    def vet(self, after: Document, restoring: bool = False) -> None:
        """Refuse a change that is not theirs to make, however it was asked for."""
        before, sheet = self.sheet.document, self.sheet
        if restoring and self.judges:
            return
        before.vet(after)
        if self.gm:
            return
        if sheet.campaign:
            closed = {*before.earned, *before.fixed(), *(before.rolled if sheet.in_play else ())}
            if not self.owns:
                closed = set(type(before).model_fields) - set(before.crewed)
            for name in sorted(closed):
                if getattr(before, name) != getattr(after, name):
                    raise Refusal(
                        f"{changes.label(before, name)}: only the GM can change that now."
                    )
        for old, new in zip(before.limits(sheet.table), after.limits(sheet.table), strict=True):
            if new.overstepped(old):
                raise Refusal(str(new))


@dataclass(kw_only=True)
class Invited(Visitor):
    """Someone who holds an invitation: to a new seat, or to the one that is `offered`."""

    campaign: Campaign
    offered: Seat | None

    def lock(self) -> bool:
        return self.campaign.lock()


@dataclass(kw_only=True)
class Returning(Visitor):
    """Someone who holds a recovery link."""

    account: User


def user_of(request: HttpRequest) -> User | None:
    """A guest whose work has moved counts as signed out."""
    user = request.user
    return user if isinstance(user, User) and not user.moved_to_id else None


def moved_to(request: HttpRequest) -> User | None:
    return request.user.moved_to if isinstance(request.user, User) else None


def _seat(request: HttpRequest, campaign: Campaign | None, user: User | None) -> Seat | None:
    seat = queries.seat(campaign, user.pk) if user and campaign else None
    # A roll carries the switch as it shows on screen, in case its own save has not arrived.
    if seat and request.POST.get("secret"):
        seat.in_secret = True
    return seat


def visitor(request: HttpRequest, pk: str = "") -> Visitor:
    return Visitor(user_of(request))


def desk(request: HttpRequest, pk: str) -> Desk:
    sheet, user = queries.sheet(pk), user_of(request)
    if sheet is None:
        raise Http404
    if pk == sheet.share:
        user = None  # a share link shows its owner the same as it shows anyone else
    opened = Desk(user, _seat(request, sheet.campaign, user), sheet=sheet, key=pk)
    if not opened.can_read:
        raise Http404
    return opened


def editor(request: HttpRequest, pk: str) -> Desk:
    opened = desk(request, pk)
    opened.require("can_edit")
    return opened


def member(request: HttpRequest, pk: str) -> Member:
    user = user_of(request)
    seat = _seat(request, queries.campaign(pk), user)
    if seat is None:
        raise Http404
    return Member(user, seat, campaign=seat.campaign)


def gm(request: HttpRequest, pk: str) -> Member:
    opened = member(request, pk)
    opened.require("gm")
    return opened


def invited(request: HttpRequest, pk: str) -> Invited:
    offered = Seat.objects.select_related("campaign").filter(invitation=pk).first()
    campaign = offered.campaign if offered else Campaign.objects.filter(invitation=pk).first()
    if campaign is None:
        raise Http404("This invitation has been used or revoked. Ask your GM for a new one.")
    user = user_of(request)
    seat = campaign.seats.filter(user=user).first() if user else None
    return Invited(user, seat, campaign=campaign, offered=offered)


def returning(request: HttpRequest, pk: str) -> Returning:
    account = User.objects.filter(recovery=pk).first()
    if account is None:
        raise Http404("This recovery link has been replaced, or was not copied whole.")
    return Returning(user_of(request), account=account)


def pulse(request: HttpRequest, pk: str) -> int:
    """A member's poll. It is asked about twice a second, so it loads no user."""
    now = queries.pulse(request.session.session_key, pk)
    if now is None:
        raise Http404
    return now
