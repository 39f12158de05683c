from django import forms
from django.http import QueryDict

from sheets.web.fields import Text


class QueryForm(forms.Form):
    """Fields that change what a page shows. Every request carries them, and so does its address."""

    use_required_attribute = False

    def __init__(self, query: QueryDict) -> None:
        super().__init__(query.copy(), auto_id="view-%s")

    def full_clean(self) -> None:
        """Run this once the fields are settled: it also readies them for drawing."""
        for name, field in self.fields.items():
            is_typed = isinstance(field.widget, forms.TextInput)
            field.widget.attrs["data-sends"] = "input" if is_typed else "change"
            field.widget.attrs["data-query"] = True
            if field.initial is not None:
                self.data.setdefault(name, str(field.initial))  # type: ignore[attr-defined]
        super().full_clean()

    def choose(self, name: str, field: forms.ChoiceField) -> None:
        """Add a list of choices. One that is no longer on offer gives way to its initial one."""
        self.fields[name] = field
        if not field.valid_value(self.data.get(name)):
            self.data[name] = str(field.initial)  # type: ignore[index]

    @property
    def problems(self) -> str:
        return " ".join(f"{self[name].label}: {errors[0]}" for name, errors in self.errors.items())


class SearchForm(QueryForm):
    def __init__(self, query: QueryDict, label: str) -> None:
        super().__init__(query)
        self.fields["q"] = Text(label)
        self.full_clean()

    @property
    def text(self) -> str:
        return str(self.cleaned_data.get("q", ""))
