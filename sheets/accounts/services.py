"""Changing who a browser is, leaving, and clearing away what nobody will come back for."""

import time
from datetime import timedelta

from django.conf import settings
from django.contrib import auth
from django.core.cache import cache
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from sheets import access
from sheets.accounts import guests, locking
from sheets.campaigns import closing, seating
from sheets.hosting import housekeeping
from sheets.models import EndedSession, Notice, Receipt, Seat, SeatRequest, Session, User
from sheets.models.sessions import SessionStore
from sheets.web.sessions import DAY, guest_arriving, sign_in

ABANDONED_AFTER = timedelta(days=30)
RECOVERY_LASTS = 3600  # seconds for which a recovery link stands in for the password


def stays_behind(request: HttpRequest, user: User | None = None) -> User | None:
    """The guest whose work this browser would lose sight of by signing in as `user`."""
    guest = access.user_of(request)
    leaves = guest and guest.is_guest and guest != user and guests.holds_anything(guest)
    return guest if leaves else None


def switch(request: HttpRequest, user: User) -> dict[str, str]:
    """Sign in, setting this browser's guest aside. Returns the cookie that remembers them."""
    locking.lock_users(user)
    if (guest := access.user_of(request)) and guest != user:
        guest.seat_requests.all().delete()  # a yes would give the seat to nobody who is here
    if not stays_behind(request, user):
        sign_in(request, user)
        return {}
    keys = [*(each.pk for each in guests.set_aside(request)), str(request.session.session_key)]
    request.session = SessionStore()  # or signing in would end the guest's
    sign_in(request, user)
    return {guests.COOKIE: ".".join(keys[-guests.MOST_SET_ASIDE :])}


def note_recovery(request: HttpRequest) -> None:
    request.session["recovered"] = time.time()


def asks_password(request: HttpRequest, user: User) -> bool:
    recovered = time.time() - request.session.get("recovered", 0) < RECOVERY_LASTS
    return user.has_usable_password() and not recovered


def sign_out_elsewhere(request: HttpRequest, user: User) -> None:
    user.sessions.exclude(pk=request.session.session_key).delete()


def _last_gm_seats(user: User) -> list[Seat]:
    return list(filter(seating.is_last_gm, user.seats.filter(gm=True).select_related("campaign")))


def prepare_to_delete(user: User) -> None:
    for seat in _last_gm_seats(user):
        closing.send_sheets_home(seat)


def delete(request: HttpRequest, user: User) -> None:
    locking.lock_work(user)
    for seat in _last_gm_seats(user):
        closing.close(seat)
    for seat in user.seats.select_related("campaign"):
        seating.unseat(seat, seat)
    housekeeping.discard_sheets(user.sheets.all())
    auth.logout(request)
    user.delete()


@receiver(guest_arriving)
def sweep_daily(**_: object) -> None:
    if cache.add("swept", True, DAY):
        sweep()


def sweep() -> None:
    """Clear away guests who hold nothing and have not been back, and spent bookkeeping."""
    now = timezone.now()
    longest_sign_in = timedelta(seconds=settings.SESSION_COOKIE_AGE)
    seen_lately = now - ABANDONED_AFTER + longest_sign_in  # each visit renews a session's expiry
    old = User.objects.filter(username=None, moved_to=None, created__lt=now - ABANDONED_AFTER)
    empty = old.filter(sheets=None, seats=None, creatures=None)
    empty.exclude(sessions__expire_date__gt=seen_lately).delete()
    Session.objects.filter(expire_date__lt=now).delete()
    Receipt.objects.filter(created__lt=now - timedelta(days=7)).delete()
    SeatRequest.objects.filter(created__lt=now - SeatRequest.LASTS).delete()
    # By then, any copy of that sign-in in a backup has expired too.
    EndedSession.objects.filter(created__lt=now - longest_sign_in).delete()
    Notice.objects.filter(created__lt=now - longest_sign_in).delete()
