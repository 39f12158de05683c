"""Next saves the fields that save themselves. It must not leave other writing behind unasked."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product

from django.forms import BoundField, Textarea, TextInput
from django.http import HttpResponse

from sheets.access import Access
from sheets.web.actions import Action, Redirect
from sheets.web.pages import Refused, SheetPage


class PageWithNext(SheetPage):
    """Stays, and offers to go on, if something was written but its own button was not pressed."""

    def redirect(self, to: Redirect) -> HttpResponse:
        return self.respond() if self.left_behind else super().redirect(to)

    def can_redirect(self) -> bool:
        return not self.left_behind and super().can_redirect()

    @property
    def refused(self) -> Refused | None:
        if not self.left_behind:
            return super().refused
        reasons, typing, onward = super().refused or Refused([], [], self.onward)
        labels = ", ".join(str(field.label) for field in self.left_behind)
        reason = f"Not saved: {labels}. To keep that, stay and press the button under it."
        gone = [field for field in self.left_behind if field.form.prefix not in self.drawn]
        return Refused([*reasons, reason], [*typing, *gone], onward)

    @cached_property
    def left_behind(self) -> list[BoundField]:
        if not (self.submission and self.onward):
            return []
        return [
            form[name]
            for form in self._forms_with_buttons()
            if form.prefix not in self.submission.actions
            for name in form.changed_data
            if form.add_prefix(name) in self.request.POST
            and isinstance(form.fields[name].widget, TextInput | Textarea)
        ]

    def _forms_with_buttons(self) -> Iterator[Action[Access]]:
        """As they were posted. An entry has its own if it is open, or to answer the GM."""
        posted = {name.rpartition("-")[0] for name in self.request.POST}
        kinds = [kind for kind in self.offered.values() if not kind.saves_itself]
        for kind, entry in product(kinds, ("", self.editing, *self.sheet.statuses)):
            keys = {"sheet": self.sheet.pk, "entry": entry}
            if keys.keys() >= set(kind.keyed_by) and (kind.keyed_by or not entry):
                args = kind.Args.model_construct(**keys)  # type: ignore[arg-type]
                if (prefix := kind.prefix_for(args)) in posted:
                    posted.remove(prefix)
                    yield kind(self.request, self.access, args, self.query, posted=True)
