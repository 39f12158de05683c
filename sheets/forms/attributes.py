"""Rolling, typing and swapping attribute scores."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django import forms

from rules.provenance import Origin
from rules.refusal import Refusal
from sheets.access import Desk
from sheets.forms.editing import Edit
from sheets.forms.fields import Text
from sheets.services import sheets

score_field = cache(Text)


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
        return {
            score.slot: score_field(score.label) for score in subject.document.attribute_scores()
        }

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


ACTIONS = (TypeAttributes, RollAttributes, Swap)
