"""Form fields that read input as the documents do."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from django import forms

from rules import dice, fields
from rules.refusal import Refusal


class Look(NamedTuple):
    """All that a template needs of a field, as a value, so that its markup can be cached."""

    control: str
    label: str
    help_text: str
    required: bool
    rows: int = 0
    options: tuple[tuple[str, str], ...] = ()
    digits: bool = False
    placeholder: str = ""
    accept: str = ""
    many: bool = False
    hints: tuple[str, ...] = ()
    autocomplete: str = "off"


class Text(forms.CharField):
    """One line, unless it has `rows`. `hints` are offered as the user types."""

    def __init__(
        self,
        label: str,
        help_text: str = "",
        *,
        required: bool = False,
        rows: int = 0,
        most: int = 0,
        hints: Iterable[str] = (),
        read: Callable[[str], Any] | None = None,
        autocomplete: str = "off",
    ) -> None:
        limit = most or (fields.TEXT_LENGTH if rows else fields.NAME_LENGTH)
        super().__init__(label=label, help_text=help_text, required=required, max_length=limit)
        self.rows, self.read = rows, read
        self.look = Look(
            "textarea" if rows else "text",
            label,
            help_text,
            required,
            rows,
            hints=tuple(hints),
            autocomplete=autocomplete,
        )
        self.error_messages["required"] = "Fill this in."

    def to_python(self, value: Any) -> str:
        try:
            return str((fields.tidy_text if self.rows else fields.tidy_line)(value))
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        try:
            return self.read(text) if self.read and text else text
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


def damage(label: str, help_text: str = "", required: bool = False) -> Text:
    return Text(label, help_text, required=required, read=lambda text: str(dice.parse(text)))


def real_dice(label: str, help_text: str = "") -> Text:
    return Text(label, help_text, most=400)


class Password(forms.CharField):
    def __init__(
        self, label: str, help_text: str = "", *, new: bool = False, required: bool = True
    ) -> None:
        super().__init__(
            label=label, help_text=help_text, required=required, strip=False, max_length=200
        )
        which = "new-password" if new else "current-password"
        self.look = Look("password", label, help_text, required, autocomplete=which)


class Number(forms.IntegerField):
    """Left blank, it is `blank`."""

    def __init__(
        self,
        label: str,
        least: int,
        most: int,
        help_text: str = "",
        *,
        blank: int | None = None,
        required: bool = False,
    ) -> None:
        span = f"Enter a whole number from {least:,} to {most:,}.".replace("-", "−")
        errors = dict.fromkeys(("required", "invalid", "min_value", "max_value"), span)
        super().__init__(
            label=label,
            min_value=least,
            max_value=most,
            help_text=help_text,
            required=required,
            error_messages=errors,
        )
        self.blank = blank
        self.look = Look(
            "number", label, help_text, required, digits=least >= 0, placeholder=as_text(blank)
        )

    def to_python(self, value: Any) -> int | None:
        try:
            text = str(fields.tidy_number("" if value is None else str(value)))
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return super().to_python(text) if text else self.blank


class Choice(forms.Field):
    """Its values keep their types. Unless it is `required`, the first stands in for no answer."""

    def __init__(
        self,
        label: str,
        options: Mapping[Any, str],
        help_text: str = "",
        control: str = "select",
        *,
        required: bool = False,
    ) -> None:
        super().__init__(label=label, help_text=help_text, required=required)
        self.values = {as_text(value): value for value in options}
        self.options = tuple(zip(self.values, options.values(), strict=True))
        self.look = Look(control, label, help_text, required, options=self.options)

    def clean(self, value: Any) -> Any:
        if value is None and not self.required:
            return next(iter(self.values.values()), None)
        if value not in self.values:
            cause = "That is not one of the choices any more." if value else "Choose one."
            raise forms.ValidationError(cause)
        return self.values[value]


def words(label: str, values: Iterable[str], help_text: str = "") -> Choice:
    return Choice(label, {value: value.capitalize() for value in values}, help_text)


class Tick(forms.BooleanField):
    def __init__(self, label: str, help_text: str = "", required: bool = False) -> None:
        super().__init__(
            label=label,
            help_text=help_text,
            required=required,
            error_messages={"required": "Tick this to go on."},
        )
        self.look = Look("checkbox", label, help_text, required)


class Upload(forms.FileField):
    def __init__(self, label: str, accept: str, help_text: str = "", many: bool = False) -> None:
        super().__init__(
            label=label,
            help_text=help_text,
            allow_empty_file=True,
            error_messages={"required": "Choose a file."},
        )
        self.look = Look("file", label, help_text, True, accept=accept, many=many)


def as_text(value: Any) -> str:
    """A value as a form holds it."""
    return (
        "" if value is None else ("on" if value else "") if isinstance(value, bool) else str(value)
    )
