"""What every page does: open its subject, carry out a posted action, and show itself.

With htmx the answer is the page's own fragment; without, a redirect to the page.
"""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, TypeVar

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from sheets import access
from sheets.access import Visitor
from sheets.forms.accounts import DismissNotices
from sheets.forms.action import Action, Go
from sheets.forms.display import Actions, Forms
from sheets.forms.joining import GrantSeat, RefuseSeat
from sheets.services import accounts, seat_requests
from sheets.views.performing import perform, posted
from sheets.views.rendering import render

S = TypeVar("S", bound=Visitor)
Context = dict[str, Any]
Offered = Iterable[type[Action[Any]]]

EVERY_PAGE: Offered = (DismissNotices, GrantSeat, RefuseSeat)  # for what `news` shows


def page(
    open_subject: Callable[[HttpRequest, str], S],
    template: str,
    offers: Offered | Callable[[S], Offered] = (),
) -> Callable[[Callable[..., Context | Go]], Callable[..., HttpResponse]]:
    """Turn a function from a subject to a template's context, or to another page, into a view."""

    def actions_for(subject: S) -> Actions:
        own = offers(subject) if callable(offers) else offers
        everywhere = EVERY_PAGE if subject.user else ()
        return {action.__name__: action for action in (*own, *everywhere)}

    def decorate(describe: Callable[..., Context | Go]) -> Callable[..., HttpResponse]:
        @wraps(describe)
        @require_http_methods(["GET", "HEAD", "POST"])
        def view(request: HttpRequest, pk: str = "", **parameters: Any) -> HttpResponse:
            subject = open_subject(request, pk)
            actions, done, result, status = actions_for(subject), None, Go(""), 200
            if request.method == "POST":
                done = posted(request, subject, actions)
                result, status = perform(done, lambda: open_subject(request, pk))
                subject = done.subject if status == 200 else open_subject(request, pk)
                subject.forget(sheets=not done.works_in_place)
            forms = Forms(request, subject, actions, done)
            plain_success = done is not None and status == 200 and not is_htmx(request)
            if result.url or (plain_success and not forms.report):
                return redirect(request, result._replace(url=result.url or forms.url))
            context = describe(request, subject, **parameters)
            if isinstance(context, Go):
                return redirect(request, context)
            context |= news(request, subject) | {
                "me": subject,
                "forms": forms,
                "said": result.message,
            }
            return show(request, template, context, status)

        view.actions_for = actions_for  # type: ignore[attr-defined]
        return view

    return decorate


def is_htmx(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


def news(request: HttpRequest, me: Visitor) -> Context:
    """What comes to a person on whichever page they are."""
    questions = seat_requests.questions_for(me.seat) if me.seat else []
    return {
        "moved_to": access.moved_to(request),
        "notices": list(me.user.notices.order_by("id")[:5]) if me.user else [],
        "questions": questions,
        "questions_id": "-".join(str(each.request.pk) for each in questions),
    }


def redirect(request: HttpRequest, go: Go) -> HttpResponse:
    messages.info(request, go.message[:1000])  # it travels in a cookie
    response = (HttpResponseClientRedirect if is_htmx(request) else HttpResponseRedirect)(go.url)
    for name, value in go.cookies.items():
        response.set_cookie(
            name,
            value,
            settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response


def show(request: HttpRequest, template: str, context: Context, status: int) -> HttpResponse:
    if context["me"].user:
        accounts.renew(request)
    said = context["said"] or " ".join(map(str, messages.get_messages(request) or ()))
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
