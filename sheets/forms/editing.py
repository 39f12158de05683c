"""Edits that any kind of sheet takes."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from django import forms
from django.http import HttpRequest
from django.urls import reverse

from rules import provenance
from rules.dice import Dice
from rules.document import Entry
from rules.fields import NOTES_LENGTH, TEXT_LENGTH
from rules.provenance import Origin
from rules.refusal import Refusal
from sheets.access import Desk
from sheets.forms.action import Action, Go
from sheets.forms.fields import Choice, Text, Upload
from sheets.printing import portraits
from sheets.services import approvals, sheets


class Edit(Action[Desk]):
    needs = "can_crew"  # the desk then vets the change itself

    @property
    def document(self) -> Any:
        return self.subject.sheet.document

    def obtain(self, field: str, text: str, methods: tuple[Dice, ...]) -> Origin:
        try:
            return provenance.obtain(text, methods, sheets.roller())
        except Refusal as refusal:
            raise Refusal(str(refusal), field) from None


class Fields(Edit):
    """Edits the document's fields of the same names."""

    @classmethod
    def current(cls, subject: Desk, key: str) -> Mapping[str, Any]:
        return {name: getattr(subject.document, name) for name in cls.base_fields}

    def run(self) -> str:
        return sheets.save(self.subject, self.document.edit(**self.edits()))


class Notes(Fields):
    needs = "can_edit"

    description = Text(
        "Description", "Looks and background. The whole table can read this.", rows=3
    )
    notes = Text(
        "Private notes", "Only the owner and the GM can read these.", rows=5, most=NOTES_LENGTH
    )


class HouseRules(Edit):
    needs = "can_edit"

    @classmethod
    def fields_for(cls, subject: Desk, key: str) -> Mapping[str, forms.Field]:
        return {
            o.name: Choice(o.label, o.choices, o.effect) for o in subject.document.rules.options
        }

    @classmethod
    def current(cls, subject: Desk, key: str) -> Mapping[str, Any]:
        return dict(subject.document.rules)

    def run(self) -> str:
        if self.subject.sheet.campaign:
            raise Refusal("In a campaign, the GM sets the house rules.")
        return sheets.save(
            self.subject, self.document.edit(rules=self.document.rules.edit(**self.edits()))
        )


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


class ScoreEdit(Edit):
    needs = "can_edit"

    def save_attributes(self, origins: Mapping[str, Origin]) -> str:
        if self.subject.sheet.in_play and not self.subject.gm:  # even a roll that changes nothing
            raise Refusal("Attributes: only the GM can change that now.")
        document = self.document.with_attributes(
            **{slot: origin.value for slot, origin in origins.items()}
        )
        return sheets.save(self.subject, document, origins)


class TypeAttributes(ScoreEdit):
    @classmethod
    def fields_for(cls, subject: Desk, key: str) -> Mapping[str, forms.Field]:
        return {score.slot: Text(score.label) for score in subject.document.attribute_scores()}

    @classmethod
    def current(cls, subject: Desk, key: str) -> Mapping[str, Any]:
        return {score.slot: score.value for score in subject.document.attribute_scores()}

    def run(self) -> str:
        edits, methods = self.edits(), self.subject.sheet.table.methods
        if blank := [slot for slot, text in edits.items() if not text]:
            raise Refusal("Type a score or the dice, or roll it.", blank[0])
        return self.save_attributes(
            {slot: self.obtain(slot, text, methods) for slot, text in edits.items()}
        )


class RollAttributes(ScoreEdit):
    """The key is an attribute, or else the dice on which to roll them all."""

    rolls = True

    def run(self) -> str:
        sheet = self.subject.sheet
        scores = self.document.attribute_scores()
        methods = {str(dice): dice for dice in sheet.table.methods}
        used = (o.roll.dice for score in scores if (o := sheet.provenance.origin(score)) and o.roll)
        dice = methods.get(self.key) or next(
            (d for d in used if str(d) in methods), sheet.table.methods[0]
        )
        slots = [score.slot for score in scores if self.key == score.slot or self.key in methods]
        if not slots:
            raise Refusal("This table does not roll attributes on those dice.")
        return self.save_attributes({slot: self.obtain(slot, "", (dice,)) for slot in slots})


class Swap(ScoreEdit):
    def run(self) -> str:
        desk, sheet = self.subject, self.subject.sheet
        scores = {score.slot: score.value for score in self.document.attribute_scores()}
        one, _, other = self.key.partition(".")
        if not {one, other} <= scores.keys() or one == other:
            raise Refusal("Choose two different scores.")
        if not (sheet.table.arranging or desk.gm):
            raise Refusal("At this table scores stay in the order rolled.")
        document = self.document.with_attributes(**{one: scores[other], other: scores[one]})
        desk.vet(document)
        return sheet.write(
            document, desk.author, sheet.provenance.swap(one, other), "Swapped two scores"
        )


class Undo(Edit):
    """The key is the revision that the page offered to go back to."""

    needs = "can_edit"

    def run(self) -> str:
        undo_to = self.subject.sheet.undo_to
        if undo_to is None or self.key != str(undo_to):
            raise Refusal(
                "The sheet has changed since this page was shown. Check it, then undo again."
            )
        return sheets.restore(self.subject, undo_to, undoing=True)


class Restore(Edit):
    needs = "can_edit"

    def run(self) -> str:
        return sheets.restore(
            self.subject, int(self.key[:9]) if self.key.isdecimal() else 0, undoing=False
        )


class SetPortrait(Edit):
    needs = "can_edit"

    picture = Upload(
        "Portrait", "image/*", "A phone photo is fine. Its location and other metadata are removed."
    )

    def clean_picture(self) -> bytes:
        try:
            return portraits.prepare(self.cleaned_data["picture"].read())
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def run(self) -> str:
        sheet = self.subject.sheet
        picture = sheet.keep_portrait(self.cleaned_data.get("picture", b""))
        return sheet.write(self.document, self.subject.author, picture=picture)


class RemovePortrait(SetPortrait):
    picture = None  # type: ignore[assignment]


ACTIONS = (
    Notes,
    HouseRules,
    Remove,
    MoveUp,
    MoveDown,
    Take,
    TypeAttributes,
    RollAttributes,
    Swap,
    Undo,
    SetPortrait,
    RemovePortrait,
)
