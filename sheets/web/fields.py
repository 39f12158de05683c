"""Form fields that read input as the documents do."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from django import forms

from rules.core import dice, fields
from rules.core.fields import Model
from rules.core.refusal import Refusal

K = TypeVar("K")


@contextmanager
def as_field_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise forms.ValidationError(refusal.on_screen(beside_field=True)) from None


def as_text(value: object) -> str:
    """A value as a form holds it."""
    return "" if value is None else str(value)


class SuggestingInput(forms.TextInput):
    template_name = "web/widgets/suggesting.html"

    def __init__(self, hints: Iterable[str]) -> None:
        super().__init__()
        self.hints = list(hints)

    def get_context(self, name: str, value: object, attrs: fields.Json | None) -> fields.Json:
        context = super().get_context(name, value, {**(attrs or {}), "list": f"{name}-hints"})
        return context | {"hints": self.hints}


class Text(forms.CharField):
    """One line, unless it has `rows`. `read` turns the text into a value, or refuses it."""

    default_error_messages = {"required": "Fill this in."}

    def __init__(
        self,
        label: str,
        help_text: str = "",
        *,
        required: bool = False,
        rows: int = 0,
        most: int | None = None,
        hints: Iterable[str] = (),
        read: Callable[[str], object] | None = None,
        autocomplete: str = "off",
    ) -> None:
        self.rows, self.read, self.autocomplete = rows, read, autocomplete
        super().__init__(
            label=label,
            help_text=help_text,
            required=required,
            max_length=most or (fields.TEXT_LENGTH if rows else fields.NAME_LENGTH),
            widget=forms.Textarea({"rows": rows})
            if rows
            else SuggestingInput(hints)
            if hints
            else None,
        )

    def widget_attrs(self, widget: forms.Widget) -> dict[str, str]:
        """No `maxlength`, with which a browser would cut pasted text short unsaid."""
        return {"autocomplete": self.autocomplete}

    def to_python(self, value: object) -> str:
        with as_field_error():
            return str((fields.tidy_text if self.rows else fields.tidy_line)(value))

    def clean(self, value: object) -> object:
        text = super().clean(value)
        with as_field_error():
            return self.read(text) if self.read and text else text


def damage(label: str, help_text: str = "") -> Text:
    return Text(label, help_text, read=lambda text: str(dice.parse(text)))


class RealDice(Text):
    """What dice on the table show. The field's name is the purpose of the roll."""

    def __init__(self, label: str, help_text: str = "") -> None:
        super().__init__(label, help_text, most=4 * dice.MOST_DICE)
        self.widget.attrs["data-fleeting"] = True


class Password(forms.CharField):
    def __init__(
        self, label: str, help_text: str = "", *, new: bool = False, required: bool = True
    ) -> None:
        super().__init__(
            label=label,
            help_text=help_text,
            required=required,
            strip=False,
            max_length=200,
            widget=forms.PasswordInput(
                {"autocomplete": "new-password" if new else "current-password"}
            ),
        )


class NumberInput(forms.TextInput):
    """A text box, since a browser's own number box drops what it cannot read."""


class Number(forms.IntegerField):
    """Left blank, it is `blank`. Its `unit`, one of `fields.UNITS`, may be typed after it."""

    noun = "whole number"
    keypad = "numeric"

    def __init__(
        self,
        label: str,
        least: int,
        most: int,
        help_text: str = "",
        *,
        blank: int | None = None,
        required: bool = False,
        placeholder: str = "",
        unit: str = "",
    ) -> None:
        span = f"Enter a {self.noun} from {least:,} to {most:,}.".replace("-", "−")
        super().__init__(
            label=label,
            min_value=least,
            max_value=most,
            widget=NumberInput,
            help_text=help_text,
            required=required,
            error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), span),
        )
        self.blank, self.unit = blank, unit
        self.widget.attrs |= {
            "autocomplete": "off",
            "inputmode": least >= 0 and self.keypad,  # neither keypad has a minus
            "placeholder": placeholder or as_text(blank) or False,
        }

    def to_python(self, value: object) -> int | None:
        with as_field_error():
            text = str(fields.tidy_number(as_text(value), self.unit))
        return super().to_python(text) if text else self.blank

    def has_changed(self, initial: object, data: object) -> bool:
        return super().has_changed(initial if as_text(initial) else self.blank, data)


class DecimalNumber(Number):
    noun = "number"
    keypad = "decimal"

    def to_python(self, value: object) -> float | None:  # type: ignore[override]
        with as_field_error():
            text = str(fields.tidy_decimal(as_text(value), self.unit))
        number = forms.FloatField(error_messages=self.error_messages, required=False).clean(text)
        return self.blank if number is None else fields.hundredths(number)


class Choice(forms.ChoiceField):
    """Its values keep their types. If a request leaves it out, it is `initial` or the first."""

    def __init__(
        self,
        label: str,
        options: Mapping[K, str] = {},
        help_text: str = "",
        *,
        required: bool = False,
        initial: object = None,
        widget: type[forms.Widget] | None = None,
    ) -> None:
        self.values = {as_text(value): value for value in options}
        super().__init__(
            label=label,
            help_text=help_text,
            required=required,
            choices=list(zip(self.values, options.values(), strict=True)),
            initial=next(iter(options), None) if initial is None else initial,
            widget=widget,
        )

    def to_python(self, value: object) -> object:
        if value is None and not self.required:
            return self.initial
        if value is None or value not in self.values:
            cause = "That is not one of the choices any more." if value else "Choose one."
            raise forms.ValidationError(cause)
        return self.values[str(value)]

    def validate(self, value: object) -> None:
        """`to_python` has done it."""

    def words_for(self, value: object) -> str:
        return str(dict(self.widget.choices).get(as_text(value), as_text(value)))


class Tick(forms.BooleanField):
    default_error_messages = {"required": "Tick this to go on."}

    def __init__(self, label: str, help_text: str = "", required: bool = False) -> None:
        super().__init__(label=label, help_text=help_text, required=required)
        self.widget.attrs["autocomplete"] = "off"


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class Upload(forms.FileField):
    default_error_messages = {"required": "Choose a file."}

    def __init__(self, label: str, accept: str, help_text: str = "", many: bool = False) -> None:
        widget = (ManyFilesInput if many else forms.FileInput)({"accept": accept})
        super().__init__(label=label, help_text=help_text, allow_empty_file=True, widget=widget)

    def clean(self, data: object, initial: object = None) -> object:
        if isinstance(data, list) and data:
            return [forms.FileField.clean(self, each) for each in data]
        return super().clean(data)


def document_field(
    model: type[Model],
    name: str,
    help_text: str = "",
    *,
    label: str = "",
    rows: int = 0,
    hints: Iterable[str] = (),
    unit: str = "",
) -> forms.Field:
    """A form field with the label, bounds and default that `rules` gives the model's field."""
    bounds, field = model.bounds(name), model.model_fields[name]
    label, default = label or model.label_of(name), None if field.is_required() else field.default
    if bounds.words:
        options = {word: model.words_for(name, word) for word in bounds.words}
        return Choice(label, options, help_text, initial=default)
    if bounds.type == "boolean":
        return Tick(label, help_text)
    if bounds.type in ("integer", "number"):
        assert bounds.least is not None and bounds.most is not None
        return (Number if bounds.type == "integer" else DecimalNumber)(
            label,
            bounds.least,
            bounds.most,
            help_text,
            blank=default,
            required=field.is_required(),
            unit=unit,
        )
    required = field.is_required() and bool(bounds.least)
    return Text(label, help_text, required=required, rows=rows, most=bounds.most, hints=hints)
