from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Literal

from django import forms
from django.urls import reverse

from rules.core import counteroffers
from rules.core.approval import STATUSES, fingerprint
from rules.core.building import Petition
from rules.core.entries import Entry
from rules.core.fields import Damage, Points
from rules.core.refusal import Refusal
from sheets.access import Access, CampaignAccess
from sheets.approvals import services
from sheets.web.actions import Action, Redirect
from sheets.web.editing import EditAction
from sheets.web.fields import Text, damage, document_field
from sheets.web.taps import Arguments, EntryId, Key, Tap

Verdict = Literal["approved", "changes", "declined", "withdrawn"]


@dataclass(frozen=True)
class Request:
    """An entry as the GM has read it."""

    sheet: str
    entry: str
    seen: str  # its fingerprint

    def __str__(self) -> str:
        return f"{self.sheet}.{self.entry}.{self.seen}"


class SeenEntry(Arguments):
    sheet: Key
    entry: EntryId
    seen: Key  # the fingerprint of the text that was on screen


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

    class Args(SeenEntry):
        status: Verdict | Literal["offered"]
        damage: Damage = ""  # that is offered
        rating: Points | None = None  # likewise
        edit_first: bool = False  # leads to the entry's own form, and takes the comment along

    args: Args

    def run(self) -> str | Redirect:
        args, comment = self.args, self.cleaned_data["comment"]
        if args.edit_first:
            where = [self.access.find(args.sheet).key, args.entry]
            return Redirect(reverse("edit-entry", args=where, query={"comment": comment}))
        if args.status == "offered":
            access = self.access.find(args.sheet)
            petition = services.find(access, args.entry, args.seen)
            edits = args.model_dump(include={"damage", "rating"}, exclude_defaults=True)
            return services.make_offer(access, petition, edits, comment) + "."
        return self.decide(Request(args.sheet, args.entry, args.seen), args.status)


class MakeOffer(EditAction[CampaignAccess]):
    """In the GM's own wording. Its fields are the entry's."""

    slug = "make_offer"
    needs = "is_gm"
    closes_editor = True
    keyed_by = ("sheet", "entry")

    Args = SeenEntry
    args: SeenEntry

    @property
    def petition(self) -> Petition | None:
        found = self.access.sheets.get(self.args.sheet)
        return found.sheet.petitions.get(self.args.entry) if found else None

    def setup(self) -> None:
        if petition := self.petition:
            self.fields = {name: _field(petition.entry, name) for name in self.stored()}
        self.fields["comment"] = Text("Comment", rows=2)
        super().setup()
        self.fields["comment"].initial = self.query.get("comment")

    def stored(self) -> Mapping[str, object]:
        """A second offer starts from the first, or new words would bring the old damage back."""
        return {**counteroffers.wording(self.petition), **self.earlier} if self.petition else {}

    @property
    def earlier(self) -> Mapping[str, object]:
        sheet, petition = self.access.find(self.args.sheet).sheet, self.petition
        terms = petition and counteroffers.terms(sheet.document, sheet.approvals, petition)
        return terms.edits if terms else {}

    def tap(self, **args: object) -> Tap:
        """Every button carries the fingerprint, even those that settle a clash."""
        assert self.petition
        return super().tap(seen=fingerprint(self.petition), **args)

    def run(self) -> str:
        access = self.access.find(self.args.sheet)
        petition = services.find(access, self.args.entry, self.args.seen)
        comment = self.cleaned_data["comment"]
        edits = {**self.earlier, **self.edits()}
        return services.make_offer(access, petition, edits, comment) + "."


def _field(entry: Entry, name: str) -> forms.Field:
    if name == "damage":
        return damage("Damage", "Such as 1d6+2.")
    return document_field(type(entry), name, rows=2 if name in ("description", "origin") else 0)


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


class AcceptOffer(Action[Access]):
    """Offered both in the inbox and in the builder."""

    slug = "accept_offer"
    needs = "is_seated"

    Args = SeenEntry
    args: SeenEntry

    def run(self) -> str:
        access = self.access.find(self.args.sheet)
        access.require("is_owner")
        return services.accept(access, services.find(access, self.args.entry), self.args.seen)
