"""Carrying out an action: all of it or none of it, and at most once."""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.http import HttpRequest

from rules.core.refusal import Refusal
from sheets.access import Access
from sheets.hosting import database
from sheets.models import Receipt
from sheets.web import sessions, throttle
from sheets.web.actions import Action, Redirect
from sheets.web.taps import Tap

# Secrets, and the fields that a browser renews before it sends a request again.
NOT_IN_RECEIPT = re.compile(r"-\w*password\w*$|^initial-|^csrfmiddlewaretoken$")

# The request whose action is running, for those who listen to the models' signals.
acting: ContextVar[HttpRequest | None] = ContextVar("acting", default=None)


class SheetMoved(Exception):
    """Into a campaign or out of one. The lock that was taken must go before another is."""


class Result(NamedTuple):
    message: str = ""
    redirect: Redirect | None = None
    status: int = 200
    access: Access | None = None  # if what was read before still holds


def carry_out(action: Action[Access], reopen: Callable[[], Access]) -> Result:
    assert action.tapped
    receipt = Receipt(id=_receipt_id(action.request, action.tapped) if action.keeps_receipt else "")
    if repeated := _repeated(action, receipt):
        return repeated
    try:
        throttle.CHANGES.spend(throttle.who(action.request))
        if action.rolls:
            throttle.ROLLS.spend(throttle.who(action.request))
        if not action.is_ready():
            return Result(status=422, access=action.access)
        if action.admits_guest and action.access.user is None:
            action.access.user = receipt.guest = sessions.admit_guest(action.request)
        outcome = _run(action, receipt, reopen)
    except IntegrityError:
        if repeated := _repeated(action, receipt):  # its twin arrived at the same moment
            return repeated
        raise
    except Refusal as refusal:
        action.refuse(refusal)
        return Result(status=429 if isinstance(refusal, throttle.TooFast) else 422)
    if isinstance(outcome, Redirect):
        return Result(outcome.message, outcome, access=action.access)
    if action.errors:
        return Result(outcome, status=422)
    action.access.forget()
    return Result(outcome, access=action.access)


def _run(action: Action[Access], receipt: Receipt, reopen: Callable[[], Access]) -> str | Redirect:
    token = acting.set(action.request)
    try:
        with action.staged():
            while True:
                with suppress(SheetMoved), database.queue_to_write():
                    return _run_locked(action, receipt, reopen)
    finally:
        acting.reset(token)


@transaction.atomic
def _run_locked(
    action: Action[Access], receipt: Receipt, reopen: Callable[[], Access]
) -> str | Redirect:
    if receipt.id:
        receipt.save(force_insert=True)
    held = action.access.lockable
    while not action.access.lock():
        action.access = reopen()
        action.access.require(action.needs)
        if action.access.lockable != held:
            raise SheetMoved
    outcome = action.run()
    if receipt.id and action.errors:
        receipt.delete()  # part of it was refused, and a retry must hear that too
    elif receipt.id and isinstance(outcome, Redirect):
        receipt.location = outcome.url
        receipt.save()
    return outcome


def _repeated(action: Action[Access], receipt: Receipt) -> Result | None:
    """The answer to a request that has taken effect already."""
    earlier = next(iter(Receipt.objects.filter(id=receipt.id)), None) if receipt.id else None
    if earlier is None:
        return None
    if earlier.guest and action.request.user != earlier.guest:
        sessions.sign_in(action.request, earlier.guest)  # the answer that did so was lost
    action.tapped = None
    return Result(redirect=Redirect(earlier.location) if earlier.location else None)


def first_destination(request: HttpRequest) -> str:
    """Where a request led the first time, for a retry that can no longer open its page."""
    pressed = Tap.parse(request.POST.get("do", ""))
    earlier = Receipt.objects.filter(id=_receipt_id(request, pressed)).first()
    return earlier.location if earlier else ""


def _receipt_id(request: HttpRequest, tap: Tap) -> str:
    """The same for the same request, sent again. Passwords stay out of it."""
    if not request.POST.get("once"):
        return ""
    fields = [pair for pair in request.POST.lists() if not NOT_IN_RECEIPT.search(pair[0])]
    uploads = [(file.name, file.size) for _, files in request.FILES.lists() for file in files]
    sender = request.user.pk or request.META.get("CSRF_COOKIE")
    sent = (sender, request.path, str(tap), fields, uploads)
    return hashlib.sha256(ascii(sent).encode()).hexdigest()[:32]
