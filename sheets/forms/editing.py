"""Edits that any kind of sheet takes."""

from collections.abc import Mapping
from typing import Any

from django import forms

from rules import provenance
from rules.dice import Dice
from rules.fields import NOTES_LENGTH
from rules.provenance import Origin
from rules.refusal import Refusal
from sheets.access import Desk
from sheets.forms.action import Action
from sheets.forms.fields import Choice, Text, Upload
from sheets.printing import portraits
from sheets.services import sheets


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


class Described(Fields):
    """A game's details form adds its own fields above these."""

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
            return portraits.prepare(self.cleaned_data["picture"])
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def run(self) -> str:
        sheet = self.subject.sheet
        picture = sheet.keep_portrait(self.cleaned_data.get("picture", b""))
        return sheet.write(self.document, self.subject.author, picture=picture)


class RemovePortrait(SetPortrait):
    picture = None  # type: ignore[assignment]


ACTIONS = (HouseRules, Undo, SetPortrait, RemovePortrait)
