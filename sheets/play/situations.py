"""The circumstances of a roll, as fields that every tap carries."""

from collections.abc import Mapping

from django import forms
from django.http import QueryDict

from rules.core.conditions import MOST_DIFFICULTY
from rules.core.dice import signed
from rules.core.document import Document
from rules.core.refusal import Refusal
from rules.core.situation import FARTHEST, Situation
from sheets.access import SheetAccess
from sheets.web.fields import Choice, Number
from sheets.web.queries import QueryForm

USUAL_DIFFICULTIES = range(-8, 9)


def distance(unit: str, usual: str) -> Number:
    return Number(f"Distance, {unit}", 0, FARTHEST, placeholder=usual)


def from_list(field: Number, options: Mapping[int, str]) -> Number:
    field.widget, field.initial = forms.Select(choices=options.items()), field.blank
    return field


def _difficulty(amount: int) -> str:
    return f"{signed(amount)} {'harder' if amount < 0 else 'easier'}" if amount else "Ordinary"


def difficulty() -> Number:
    field = Number("Difficulty", -MOST_DIFFICULTY, MOST_DIFFICULTY, blank=0)
    return from_list(field, {amount: _difficulty(amount) for amount in USUAL_DIFFICULTIES})


class SituationForm(QueryForm):
    """A game's subclass adds the parts of its own situation, under the same names."""

    difficulty = difficulty()

    def __init__(self, query: QueryDict, actor: SheetAccess, has_target: bool) -> None:
        super().__init__(query)
        self.actor = actor
        self.setup(has_target)
        self.full_clean()
        amounts = sorted({*USUAL_DIFFICULTIES, self.situation.difficulty})
        options = [(amount, _difficulty(amount)) for amount in amounts]
        self.fields["difficulty"].widget.choices = options

    @classmethod
    def aids(cls, document: Document) -> dict[str, Choice]:
        """The parts that whoever rolls chooses, even when the GM has set the rest."""
        return {}

    def setup(self, has_target: bool) -> None:
        for name, field in self.aids(self.actor.sheet.playable).items():
            self.choose(name, field)

    @property
    def situation(self) -> Situation:
        """With the default for any part that is wrong."""
        return self.actor.sheet.game.situation(
            **self.cleaned_data, conditions=self.actor.conditions
        )

    @property
    def summary(self) -> str:
        listed = ", ".join(map(str, self.situation.modifiers()))
        return listed[:1].upper() + listed[1:]

    def checked(self) -> Situation:
        if self.problems:
            raise Refusal(self.problems)
        return self.situation
