"""A posted page: first the fields that save themselves, then the button that was pressed."""

from collections.abc import Callable, Mapping

from django.core.exceptions import BadRequest
from django.http import HttpRequest, QueryDict

from rules.core.refusal import Refusal
from sheets.access import Access
from sheets.web.actions import Action, Redirect
from sheets.web.taps import Tap
from sheets.web.transactions import carry_out

Offered = Mapping[str, type[Action[Access]]]

MOST_AUTOSAVES = 10


class Submission:
    def __init__(
        self,
        request: HttpRequest,
        query: QueryDict,
        offered: Offered,
        access: Access,
        reopen: Callable[[], Access],
    ) -> None:
        self.request, self.query, self.offered = request, query, offered
        self.access, self.reopen = access, reopen
        self.actions: dict[str, Action[Access]] = {}  # that were tried, by prefix
        self.consumed: list[str] = []  # the prefixes of forms whose typing has been used
        self.messages: list[str] = []
        self.redirect: Redirect | None = None
        self.status = 200

    def bind(self, tap: Tap) -> Action[Access]:
        """No page sends an unknown action or a wrong argument, so either is a bad request."""
        if tap.slug not in self.offered:
            raise BadRequest
        action = self.offered[tap.slug]
        try:
            args = action.Args.build(**tap.args)
        except Refusal:
            raise BadRequest from None
        return action(self.request, self.access, args, self.query, tap)

    def run(self) -> None:
        posted = self.request.POST
        pressed = Tap.parse(posted["do"]) if posted.get("do") else None
        if pressed:
            if pressed.slug not in self.offered:
                raise BadRequest
            self.access.require(self.offered[pressed.slug].needs)
        for tap in map(Tap.parse, posted.getlist("save")[:MOST_AUTOSAVES]):
            saves = self.offered.get(tap.slug, Action).saves_itself
            if saves and not (pressed and pressed.slug == tap.slug):
                self.autosave(self.bind(tap))
        if pressed:
            self.press(self.bind(pressed), pressed)

    def autosave(self, action: Action[Access]) -> None:
        if action.has_changed():
            self.access.require(action.needs)
            self.attempt(action)
        else:
            self.consumed.append(str(action.prefix))

    def press(self, action: Action[Access], tap: Tap) -> None:
        try:
            asks = not tap.confirmed and action.question()
        except Refusal:
            asks = False  # running it will say why
        if asks:
            self.query["confirm"] = str(tap)
        else:
            self.attempt(action)

    def attempt(self, action: Action[Access]) -> None:
        result = carry_out(action, self.reopen)
        self.actions[str(action.prefix)] = action
        self.messages += [result.message] if result.message else []
        self.consumed += [str(action.prefix)] if action.was_consumed else []
        self.status = max(self.status, result.status)
        self.redirect = result.redirect
        if not result.redirect:
            self.access = result.access or self.reopen()
        if action.closes_editor and not action.errors:
            self.query.pop("edit", None)

    @property
    def said(self) -> str:
        *earlier, last = self.messages or [""]
        return " ".join([*(f"{each.rstrip('.')}." for each in earlier), last])

    @property
    def refused(self) -> list[Action[Access]]:
        return [action for action in self.actions.values() if action.errors]
