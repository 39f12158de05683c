"""A browser's sign-in. Its first action makes it a guest."""

import time

from django.contrib import auth
from django.dispatch import Signal
from django.http import HttpRequest

from sheets.models import User
from sheets.web import throttle

BACKEND = "django.contrib.auth.backends.ModelBackend"
DAY = 24 * 3600

guest_arriving = Signal()


def new_user(**columns: str) -> User:
    user = User(**columns)
    user.set_unusable_password()
    user.save()
    return user


def admit_guest(request: HttpRequest) -> User:
    throttle.GUESTS.spend(throttle.address(request))
    guest_arriving.send(None)
    user = new_user()
    sign_in(request, user)
    return user


def sign_in(request: HttpRequest, user: User) -> None:
    auth.login(request, user, BACKEND)
    renew(request)


def renew(request: HttpRequest) -> None:
    """Saving a session starts its year again. Once a day is enough, unless its row is wrong."""
    today = int(time.time() // DAY)
    if request.session.get("renewed") != today or getattr(request.session, "unnamed", False):
        request.session["renewed"] = today
