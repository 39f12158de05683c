"""Adding to a sheet's lists, and changing what is in them."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from django import forms
from django.urls import reverse

from rules.core import counteroffers
from rules.core.document import Document
from rules.core.entries import Entry
from rules.core.fields import TEXT_LENGTH, Id, Json, Line
from rules.core.provenance import Origin
from rules.core.refusal import Refusal
from sheets.access import SheetAccess, validate_change
from sheets.approvals import services as approvals
from sheets.builder import services
from sheets.builder.forms import D, SheetAction
from sheets.web.actions import Redirect
from sheets.web.editing import UNCHANGED, EditAction
from sheets.web.fields import Text
from sheets.web.taps import Arguments, EntryId


class Suggestion(NamedTuple):
    label: str
    values: Json  # as the entry's form would clean them
    about: str = ""
    icon: str = ""


def new_id() -> str:
    """Never that of a removed entry, whose approval and thread would pass to the new one."""
    return secrets.token_hex(4)


def objection(access: SheetAccess, edit: Callable[[], Document]) -> str:
    """Why this user cannot make an edit now, or an empty string. A page then need not offer it."""
    try:
        validate_change(access, edit())
    except Refusal as refusal:
        return refusal.on_screen()
    return ""


class EntryForm(SheetAction[D], EditAction[SheetAccess]):
    """Edits an entry of one list. With none, it adds one: typed, or one of its suggestions."""

    keyed_by = ("entry",)
    into: ClassVar[str]
    model: ClassVar[type[Entry]]
    tucked: ClassVar[tuple[str, ...]] = ()  # fields that few entries need, shown on request
    tucked_label: ClassVar[str] = ""

    class Args(Arguments):
        entry: Id = ""
        suggestion: Line = ""
        approve: Line = ""  # the fingerprint of what the GM has read

    args: Args

    new_score: Origin | None = None
    remark = ""  # to add to what is said

    def setup(self) -> None:
        if self.args.suggestion:
            self.fields, self.prefix = {}, "suggestion"  # what is typed in the form stays there
        if self.args.entry in self.access.sheet.statuses:
            label = "Comment, if you approve it" if self.access.can_approve else "A word to the GM"
            self.fields["comment"] = Text(label, rows=1)
        super().setup()
        if "comment" in self.fields:
            self.fields["comment"].initial = self.query.get("comment")

    def suggestions(self) -> Sequence[Suggestion]:
        return ()

    def stored(self) -> Mapping[str, object]:
        field, entry = self.access.document.entries.get(self.args.entry, ("", None))
        return (
            {name: getattr(entry, name) for name in self.base_fields} if field == self.into else {}
        )

    def prepare(self, values: Json) -> Json:
        """From the form's values to the entry's."""
        return values

    @property
    def why_closed(self) -> str:
        """The reason why nothing can be added now, or an empty string."""
        return ""

    @property
    def can_remove(self) -> bool:
        return True

    @property
    def can_edit(self) -> bool:
        """Whether its entries can be edited and moved."""
        return True

    @property
    def closes_editor(self) -> bool:
        return bool(self.args.entry)

    @property
    def usual_fields(self) -> list[forms.BoundField]:
        return self.without(*self.tucked, "comment")

    @property
    def shows_tucked(self) -> bool:
        return bool(self.errors or self[self.tucked[0]].value())

    def run(self) -> str | Redirect:
        if self.args.approve:
            return self.approve()
        waiting = self.access.sheet.with_the_gm
        said = self.change() if self.args.entry else self.add()
        petition = self.access.sheet.petitions.get(self.args.entry)
        if petition and self.cleaned_data.get("comment") and self.access.is_owner:
            approvals.answer(self.access, petition, self.cleaned_data["comment"])
        sent = "It waits for the GM’s approval." if self.access.sheet.with_the_gm > waiting else ""
        more = " ".join(filter(None, (self.remark, sent)))
        return f"{said.removesuffix('.')}. {more}" if more else said

    def add(self) -> str:
        values = self.suggested() if self.args.suggestion else self.cleaned_data
        entry = self.model.build(**self.prepare(dict(values)), id=new_id())
        return self.store(self.document.add(self.into, entry), entry)

    def suggested(self) -> Json:
        for suggestion in self.suggestions():
            if suggestion.label == self.args.suggestion:
                return suggestion.values
        raise Refusal("That is no longer among the suggestions.")

    def change(self) -> str:
        field, entry = self.document.find(self.args.entry)
        if field != self.into:
            raise Refusal("That entry belongs to another list.")
        entry = entry.revise(**self.prepare(self.edits()))
        return self.store(self.document.replace(entry), entry)

    def store(self, document: Document, entry: Entry) -> str:
        origins = {entry.id: self.new_score} if self.new_score else {}
        return services.save(self.access, document, origins)

    def approve(self) -> Redirect:
        access, key = self.access, self.args.entry
        access.require("can_approve")
        approvals.find(access, key, self.args.approve)
        said = self.change()
        if petition := access.sheet.petitions.get(key):
            edits = "" if said == UNCHANGED else f"Edited first. {said}"[: TEXT_LENGTH // 2]
            comment = f"{self.cleaned_data['comment']}\n{edits}"
            said = approvals.decide(access, petition, "approved", comment, bool(edits))
        return Redirect(reverse("inbox", args=[access.sheet.campaign_id]), said)


class RemoveEntry(SheetAction[Document]):
    slug = "remove_entry"

    class Args(Arguments):
        entry: EntryId

    args: Args

    def run(self) -> str:
        return services.save(self.access, self.document.remove(self.args.entry))


class MoveEntry(SheetAction[Document]):
    slug = "move_entry"
    repeats = True

    class Args(Arguments):
        entry: EntryId
        up: bool

    args: Args

    def run(self) -> str:
        moved = self.document.move(self.args.entry, -1 if self.args.up else 1)
        return services.save(self.access, moved)


class TakeFromGmList(SheetAction[Document]):
    slug = "take_entry"
    needs = "can_edit"

    class Args(Arguments):
        entry: EntryId

    args: Args

    def run(self) -> str:
        campaign = self.access.sheet.campaign
        offered = campaign.gm_list.document if campaign else None
        if offered is None or offered.kind != self.document.kind:
            raise Refusal("This sheet has no GM’s list to take from.")
        field, entry = offered.find(self.args.entry)
        document = self.document.add(field, entry.edit(id=new_id()))
        return services.save(self.access, document, counteroffers.given(self.document, document))


ACTIONS = (RemoveEntry, MoveEntry, TakeFromGmList)
