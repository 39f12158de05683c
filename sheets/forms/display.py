"""Actions as templates see them. Showing one builds no Django form, which keeps pages quick."""

import secrets
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Self
from urllib.parse import urlencode

from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest
from django.middleware.csrf import get_token
from markupsafe import Markup

from sheets.access import Visitor
from sheets.forms.action import Action, digest
from sheets.forms.fields import Password, as_text

Actions = Mapping[str, type[Action[Any]]]


class Shown:
    """One form on a page, holding either stored values or what the user has just typed."""

    def __init__(self, page: "Forms", name: str, key: str, initial: Mapping[str, Any]) -> None:
        action, failed = page.actions[name], page.failed
        self.page, self.do, self.id = page, f"{name} {key}".strip(), f"{name}-{key}".rstrip("-")
        self.rolls_in_secret = action.rolls and page.subject.gm and "InSecret" in page.actions
        self.fields = action.fields_for(page.subject, key)
        self.stored = action.current(page.subject, key)
        self.values = {**initial, **self.stored}
        mine = failed is not None and (type(failed), failed.key) == (action, key)
        self.typed = failed if mine and "preset" not in page.request.POST else None
        self.errors: Mapping[str, Any] = {} if self.typed is None else self.typed.errors
        self._showing(NON_FIELD_ERRORS)

    def _showing(self, name: str) -> None:
        if self.errors:
            self.page.unshown.discard(name)

    def named(self, html_id: str) -> Self:
        """With ids that do not change with its key, so that its typing outlives a change of key."""
        self.id = html_id
        return self

    def _typed(self, name: str) -> Mapping[str, Any] | None:
        data = None if self.typed is None else self.typed.data
        untouched = (
            data is not None
            and name in self.stored
            and data.get(f"seen-{name}") == digest(data.get(name))
        )
        return None if untouched else data

    def value(self, name: str) -> str:
        self._showing(name)
        if isinstance(self.fields.get(name), Password):
            return ""
        typed = self._typed(name)
        return as_text(self.values.get(name) if typed is None else typed.get(name))

    def field(self, name: str) -> tuple[Any, ...]:
        """All that its markup depends on."""
        field: Any = self.fields[name]
        error = " ".join(self.errors.get(name, ()))
        return field.look, self.id, name, self.value(name), self.seen(name), error

    def several(self, names: Iterable[str] | None) -> tuple[tuple[Any, ...], ...]:
        return tuple(self.field(name) for name in names or self.fields if name in self.fields)

    def seen(self, name: str) -> str:
        if name not in self.stored:
            return ""
        return (self._typed(name) or {}).get(f"seen-{name}") or digest(self.stored[name])


class Forms:
    def __init__(
        self, request: HttpRequest, subject: Visitor, actions: Actions, done: Action[Any] | None
    ) -> None:
        self.request, self.subject, self.actions = request, subject, actions
        self.failed = done if done is not None and done.errors else None
        # The base template shows any errors that the page has had no place for.
        self.unshown = set() if self.failed is None else set(self.failed.errors)
        self.editing = request.GET.get("edit", "")
        if done is not None and self.editing in (done.key, *done.key.split(".")):
            self.editing = "" if self.failed is None else self.editing
        elif self.failed is not None:
            self.editing = self.editing or self.failed.key
        self.report = done.report if done is not None and self.failed is None else None

    def __call__(self, name: str, key: object = "", /, **initial: Any) -> Shown:
        return Shown(self, name, str(key), initial)

    def opening(self, key: object) -> str:
        """This page, with one entry open for editing or with none."""
        query = f"{self.query}&{urlencode({'edit': key})}".lstrip("&") if key else self.query
        return f"{self.request.path}?{query}".rstrip("?")

    @cached_property
    def query(self) -> str:
        return urlencode([pair for pair in self.request.GET.items() if pair[0] != "edit"])

    @cached_property
    def url(self) -> str:
        return self.opening(self.editing and self.request.GET.get("edit", ""))

    @cached_property
    def tokens(self) -> Markup:
        hidden = Markup(
            '<input type="hidden" name="csrfmiddlewaretoken" value="{}"><input type="hidden" name="once" value="{}">'
        )
        return hidden.format(get_token(self.request), secrets.token_hex(8))
