from collections.abc import Mapping
from random import SystemRandom

from django import forms

from rules.core.dice import Roller
from sheets.web.fields import RealDice


def roller(typed: Mapping[str, str] | None = None) -> Roller:
    return Roller(SystemRandom(), typed)


def real_dice(form: forms.BaseForm) -> dict[str, str]:
    """What was typed into a cleaned form's `RealDice` fields, by purpose."""
    names = (name for name, field in form.fields.items() if isinstance(field, RealDice))
    return {name: form.cleaned_data[name] for name in names}
