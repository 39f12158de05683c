"""What every page does: open its subject, carry out a posted action, and show itself.

With htmx the answer is the page's own fragment; without, a redirect to the page.
"""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, TypeVar

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from sheets.access import Visitor
from sheets.forms.action import Action, Go
from sheets.forms.display import Actions, Forms
from sheets.services import accounts
from sheets.views.performing import perform, posted
from sheets.views.rendering import render

S = TypeVar("S", bound=Visitor)
Context = dict[str, Any]
Offered = Iterable[type[Action[Any]]]


def page(
    open_subject: Callable[[HttpRequest, str], S],
    template: str,
    offers: Offered | Callable[[S], Offered] = (),
) -> Callable[[Callable[..., Context]], Callable[..., HttpResponse]]:
    """Turn a function from a subject to a template's context into a view."""

    def actions_for(subject: S) -> Actions:
        return {
            action.__name__: action for action in (offers(subject) if callable(offers) else offers)
        }

    def decorate(describe: Callable[..., Context]) -> Callable[..., HttpResponse]:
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
                return redirect(request, result.url or forms.url, result.message)
            context = describe(request, subject, **parameters)
            context |= {"me": subject, "forms": forms, "said": result.message}
            return show(request, template, context, status)

        view.actions_for = actions_for  # type: ignore[attr-defined]
        return view

    return decorate


def is_htmx(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


def redirect(request: HttpRequest, url: str, message: str) -> HttpResponse:
    messages.info(request, message[:1000])  # it travels in a cookie
    return HttpResponseClientRedirect(url) if is_htmx(request) else HttpResponseRedirect(url)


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
