"""The form that a printed sheet's code leads to."""

from collections.abc import Mapping

from django import forms
from django.urls import reverse

from rules.core.document import Document
from rules.core.fields import MOST_POINTS, Json
from rules.core.lists import Line
from rules.core.refusal import blaming
from rules.core.things import Thing
from sheets.access import SheetAccess
from sheets.builder import services as builder
from sheets.updates import services
from sheets.web.actions import Redirect
from sheets.web.editing import EditAction
from sheets.web.fields import DecimalNumber, Number, Text, Tick, document_field
from sheets.web.money import MoneyField

LEFT, HAS = "left.", "has."  # before a tracker, and before a thing's id


def _amount_field(thing: Thing) -> forms.Field:
    if not thing.measure:
        return Tick(thing.name)
    if thing.counted_in:
        label = f"{thing.name}, {thing.counted_in}s"
        return DecimalNumber(label, 0, MOST_POINTS, blank=0, unit=f"{thing.counted_in}s")
    return Number(thing.name, 0, MOST_POINTS, blank=0)


class BackFromPaper(EditAction[SheetAccess]):
    """Each box holds how things stand now, as the paper does."""

    slug = "back_from_paper"
    needs = "can_edit"

    found = Text("New things", "One on each line, such as Rope or Torch ×3.", rows=2)

    @property
    def document(self) -> Document:
        return self.access.sheet.document

    def setup(self) -> None:
        document, access = self.document, self.access
        for tracker, full in sorted(document.fresh.stocks().items(), key=lambda p: "." in p[0]):
            least = -MOST_POINTS if tracker == "damage" else 0
            self.fields[LEFT + tracker] = Number(
                document.stock_label(tracker), least, full, f"Of {full:,}.", required=True
            )
            self.fields[LEFT + tracker].error_messages["max_value"] = f"It can be at most {full:,}."
        if not access.sheet.is_the_partys:  # which trades from the party's purse
            about = "" if access.can_make_money else "If it is more, the GM is asked."
            self.fields["money"] = MoneyField("Money", about, least=-document.debt, required=True)
        if access.can_waive_rules and (name := document.experience_field):
            self.fields["experience"] = document_field(type(document), name)
        self.fields |= {HAS + thing.id: _amount_field(thing) for thing in document.things()}
        self.fields["notes"] = document_field(type(document), "notes", rows=4)
        super().setup()

    def stored(self) -> Mapping[str, object]:
        document = self.document
        return {
            **{LEFT + tracker: left for tracker, left in document.stocks().items()},
            "money": document.balance,
            "experience": getattr(document, document.experience_field, 0),
            **{HAS + each.id: each.amount if each.measure else True for each in document.things()},
            "notes": document.notes,
        }

    @property
    def figures(self) -> list[forms.BoundField]:
        return [*self._starting(LEFT), *self.only("money", "experience")]

    @property
    def things(self) -> list[forms.BoundField]:
        return self._starting(HAS)

    def _starting(self, start: str) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(start)]

    def refuse_if_only_stale(self) -> None:
        """With nothing typed, what has changed elsewhere simply stands."""

    def run(self) -> Redirect:
        edits, access, before = self.edits(), self.access, self.document
        services.set_tallies(access, self._counted(edits))
        amounts = {k.removeprefix(HAS): float(v) for k, v in edits.items() if k.startswith(HAS)}
        with blaming("found"):
            lines = access.sheet.shop.read(self.cleaned_data["found"], before.things())
            found = [thing for each in lines for thing in self._things(each)]
        asked = services.set_belongings(access, edits.get("money"), amounts, found)
        if "notes" in edits:
            builder.save(access, self.document.edit(notes=edits["notes"]))
        said = services.summary(before, self.document, asked)
        return Redirect(reverse("sheet", args=[access.key]), said)

    def _counted(self, edits: Json) -> Document:
        after = self.document
        for name in (name for name in edits if name.startswith(LEFT)):
            with blaming(name):
                after = after.with_stock(name.removeprefix(LEFT), edits[name])
                services.check_tallies(self.access, after)
        if "experience" in edits:
            after = after.edit(**{after.experience_field: edits["experience"]})
        return after

    def _things(self, line: Line) -> list[Thing]:
        """More of a stack that it has, or else what the shop's lists make of the name."""
        for thing in self.document.things():
            if thing.measure and thing.name.casefold() == line.name.casefold():
                return [thing.portion(line.amount).edit(id="")]
        return self.access.sheet.shop.pile(line.name, line.amount)
