"""Checking a password, with wrong ones counted and nothing that was typed written down."""

from collections.abc import Mapping
from math import ceil

from axes.models import AccessAttempt
from axes.utils import reset
from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from rules.core.refusal import Refusal
from sheets.formatting import plural
from sheets.models import User
from sheets.web import throttle


def disguise(username: str | None) -> str:
    """People type their password into the username's box too."""
    return salted_hmac("wrong passwords", username or "", algorithm="sha256").hexdigest()


def disguised_username(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    return disguise((credentials or {}).get("username"))


def authenticate(request: HttpRequest, username: str, password: str, wrong: str) -> User:
    """`wrong` is what to say if they do not match."""
    address = throttle.address(request)
    throttle.PASSWORDS.spend(address)
    # django-axes stores the fields and query of the request that it is given, so it gets none.
    bare = HttpRequest()
    bare.META["REMOTE_ADDR"] = address
    user = auth.authenticate(bare, username=username, password=password)
    if isinstance(user, User):
        return user
    if getattr(bare, "axes_locked_out", False):
        wait = plural(_minutes_left(username, address), "minute")
        raise throttle.TooFast(f"Too many wrong passwords. Wait {wait}, or use your recovery link.")
    raise Refusal(wrong)


def _minutes_left(username: str, address: str) -> int:
    attempts = AccessAttempt.objects.filter(username=disguise(username), ip_address=address)
    now = timezone.now()
    last = max(attempts.values_list("attempt_time", flat=True), default=now)
    return max(1, ceil((last + settings.AXES_COOLOFF_TIME - now).total_seconds() / 60))


def forgive(user: User) -> None:
    reset(username=disguise(user.username))
