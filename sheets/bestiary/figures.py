"""A whole creature in one form."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import NamedTuple

from django import forms

from rules.core.document import Document
from rules.core.entries import Entry
from rules.core.fields import Json
from rules.core.refusal import Refusal
from sheets.art import emblems
from sheets.bestiary.layouts import Rows, layout_for
from sheets.builder.entry_forms import new_id
from sheets.outline import likeness
from sheets.web.actions import A
from sheets.web.editing import EditAction
from sheets.web.fields import Choice, Text, document_field

MOST_ROWS = 12  # of one list; any more stay as they are
HEAD = ("name", "emblem", "description")


class Group(NamedTuple):
    title: str
    rows: list[list[forms.BoundField]]


class FiguresForm(EditAction[A]):
    """A subclass says where the figures come from, and stores `edited()`."""

    name = Text("Name", required=True)
    emblem = Choice("Emblem")
    description = document_field(
        Document, "description", "How it fights, and when it runs.", label="Behaviour", rows=2
    )

    def source(self) -> Document:
        raise NotImplementedError

    def setup(self) -> None:
        self.began = document = self.source()
        self.layout = layout = layout_for(document)
        gallery = sorted(emblems.GALLERY.values(), key=lambda each: each.label)
        is_vessel = likeness(document)[0] == "vessels"
        suited = {e.name: e.label for e in gallery if (e.group == "vessels") == is_vessel}
        kept = {document.emblem: document.emblem} if document.emblem else {}
        self.fields["emblem"] = Choice("Emblem", {"": "One that fits its name"} | kept | suited)
        self.fields |= deepcopy({**layout.attributes, **layout.figures})
        for rows in layout.lists:
            for row, _ in self._rows(rows):
                self.fields |= {f"{row}_{name}": deepcopy(f) for name, f in rows.fields.items()}
        super().setup()

    def _rows(self, rows: Rows) -> Iterator[tuple[str, Entry | None]]:
        """Each with how its fields' names begin."""
        yield from ((f"{rows.into}_{e.id}", e) for e in getattr(self.began, rows.into)[:MOST_ROWS])
        yield from ((f"new_{rows.into}_{number}", None) for number in range(rows.spare))

    def stored(self) -> Mapping[str, object]:
        document = self.source()
        values = {name: getattr(document, name) for name in (*HEAD, *self.layout.figures)}
        values |= {score.slot: score.value for score in document.attribute_scores()}
        for rows in self.layout.lists:
            for entry in getattr(document, rows.into)[:MOST_ROWS]:
                values |= {f"{rows.into}_{entry.id}_{k}": v for k, v in rows.stored(entry).items()}
        return values

    @property
    def head(self) -> list[forms.BoundField]:
        return self.only(*HEAD)

    @property
    def groups(self) -> list[Group]:
        return [
            Group(
                rows.title,
                [[self[f"{row}_{n}"] for n in rows.fields] for row, _ in self._rows(rows)],
            )
            for rows in self.layout.lists
        ]

    def edited(self) -> Document:
        edits, document = self.edits(), self.source()
        document = document.edit(
            **{n: edits[n] for n in (*HEAD, *self.layout.figures) if n in edits}
        )
        if scores := {name: edits[name] for name in self.layout.attributes if name in edits}:
            document = document.with_attributes(**scores)
        for rows in self.layout.lists:
            for row, entry in self._rows(rows):
                try:
                    document = self._with_row(document, rows, row, entry, edits)
                except Refusal as refusal:
                    field = refusal.field if refusal.field in rows.fields else "name"
                    raise Refusal(refusal.on_screen(beside_field=True), f"{row}_{field}") from None
        if not document.name:
            raise Refusal("Give it a name.", "name")
        if not document.hit_points:
            raise Refusal("It needs at least 1 hit point.", "own_hit_points")
        return self.layout.finish(document)

    def _with_row(
        self, document: Document, rows: Rows, row: str, entry: Entry | None, edits: Json
    ) -> Document:
        if entry:
            changes = {
                name: edits[key] for name in rows.fields if (key := f"{row}_{name}") in edits
            }
            if changes.get("name") == "":
                return document.remove(entry.id)
            now = document.find(entry.id)[1] if changes else None
            return document.replace(rows.revised(now, changes)) if now else document
        values = {name: self.cleaned_data[f"{row}_{name}"] for name in rows.fields}
        if values["name"]:
            return document.add(rows.into, rows.made(values).edit(id=new_id()))
        if any(values[name] for name, field in rows.fields.items() if isinstance(field, Text)):
            raise Refusal("Give this a name, or empty its row.")
        return document
