"""Carrying out a posted action: all of it or none of it, and at most once."""

import hashlib
from collections.abc import Callable
from typing import Any

from django.core.exceptions import BadRequest
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from rules.refusal import Refusal
from sheets.access import Visitor
from sheets.forms.action import Action, Go
from sheets.forms.display import Actions
from sheets.models import Receipt
from sheets.services import accounts, throttle


def posted(request: HttpRequest, subject: Visitor, actions: Actions) -> Action[Any]:
    name, _, key = request.POST.get("do", "").partition(" ")
    if name not in actions or len(key) > 100 or not key.isprintable():
        raise BadRequest
    subject.require(actions[name].needs)
    return actions[name](request, subject, key)


def perform(action: Action[Any], reopen: Callable[[], Visitor]) -> tuple[Go, int]:
    """Returns where to go or what to say, and the status of the answer."""
    request = action.request
    try:
        throttle.CHANGES.spend(throttle.who(request))
        if action.rolls:
            throttle.ROLLS.spend(throttle.who(request))
        if not action.is_valid():
            return Go(""), 422
        receipt, guest = Receipt(id="" if action.repeatable else receipt_id(request)), None
        if action.admits_guest and action.subject.user is None:
            guest = action.subject.user = receipt.guest = accounts.admit_guest(request)
        try:
            with transaction.atomic():
                while not action.subject.lock():
                    action.subject = reopen()
                    action.subject.require(action.needs)
                outcome = action.run()
                result = outcome if isinstance(outcome, Go) else Go("", outcome)
                if receipt.id:
                    receipt.location = result.url
                    receipt.save(force_insert=True)
        except (IntegrityError, Refusal):
            earlier = Receipt.objects.filter(id=receipt.id).first()
            if earlier is None:
                raise
            if guest and earlier.guest:  # the answer that signed them in was lost
                accounts.sign_in(request, earlier.guest)
            action.subject, action.report = reopen(), None
            return Go(earlier.location), 200
    except Refusal as refusal:
        action.refuse(refusal)
        return Go(""), 429 if isinstance(refusal, throttle.TooFast) else 422
    return result, 200


def receipt_id(request: HttpRequest) -> str:
    """The same for the same form from the same showing of a page. Passwords stay out of it."""
    if not request.POST.get("once"):
        return ""
    fields = [
        pair
        for pair in request.POST.lists()
        if pair[0] != "csrfmiddlewaretoken" and "password" not in pair[0]
    ]
    uploads = [
        (file.name, file.size) for name in request.FILES for file in request.FILES.getlist(name)
    ]
    sender = request.user.pk or request.META.get("CSRF_COOKIE")
    return hashlib.sha256(ascii((sender, request.path, fields, uploads)).encode()).hexdigest()[:32]
