"""What every page does: open its subject, carry out a posted action, and show itself.

With htmx the answer is the page's own fragment; without, a redirect to the page.
"""

import hashlib
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, TypeVar

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from rules.refusal import Refusal
from sheets.access import Visitor
from sheets.forms.action import Action, Go
from sheets.forms.display import Actions, Forms
from sheets.models import Receipt
from sheets.services import accounts, throttle
from sheets.views.rendering import render

S = TypeVar("S", bound=Visitor)
Context = dict[str, Any]
Offered = Iterable[type[Action[Any]]]


def page(
    open_subject: Callable[[HttpRequest, str], S],
    template: str,
    offers: Offered | Callable[[S], Offered] = (),
) -> Callable[[Callable[..., Context | HttpResponse]], Callable[..., HttpResponse]]:
    """Turn a function from a subject to a template's context into a view."""

    def actions_for(subject: S) -> Actions:
        return {
            action.__name__: action for action in (offers(subject) if callable(offers) else offers)
        }

    def decorate(describe: Callable[..., Context | HttpResponse]) -> Callable[..., HttpResponse]:
        @wraps(describe)
        @require_http_methods(["GET", "HEAD", "POST"])
        def view(request: HttpRequest, pk: str = "", **parameters: Any) -> HttpResponse:
            subject = open_subject(request, pk)
            actions, done, status = actions_for(subject), None, 200
            if request.method == "POST":
                done = posted(request, subject, actions)
                result, status = perform(done, lambda: open_subject(request, pk))
                subject = done.subject if status == 200 else open_subject(request, pk)
                subject.forget(sheets=not done.works_in_place)
                if result.message:
                    messages.info(request, result.message[:1000])
                if result.url:
                    return (
                        HttpResponseClientRedirect if is_htmx(request) else HttpResponseRedirect
                    )(result.url)
            forms = Forms(request, subject, actions, done)
            if done is not None and status == 200 and not is_htmx(request) and not done.report:
                return HttpResponseRedirect(forms.url)
            context = describe(request, subject, **parameters)
            if isinstance(context, HttpResponse):
                return context
            return show(request, template, context | {"me": subject, "forms": forms}, status)

        view.actions_for = actions_for  # type: ignore[attr-defined]
        return view

    return decorate


def is_htmx(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


def show(request: HttpRequest, template: str, context: Context, status: int) -> HttpResponse:
    if context["me"].user:
        accounts.renew(request)
    said = " ".join(map(str, messages.get_messages(request) or ()))
    response = render(
        template, context | {"request": request, "fragment": is_htmx(request), "said": said}, status
    )
    response["Vary"] = "HX-Request"
    if is_htmx(request) and status != 200:
        # A refused form is an ordinary page to swap in, and no error for the browser's console.
        response.status_code, response["Rollwright-Refused"] = 200, status
    elif is_htmx(request) and request.method == "POST":
        response["HX-Replace-Url"] = context["forms"].url
    return response


def posted(request: HttpRequest, subject: Visitor, actions: Actions) -> Action[Any]:
    name, _, key = request.POST.get("do", "").partition(" ")
    if name not in actions or len(key) > 100 or not key.isprintable():
        raise BadRequest
    subject.require(actions[name].needs)
    return actions[name](request, subject, key)


def perform(action: Action[Any], reopen: Callable[[], Visitor]) -> tuple[Go, int]:
    """All of it or none of it, and at most once."""
    request = action.request
    try:
        throttle.CHANGES.spend(throttle.who(request))
        if action.rolls:
            throttle.ROLLS.spend(throttle.who(request))
        if not action.is_valid():
            return Go(""), 422
        receipt, guest = Receipt(id=receipt_id(request)), None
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
    return hashlib.sha256(
        ascii(
            (request.user.pk or request.META.get("CSRF_COOKIE"), request.path, fields, uploads)
        ).encode()
    ).hexdigest()[:32]
