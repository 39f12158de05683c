from dataclasses import dataclass, fields
from typing import Literal

from django import forms
from django.urls import reverse

from rules.core.approval import STATUSES
from rules.core.refusal import Refusal
from sheets.access import Access, CampaignAccess
from sheets.approvals import services
from sheets.web.actions import Action, Redirect
from sheets.web.fields import Text
from sheets.web.taps import Arguments, EntryId, Key

Verdict = Literal["approved", "changes", "declined", "withdrawn"]


@dataclass(frozen=True)
class Request:
    """An entry as the GM has read it."""

    sheet: str
    entry: str
    seen: str  # its fingerprint

    def __str__(self) -> str:
        return f"{self.sheet}.{self.entry}.{self.seen}"


class Deciding(Action[CampaignAccess]):
    needs = "is_gm"

    comment = Text("Comment", rows=2)

    def decide(self, request: Request, status: Verdict) -> str:
        comment = self.cleaned_data["comment"]
        if status in ("changes", "withdrawn") and not comment:
            raise Refusal("Tell the player why, or what to change.", "comment")
        access = self.access.find(request.sheet)
        petition = services.find(access, request.entry, request.seen)
        return services.decide(access, petition, status, comment) + "."


class Decide(Deciding):
    slug = "decide"
    keyed_by = ("sheet", "entry")

    class Args(Arguments):
        sheet: Key
        entry: EntryId
        seen: Key
        status: Verdict
        edit_first: bool = False  # leads to the entry's own form, and takes the comment along

    args: Args

    def run(self) -> str | Redirect:
        args = self.args
        if args.edit_first:
            where = [self.access.find(args.sheet).key, args.entry]
            query = {"comment": self.cleaned_data["comment"]}
            return Redirect(reverse("edit-entry", args=where, query=query))
        return self.decide(Request(args.sheet, args.entry, args.seen), args.status)


class RequestsField(forms.Field):
    widget = forms.MultipleHiddenInput  # the inbox draws a box on each card

    def to_python(self, value: list[str] | None) -> list[Request]:
        parts = [each.split(".") for each in dict.fromkeys(value or ())]
        return [Request(*each) for each in parts if len(each) == len(fields(Request))]

    def has_changed(self, initial: object, data: object) -> bool:
        return bool(data)


class DecideSeveral(Deciding):
    slug = "decide_several"

    class Args(Arguments):
        status: Verdict

    args: Args

    selected = RequestsField(required=False)

    def run(self) -> str:
        said = [self.decide(each, self.args.status) for each in self.cleaned_data["selected"]]
        if not said:
            raise Refusal("Tick the entries to decide on first.")
        return said[0] if len(said) == 1 else f"{STATUSES[self.args.status]}: {len(said)} entries."


class Answer(Action[Access]):
    """Offered both in the inbox and in the builder."""

    slug = "answer"
    needs = "is_seated"
    keyed_by = ("sheet", "entry")

    class Args(Arguments):
        sheet: Key
        entry: EntryId

    args: Args

    comment = Text("Your answer", rows=2, required=True)

    def run(self) -> str:
        access = self.access.find(self.args.sheet)
        access.require("is_owner")
        petition = services.find(access, self.args.entry)
        return services.answer(access, petition, self.cleaned_data["comment"])
