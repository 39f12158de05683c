"""The base of every form that changes something."""

import zlib
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from django import forms
from django.http import HttpRequest

from rules.refusal import Refusal
from sheets.access import Permission, Visitor
from sheets.forms.fields import as_text

S = TypeVar("S", bound=Visitor)


class Go(NamedTuple):
    url: str
    message: str = ""
    cookies: Mapping[str, str] = {}


def digest(value: Any) -> str:
    return f"{zlib.crc32(as_text(value).encode()):x}"


class Action(forms.Form, Generic[S]):
    """Posted as `do=ClassName key`. Fields are cleaned first; `run` then holds the lock."""

    needs: ClassVar[Permission]
    admits_guest: ClassVar[bool] = False
    rolls: ClassVar[bool] = False
    repeatable: ClassVar[bool] = False  # a retry runs it again, so it needs no receipt
    works_in_place: ClassVar[bool] = False  # changes sheets only through the subject's `desks`

    def __init__(self, request: HttpRequest, subject: S, key: str) -> None:
        super().__init__(request.POST.copy(), request.FILES)
        self.request, self.subject, self.key = request, subject, key
        self.fields = dict(self.fields_for(subject, key))
        self.report: Any = None  # a result too long for a message, for the page to show

    @classmethod
    def fields_for(cls, subject: S, key: str) -> Mapping[str, forms.Field]:
        return cls.base_fields

    @classmethod
    def current(cls, subject: S, key: str) -> Mapping[str, Any]:
        """The stored values that this form edits, if it edits any."""
        return {}

    def run(self) -> str | Go:
        """Do it, and say what happened. A `Refusal` rolls everything back."""
        raise NotImplementedError

    def edits(self) -> dict[str, Any]:
        """The fields that the user changed, unless someone else has changed them too.

        The page sends a digest of each value that it showed, as `seen-<field>`.
        """
        edited, stale = {}, {}
        for name, now in self.current(self.subject, self.key).items():
            seen, mine = self.data.get(f"seen-{name}"), self.cleaned_data.get(name)
            if name not in self.fields or as_text(mine) == as_text(now):
                continue
            if digest(mine) != seen if seen else name in self.data:
                edited[name] = mine
            if seen and seen != digest(now):
                stale[name] = now
        # A save with nothing changed means “as it shows here”, which is no longer what is stored.
        clashes = [name for name in stale if name in edited or not edited]
        for name in clashes:
            now = as_text(stale[name])
            theirs = dict(getattr(self.fields[name], "options", ())).get(now, now)
            advice = ""
            if name in edited:
                self.data[f"seen-{name}"] = digest(now)  # type: ignore[index]
                advice = " Save again to replace that with yours."
            self.add_error(name, f"Changed elsewhere to “{theirs}”.{advice}")
        if clashes:
            raise Refusal("This was changed elsewhere while you had it open. Your typing is kept.")
        return edited

    def switched(self, on: str = "on", word: str | None = None) -> bool:
        """Whether the key says on or off. Anything else is refused, and taken for neither."""
        word = self.key if word is None else word
        if word not in (on, "off"):
            raise Refusal("Choose on or off.")
        return word == on

    def refuse(self, refusal: Refusal) -> None:
        message = str(refusal).removeprefix(f"{refusal.field}: ")
        field = refusal.field if refusal.field in self.fields else None
        self.add_error(field, message[0].upper() + message[1:] if field else str(refusal))
