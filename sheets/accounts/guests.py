"""Guests whom a browser has set aside by signing in as someone else.

A guest has no password, so the browser's sign-in may be the only way to their work. It is kept, in
a cookie of its own, until the user goes back to it, moves the work, or has it forgotten.
"""

from typing import NamedTuple

from django.db.models import F, Q
from django.http import HttpRequest
from django.utils import timezone

from rules.core.refusal import Refusal
from sheets.accounts import locking, sign_ins
from sheets.campaigns import seating
from sheets.models import Creature, Seat, Session, Sheet, User

COOKIE = "rollwright_guests"
SHEETS_SHOWN = 20
MOST_SET_ASIDE = 50  # their keys must fit in the cookie


class Holdings(NamedTuple):
    """What a guest has, and what would become of it in another's account."""

    guest: User
    sheets: list[Sheet]  # the latest
    more_sheets: int
    creatures: int
    seats: list[tuple[Seat, Seat | None]]  # each with the other's seat at the same table
    obstacle: str


def account_name(user: User) -> str:
    return user.username or user.name or "this guest"


def holds_anything(user: User) -> bool:
    return user.sheets.exists() or user.seats.exists() or user.creatures.exists()


def set_aside(request: HttpRequest) -> list[Session]:
    """One live sign-in for each such guest, the latest last."""
    keys = [key for key in request.COOKIES.get(COOKIE, "").split(".") if key.isalnum()]
    found = Session.objects.filter(
        ~Q(user=request.user.pk),
        pk__in=keys[-MOST_SET_ASIDE:],
        expire_date__gt=timezone.now(),
        user__username=None,
        user__moved_to=None,
    )
    ordered = sorted(found.select_related("user"), key=lambda session: keys.index(session.pk))
    return list({each.user_id: each for each in ordered if sign_ins.signed_in_as(each)}.values())


def find(request: HttpRequest, key: int) -> Session:
    for session in set_aside(request):
        if session.user_id == key:
            return session
    raise Refusal("This browser no longer holds that guest’s work.")


def holdings(guest: User, other: User | None) -> Holdings:
    theirs = {seat.campaign_id: seat for seat in other.seats.all()} if other else {}
    own = guest.seats.select_related("campaign").order_by("campaign_id")
    seats = [(seat, theirs.get(seat.campaign_id)) for seat in own]
    obstacles = (
        f"At {seat.campaign}, one of {seat} and {twin} is a GM and the other a player. "
        "If both are you, leave that campaign as the player first."
        for seat, twin in seats
        if twin and twin.gm != seat.gm
    )
    obstacle = next(obstacles, "")
    if Creature.objects.filter(owner__in=[guest, other or guest]).count() > Creature.MOST:
        obstacle = (
            f"Together the bestiaries hold over {Creature.MOST} creatures. Delete some first."
        )
    sheets = list(guest.sheets.order_by("-updated")[:SHEETS_SHOWN])
    more_sheets = guest.sheets.count() - len(sheets)
    return Holdings(guest, sheets, more_sheets, guest.creatures.count(), seats, obstacle)


def move_work(guest: User, user: User) -> None:
    """The guest stays, empty, so that their link and other devices can say where it all went."""
    locking.lock_work(guest, user)
    if User.objects.filter(pk__in=[guest.pk, user.pk], moved_to=None).count() < 2:
        raise Refusal("That work has just been moved, from another device.")
    held = holdings(guest, user)
    if held.obstacle:
        raise Refusal(held.obstacle)
    for seat, twin in held.seats:
        if twin:
            seating.fold(seat, into=twin)
    back = [seat.campaign.name for seat, _ in held.seats]
    user.notices.of_losing_seats(back).delete()
    guest.seats.update(user=user)
    guest.sheets.update(owner=user, version=F("version") + 1)
    guest.creatures.update(owner=user)
    guest.uploads.exclude(sheet__in=user.uploads.values("sheet")).update(user=user)
    guest.notices.update(user=user)
    guest.seat_requests.all().delete()
    User.objects.filter(Q(pk=guest.pk) | Q(moved_to=guest)).update(moved_to=user)
