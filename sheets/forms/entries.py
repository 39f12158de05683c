"""Adding to a sheet's lists, and changing what is in them."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from django.http import HttpRequest
from django.urls import reverse

from rules.document import Entry
from rules.fields import TEXT_LENGTH
from rules.provenance import Origin
from rules.refusal import Refusal
from sheets.access import Desk
from sheets.forms.action import Go
from sheets.forms.editing import Edit
from sheets.services import approvals, sheets


class EntryForm(Edit):
    """Adds to one list, or edits the entry that the key names."""

    into: ClassVar[str]
    entry: ClassVar[type[Entry]]
    tucked: ClassVar[tuple[str, ...]] = ()  # fields that few entries need, shown on request
    tucked_label: ClassVar[str] = ""

    def __init__(self, request: HttpRequest, subject: Desk, key: str) -> None:
        super().__init__(request, subject, key)
        self.new_score: Origin | None = None
        # A suggestion's button fills the form in, so both are added in the same way.
        presets = {self.label_of(values): values for values in self.presets(subject)}
        if preset := presets.get(request.POST.get("preset", "")):
            self.data = dict(preset)

    @classmethod
    def presets(cls, desk: Desk) -> Sequence[Mapping[str, Any]]:
        return ()

    @staticmethod
    def label_of(preset: Mapping[str, Any]) -> str:
        return (
            f"{preset['name']} ({preset['field']})" if preset.get("field") else str(preset["name"])
        )

    @classmethod
    def current(cls, subject: Desk, key: str) -> Mapping[str, Any]:
        field, entry = subject.document.entries.get(key, ("", None))
        return (
            {name: getattr(entry, name) for name in cls.fields_for(subject, key)}
            if field == cls.into
            else {}
        )

    def prepare(self, values: dict[str, Any]) -> dict[str, Any]:
        """From the form's values to the entry's."""
        return values

    def run(self) -> str | Go:
        desk, seen = self.subject, self.data.get("approve")
        if seen:
            desk.require("referees")
            approvals.petition(desk, self.key, seen)
        if self.key:
            field, entry = self.document.find(self.key)
            if field != self.into:
                raise Refusal("That entry belongs to another list.")
            document = self.document.replace(entry.edit(**self.prepare(self.edits())))
        else:
            document = self.document.add(
                self.into, self.entry.build(**self.prepare(self.cleaned_data))
            )
        entry_id = self.key or getattr(document, self.into)[-1].id
        said = sheets.save(desk, document, {entry_id: self.new_score} if self.new_score else {})
        if entry_id in desk.sheet.statuses:
            petition, comment = approvals.petition(desk, entry_id), self.data.get("comment", "")
            if seen:
                edits = (
                    f"Edited first. {said}"[: TEXT_LENGTH // 2] if said != sheets.UNCHANGED else ""
                )
                said = approvals.decide(
                    desk, petition, "approved", f"{comment}\n{edits}", bool(edits)
                )
            elif comment and desk.owns:
                approvals.answer(desk, petition, comment)
        return Go(reverse("inbox", args=[desk.sheet.campaign_id]), said) if seen else said


class Remove(Edit):
    def run(self) -> str:
        return sheets.save(self.subject, self.document.remove(self.key))


class MoveUp(Edit):
    def run(self) -> str:
        return sheets.save(self.subject, self.document.move(self.key, -1))


class MoveDown(Edit):
    def run(self) -> str:
        return sheets.save(self.subject, self.document.move(self.key, 1))


class Take(Edit):
    """Copies an entry from the GM's list."""

    needs = "can_edit"

    def run(self) -> str:
        campaign = self.subject.sheet.campaign
        shelf = campaign and sheets.shelf(campaign).document
        if not shelf or shelf.kind != self.document.kind:
            raise Refusal("This sheet has no GM’s list to take from.")
        field, entry = shelf.find(self.key)
        document = self.document.add(field, entry.edit(id=""))
        added = getattr(document, field)[-1].id
        given = {
            s.slot: Origin(value=s.value, how="given") for s in document.scores() if s.slot == added
        }
        return sheets.save(self.subject, document, given)


ACTIONS = (Remove, MoveUp, MoveDown, Take)
