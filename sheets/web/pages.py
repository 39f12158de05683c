"""What every page does: open its subject, carry out what was posted, and draw itself.

A page is one form, so a tap posts all that is on screen. With htmx the answer is the inside of the
page's body; without, a redirect to the page.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from secrets import token_hex
from typing import ClassVar, Generic, NamedTuple, TypeVar

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.forms import BoundField
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django.utils.module_loading import import_string
from django.views import View
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails
from markupsafe import Markup

from rules.core.refusal import Refusal
from sheets import access
from sheets.access import Access, CampaignAccess, SheetAccess
from sheets.live.tickets import Ticket
from sheets.models import Campaign, Sheet
from sheets.web import navigation, parts, sessions
from sheets.web.actions import A, Action, Redirect
from sheets.web.fields import Text
from sheets.web.submissions import Offered, Submission
from sheets.web.taps import Tap
from sheets.web.transactions import first_destination
from sheets.web.unfurls import Unfurl

T = TypeVar("T", bound=Action[Access])
Actions = Sequence[type[Action[Access]]]


class Question(NamedTuple):
    text: str
    yes: Tap


class Refused(NamedTuple):
    """What has no place beside a field."""

    reasons: list[str]
    typing: list[BoundField]  # of a form that is no longer on the page
    onward: str  # where they were going


class Page(View, Generic[A]):
    """Its template gets the view as `page`, and reads what it needs from its properties."""

    template_name: ClassVar[str]
    needs: ClassVar[str] = "anyone"
    actions: ClassVar[Actions] = ()
    query_names: ClassVar[Sequence[str]] = ()  # of the fields that the address remembers

    http_method_names = ["get", "head", "post"]

    access: A
    submission: Submission | None = None

    def open(self) -> A:
        raise NotImplementedError

    def get_actions(self) -> Actions:
        return self.actions

    def get_query_names(self) -> Iterable[str]:
        return self.query_names

    def prepare(self) -> Redirect | None:
        """Just before drawing: a chance to settle the address, or to send the reader elsewhere."""
        return None

    @property
    def is_multipart(self) -> bool:
        return False

    # Requests

    def open_checked(self) -> A:
        opened = self.open()
        opened.require(self.needs)
        return opened

    def get(self, request: HttpRequest, **arguments: object) -> HttpResponse:
        self.access, self.query = self.open_checked(), request.GET.copy()
        return self.respond()

    def post(self, request: HttpRequest, **arguments: object) -> HttpResponse:
        try:
            return self.submit(request)
        except (Http404, PermissionDenied):
            if url := first_destination(request):  # such as a Leave whose answer was lost
                return self.redirect(Redirect(url))
            raise

    def submit(self, request: HttpRequest) -> HttpResponse:
        self.access, self.query = self.open_checked(), request.GET.copy()
        self.query.pop("confirm", None)
        names = [name for name in ("edit", *self.get_query_names()) if name in request.POST]
        for name in names:
            self.query[name] = request.POST[name][:200]
        self.submission = posted = Submission(
            request, self.query, self.offered, self.access, self.open_checked
        )
        posted.run()
        self.access = posted.access  # type: ignore[assignment]
        if posted.redirect or (self.onward and not posted.refused):
            response = self.redirect(posted.redirect or Redirect(self.onward))
        else:
            response = self.respond()
        response["Rollwright-Consumed"] = " ".join([*posted.consumed, *names])
        return response

    def respond(self) -> HttpResponse:
        if elsewhere := self.prepare():
            return self.redirect(elsewhere)
        if self.access.user:
            sessions.renew(self.request)
        posted = self.submission
        response = render(self.request, self.template_name, {"page": self, "me": self.access})
        response["Vary"] = "HX-Request"
        status = posted.status if posted else 200
        if not self.is_fragment:
            response.status_code = status
            return self.redirect(Redirect(self.url)) if posted and self.can_redirect() else response
        is_excerpt = self.request.headers.get("HX-Request-Type") == "full"  # such as a preview
        if not is_excerpt and self.url != self.htmx.current_url_abs_path:
            response["HX-Replace-Url"] = self.url
        if status != 200:  # as a header, since browsers log any 4xx as an error
            response["Rollwright-Refused"] = status
        return response

    def can_redirect(self) -> bool:
        """Whether that would lose nothing of what was drawn: errors, results or unsent typing."""
        tried = self.submission.actions.values() if self.submission else ()
        typing = any(form.is_bound and form.has_changed() for form in self.drawn.values())
        return not (typing or any(each.errors or each.shows_result for each in tried))

    def redirect(self, to: Redirect) -> HttpResponse:
        said = self.submission.said if self.submission else ""
        messages.info(self.request, (to.message or said)[:1000])  # it travels in a cookie
        kind = HttpResponseClientRedirect if self.is_fragment else HttpResponseRedirect
        response = kind(to.url)
        for name, value in to.cookies.items():
            response.set_cookie(
                name,
                value,
                settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    @property
    def htmx(self) -> HtmxDetails:
        details: HtmxDetails = self.request.htmx  # type: ignore[attr-defined]
        return details

    @cached_property
    def offered(self) -> Offered:
        everywhere = map(import_string, settings.ACTIONS_ON_EVERY_PAGE)
        return {action.slug: action for action in (*self.get_actions(), *everywhere)}

    @property
    def onward(self) -> str:
        """Where a button such as Next leads, once the page is saved."""
        return local_url(self.request.POST.get("go", ""))

    # For templates

    @property
    def is_fragment(self) -> bool:
        return bool(self.htmx)

    @property
    def url(self) -> str:
        query = urlencode({name: str(value) for name, value in self.query.items() if value})
        return f"{self.request.path}?{query}" if query else self.request.path

    @property
    def editing(self) -> str:
        """The key of whatever has its form open."""
        return self.query.get("edit", "")

    @property
    def followed(self) -> Campaign | None:
        """Whose changes have the page drawn again."""
        return self.access.seat.campaign if self.access.seat else None

    @property
    def ticket(self) -> Ticket | None:
        """With which the browser asks for news."""
        campaign, seat = self.followed, self.access.seat
        if campaign is None:
            return None
        return Ticket(campaign.pk, campaign.version, (seat and seat.pk) or 0)

    @cached_property
    def part(self) -> Callable[..., Markup]:
        """See `parts.py`. A refusal may show anywhere, so its page is drawn whole."""
        if self.submission and self.submission.refused:
            return parts.whole
        held = self.request.headers.get(parts.HEADER, "") if self.is_fragment else ""
        return parts.Parts(held, self.request.path, self.editing, self.access.viewpoint).draw

    @property
    def csrf_state(self) -> str:
        """Drawing the CSRF field also sets its cookie, which is needed only if that is missing."""
        return self.request.COOKIES.get(settings.CSRF_COOKIE_NAME) or self.token

    @property
    def unfurl(self) -> Unfurl | None:
        """How a chat shows its link. Only for a page that anyone who has the link may read."""
        return None

    @cached_property
    def token(self) -> str:
        return token_hex(8)

    @cached_property
    def said(self) -> str:
        posted = self.submission.said if self.submission else ""
        return posted or " ".join(map(str, messages.get_messages(self.request) or ()))

    def done(self, kind: type[T]) -> T | None:
        """The action of this kind that the request has just carried out."""
        tried = self.submission.actions.values() if self.submission else ()
        return next((a for a in tried if isinstance(a, kind) and a.tapped and not a.errors), None)

    def tap(self, slug: str, /, **args: object) -> Tap:
        return self.offered[slug].make_tap(**args)

    @cached_property
    def drawn(self) -> dict[str, Action[Access]]:
        return {}

    def form(self, slug: str, /, **keys: object) -> Action[Access]:
        """One of the page's forms, with its errors and typing if it has just been posted."""
        kind = self.offered[slug]
        assert keys.keys() <= set(kind.keyed_by), keys
        args = kind.Args.model_construct(**keys)  # type: ignore[arg-type]
        prefix = kind.prefix_for(args)
        if prefix not in self.drawn:
            tried = self.submission and self.submission.actions.get(prefix)
            if tried and tried.errors:
                form = tried
            else:
                # With htmx the browser keeps unsent typing, but not what an edit began from.
                mark = f"initial-{prefix}-" if self.is_fragment else f"{prefix}-"
                posted = not tried and any(key.startswith(mark) for key in self.request.POST)
                form = kind(self.request, self.access, args, self.query, posted=posted)
            if form.is_bound:
                form.follow(self.access)
            self.drawn[prefix] = form
        return self.drawn[prefix]

    @property
    def question(self) -> Question | None:
        """What an action asked before it would run. The address keeps it through live updates."""
        tap = Tap.parse(self.query.get("confirm", ""))
        with suppress(Refusal, PermissionDenied):
            if kind := self.offered.get(tap.slug):
                self.access.require(kind.needs)
                action = kind(self.request, self.access, kind.Args.build(**tap.args), self.query)
                return Question(text, tap.confirm()) if (text := action.question()) else None
        return None

    @property
    def refused(self) -> Refused | None:
        """Read last, once the page's forms have been drawn."""
        reasons, typing = [], []
        for action in self.submission.refused if self.submission else ():
            reasons += [str(error) for error in action.non_field_errors()]
            gone = action.prefix not in self.drawn
            for field in action if gone or self.onward else ():
                reasons += [f"{field.label} is not saved. {error}" for error in field.errors]
                if gone and isinstance(field.field, Text) and field.data:
                    typing.append(field)
        return Refused(reasons, typing, self.onward) if reasons else None


def local_url(wanted: str) -> str:
    """The address, if it is one of this site's."""
    safe = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if safe and wanted.isprintable() else ""


class SitePage(Page[Access]):
    def open(self) -> Access:
        return access.site(self.request)


class SheetPage(Page[SheetAccess]):
    def open(self) -> SheetAccess:
        return access.sheet(self.request, self.kwargs["pk"])

    @property
    def sheet(self) -> Sheet:
        return self.access.sheet

    @property
    def tabs(self) -> navigation.Tabs:
        return navigation.sheet_tabs(self.access)


class CampaignPage(Page[CampaignAccess]):
    def open(self) -> CampaignAccess:
        return access.campaign(self.request, self.kwargs["pk"])

    @property
    def campaign(self) -> Campaign:
        return self.access.campaign

    @property
    def tabs(self) -> navigation.Tabs:
        return navigation.campaign_tabs(self.access)
