"""Guests, signing in, and leaving."""

import time
from datetime import timedelta

from django.conf import settings
from django.contrib import auth
from django.core.cache import cache
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from sheets import access
from sheets.models import Campaign, Receipt, Session, User
from sheets.models.sessions import SessionStore
from sheets.services import seating, throttle

BACKEND = "django.contrib.auth.backends.ModelBackend"
DAY = 24 * 3600
ABANDONED_AFTER = timedelta(days=30)
RECOVERY_LASTS = 3600  # seconds for which a recovery link stands in for the password


def new_user(**columns: str) -> User:
    user = User(**columns)
    user.set_unusable_password()
    user.save()
    return user


def admit_guest(request: HttpRequest) -> User:
    throttle.GUESTS.spend(throttle.address(request))
    if cache.add("swept", True, DAY):
        sweep()
    user = new_user()
    sign_in(request, user)
    return user


def sign_in(request: HttpRequest, user: User, bring_along: bool = False) -> None:
    guest = access.user_of(request)
    auth.login(request, user, BACKEND)
    renew(request)
    if bring_along and guest and guest.is_guest and guest != user:
        seating.merge(guest, user)
        guest.delete()


def renew(request: HttpRequest) -> None:
    """Saving a session starts its year again. Once a day is enough."""
    today = int(time.time() // DAY)
    if request.session.get("renewed") != today:
        request.session["renewed"] = today


def note_recovery(request: HttpRequest) -> None:
    request.session["recovered"] = time.time()


def asks_password(request: HttpRequest, user: User) -> bool:
    recovered = time.time() - request.session.get("recovered", 0) < RECOVERY_LASTS
    return user.has_usable_password() and not recovered


def sign_again(sessions: QuerySet[Session]) -> None:
    """Keep these sign-ins good under today's secret key and passwords."""
    signed = list(sessions.exclude(user=None).select_related("user"))
    for session in signed:
        assert session.user
        session.session_data = SessionStore().encode(
            {
                auth.SESSION_KEY: str(session.user.pk),
                auth.BACKEND_SESSION_KEY: BACKEND,
                auth.HASH_SESSION_KEY: session.user.get_session_auth_hash(),
            }
        )
    Session.objects.bulk_update(signed, ["session_data"], 500)


def sign_out_elsewhere(request: HttpRequest, user: User) -> None:
    user.sessions.exclude(pk=request.session.session_key).delete()


def delete(request: HttpRequest, user: User) -> None:
    for campaign in Campaign.objects.filter(seats__user=user).order_by("pk"):
        campaign.lock()
    for seat in user.seats.select_related("campaign"):
        if seat.gm and seating.is_last_gm(seat):
            seating.close(seat.campaign, seat)
        else:
            seating.unseat(seat, seat.name)
    auth.logout(request)
    user.delete()


def sweep() -> None:
    """Clear away guests who hold nothing and have not been back, and spent bookkeeping."""
    now = timezone.now()
    seen_lately = now - ABANDONED_AFTER + timedelta(seconds=settings.SESSION_COOKIE_AGE)
    empty = User.objects.filter(
        username=None, sheets=None, seats=None, created__lt=now - ABANDONED_AFTER
    )
    empty.exclude(sessions__expire_date__gt=seen_lately).delete()
    Session.objects.filter(expire_date__lt=now).delete()
    Receipt.objects.filter(created__lt=now - timedelta(days=7)).delete()
