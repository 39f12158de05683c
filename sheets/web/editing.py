"""Forms that edit stored values, which someone else may be editing too.

Each field is drawn with Django's hidden copy of its initial value, so a request says both what the
user saw and what they typed. Only what they changed is saved, and never over another's change.
"""

import zlib
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from django import forms
from django.db import transaction

from rules.core.fields import Json
from rules.core.refusal import Refusal
from sheets.web.actions import A, Action
from sheets.web.fields import Choice, as_text
from sheets.web.taps import Tap

UNCHANGED = "Nothing has changed."


class Way(NamedTuple):
    label: str
    tap: Tap
    discards: bool = True  # what the user typed


class EditedField(forms.BoundField):
    form: "EditAction"  # type: ignore[type-arg]

    @property
    def ways_out(self) -> list[Way]:
        """For a value that could not be saved."""
        form, name = self.form, self.name
        if not self.errors or name not in form.initial:
            return []
        theirs = replace(form.tap(), keep_theirs=name)
        if name not in form.clashes:
            return [Way("Put it back", theirs)] if isinstance(form, Autosave) else []
        mine = replace(form.tap(), keep_mine=_version(name, form.initial[name]))
        return [Way("Keep mine", mine, discards=False), Way("Keep theirs", theirs)]


def _version(name: str, value: object) -> str:
    """So that Keep mine replaces only the value that was on show."""
    return f"{name}.{zlib.crc32(as_text(value).encode()):x}"


class EditAction(Action[A]):
    bound_field_class = EditedField

    def stored(self) -> Mapping[str, object]:
        """The values that it edits, as its fields would clean them."""
        raise NotImplementedError

    def setup(self) -> None:
        """A subclass settles its fields first, then calls this."""
        self.clashes: set[str] = set()
        self.initial = {k: value for k, value in self.stored().items() if k in self.fields}
        for name, value in self.initial.items():
            self.fields[name].show_hidden_initial = True
            if not self.is_bound:
                continue
            typed, shown = self.add_prefix(name), self.add_initial_prefix(name)
            on_screen = typed in self.data or shown in self.data
            if not on_screen or (self.tapped and self.tapped.keep_theirs == name):
                self._show(name, value)
            elif shown not in self.data or self._keeps_mine(name, value):
                self.data[shown] = as_text(value)  # type: ignore[index]

    def _keeps_mine(self, name: str, theirs: object) -> bool:
        return self.tapped is not None and self.tapped.keep_mine == _version(name, theirs)

    def _show(self, name: str, value: object) -> None:
        for key in (self.add_prefix(name), self.add_initial_prefix(name)):
            self.data[key] = as_text(value)  # type: ignore[index]

    def clean(self) -> None:
        """What the user has not touched cannot be their mistake."""
        for name in self.initial.keys() - self.changed_data:
            self.errors.pop(name, None)

    def is_stale(self, name: str, stored: object) -> bool:
        return self.fields[name].has_changed(stored, self.data[self.add_initial_prefix(name)])

    def unclashed(self) -> Json:
        """The good values that the user changed. A clash becomes an error at its field."""
        edits = {}
        for name, stored in self.stored().items():
            mine = name in self.changed_data and name in self.cleaned_data
            if not mine or not self.fields[name].has_changed(stored, self[name].data):
                continue
            if self.is_stale(name, stored):
                self.clashes.add(name)
                self.add_error(name, self._changed_elsewhere(name, stored))
            else:
                edits[name] = self.cleaned_data[name]
        return edits

    def edits(self) -> Json:
        """All of the user's changes, or none."""
        edits = self.unclashed()
        if self.clashes:
            raise Refusal("This was changed elsewhere while you had it open. Choose what to keep.")
        self.refuse_if_only_stale()
        return edits

    def refuse_if_only_stale(self) -> None:
        """Save with nothing changed means “as it shows here”, which may no longer be so."""
        if self.changed_data or (self.tapped and self.tapped.keep_theirs):
            return
        for name, stored in self.stored().items():
            if name in self.fields and self.is_stale(name, stored):
                raise Refusal(f"{self[name].label}: {self._changed_elsewhere(name, stored)}")

    def _changed_elsewhere(self, name: str, stored: object) -> str:
        field = self.fields[name]
        words = field.words_for(stored) if isinstance(field, Choice) else as_text(stored)
        return f"Changed elsewhere to “{words}”." if words else "Emptied elsewhere."

    def unsaved(self) -> set[str]:
        return set(self.changed_data)

    def follow(self, access: A) -> None:  # type: ignore[misc]
        super().follow(access)
        unsaved = self.unsaved()
        self.initial = {k: value for k, value in self.stored().items() if k in self.fields}
        for name in self.initial.keys() - unsaved:
            self._show(name, self.initial[name])


class Autosave(EditAction[A]):
    """Saved by any request from its page, each good field for itself."""

    saves_itself = True

    def setup(self) -> None:
        super().setup()
        for field in self.fields.values():
            field.widget.attrs["data-sends"] = "change"

    def save(self, edits: Json) -> str:
        """Refuse before writing, and name the field to blame."""
        raise NotImplementedError

    def is_ready(self) -> bool:
        self.is_valid()
        return True

    @property
    def was_consumed(self) -> bool:
        return not self.non_field_errors()

    def unsaved(self) -> set[str]:
        return set(self.errors) if self.was_consumed else super().unsaved()

    def run(self) -> str:
        self.refuse_if_only_stale()
        edits = self.unclashed()
        while edits:
            try:
                with transaction.atomic():
                    return self.save(edits)
            except Refusal as refusal:
                for name in [refusal.field] if refusal.field in edits else list(edits):
                    self.add_error(name, refusal.on_screen(beside_field=True))
                    del edits[name]
        if self.tapped and self.tapped.keep_theirs in self.fields:
            return f"{self[self.tapped.keep_theirs].label} shows what is saved."
        return "" if self.errors else UNCHANGED
