"""Edits that any kind of sheet takes."""

from collections.abc import Mapping
from typing import Generic, TypeVar, cast

from rules.core.document import Document
from rules.core.fields import Json
from rules.core.refusal import Refusal
from sheets.access import SheetAccess
from sheets.builder import history, services
from sheets.web.actions import Action
from sheets.web.editing import Autosave
from sheets.web.fields import Choice, document_field
from sheets.web.taps import Arguments, Serial

D = TypeVar("D", bound=Document, covariant=True)


class SheetAction(Action[SheetAccess], Generic[D]):
    """On one kind of sheet. Its page offers it for no other."""

    needs = "can_edit_part"  # `validate_change` then checks the change itself

    @property
    def document(self) -> D:
        return cast(D, self.access.sheet.document)


class DocumentFields(SheetAction[D], Autosave[SheetAccess]):
    """Edits the document's fields of the same names."""

    def stored(self) -> Mapping[str, object]:
        return {name: getattr(self.access.document, name) for name in self.fields}

    def save(self, edits: Json) -> str:
        return services.save(self.access, self.document.edit(**edits))


class Details(DocumentFields[D]):
    """A game's subclass adds fields, and puts them after the name in `field_order`."""

    slug = "details"
    needs = "can_edit"

    name = document_field(Document, "name")
    player = document_field(Document, "player", "Printed on the sheet.")
    description = document_field(
        Document, "description", "Looks and background. The whole table can read this.", rows=3
    )
    notes = document_field(Document, "notes", "Only the owner and the GM can read these.", rows=5)


class HouseRules(SheetAction[Document], Autosave[SheetAccess]):
    slug = "house_rules"
    needs = "can_edit"

    def setup(self) -> None:
        options = self.document.rules.options
        self.fields = {each.name: Choice(each.label, each.choices, each.effect) for each in options}
        super().setup()

    def stored(self) -> Mapping[str, object]:
        return dict(self.document.rules)

    def save(self, edits: Json) -> str:
        if self.access.sheet.campaign:
            raise Refusal("In a campaign, the GM sets the house rules.")
        rules = self.document.rules.edit(**edits)
        return services.save(self.access, self.document.edit(rules=rules))


class Undo(SheetAction[Document]):
    slug = "undo"
    needs = "can_edit"

    class Args(Arguments):
        seen: Serial  # the revision that the page showed

    args: Args

    def question(self) -> str:
        if labels := history.just_rewarded(self.access):
            kept = " and ".join(labels).lower()
            return f"Undo leaves {kept} alone. Take back the edit that came before?"
        return ""

    def run(self) -> str:
        return history.undo(self.access, self.args.seen)


class Restore(SheetAction[Document]):
    slug = "restore"
    needs = "can_edit"

    class Args(Arguments):
        revision: Serial

    args: Args

    def run(self) -> str:
        return history.restore(self.access, self.args.revision)


ACTIONS = (HouseRules, Undo)
