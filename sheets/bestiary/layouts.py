"""What a game's `creatures` module fills in, as `LAYOUTS`: each kind of sheet, in one form."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms

from rules.core.document import Document
from rules.core.entries import Entry
from rules.core.fields import Json
from rules.core.refusal import Refusal
from rules.core.weapons import BaseWeapon
from sheets.discovery import game_module
from sheets.web.fields import Text, damage, document_field

Fields = Mapping[str, forms.Field]


@dataclass(frozen=True)
class Rows:
    """One of the sheet's lists. What these fields leave out of an entry stays as it is."""

    into: str
    title: str
    model: type[Entry]
    fields: Fields  # the name first: a row without one is no entry
    spare: int = 1  # empty rows

    def stored(self, entry: Any) -> Json:
        return {name: getattr(entry, name) for name in self.fields}

    def made(self, values: Json) -> Entry:
        return self.model.build(**values)

    def revised(self, entry: Any, edits: Json) -> Entry:
        revised: Entry = entry.revise(**edits)
        return revised


class WeaponRows(Rows):
    """A name, damage and a use are enough, as ranges follow from the use."""

    model: type[BaseWeapon]

    def __init__(self, model: type[BaseWeapon]) -> None:
        fields = {
            "name": Text("Attack", hints=[arm.name for arm in model.table.values()]),
            "damage": damage("Damage"),
            "use": document_field(model, "use"),
        }
        super().__init__("weapons", "Attacks", model, fields, spare=2)

    def stored(self, entry: BaseWeapon) -> Json:
        return {"name": entry.name, "damage": str(entry.arm.damage), "use": entry.arm.use}

    def made(self, values: Json) -> Entry:
        if values["damage"]:
            return super().made(values | self._ranges(values["use"]))
        try:
            return super().made({"name": values["name"]})  # a listed weapon needs no more
        except Refusal:
            raise _no_damage() from None

    def revised(self, entry: BaseWeapon, edits: Json) -> Entry:
        if edits.get("damage") == "" and not entry.counts_as:
            raise _no_damage()
        return entry.revise(**edits | (self._ranges(edits["use"]) if "use" in edits else {}))

    def _ranges(self, use: str) -> Json:
        return {"ranges": self.model.usual_ranges(use)}


def _no_damage() -> Refusal:
    return Refusal("Give its damage, such as 1d6+1.", "damage")


@dataclass(frozen=True)
class Layout:
    attributes: Fields
    figures: Fields  # by the sheet's own names for them
    lists: tuple[Rows, ...]
    finish: Callable[[Any], Document] = lambda sheet: sheet  # fills in what follows from those


def layout_for(document: Document) -> Layout:
    layout: Layout = game_module(document.game, "creatures").LAYOUTS[document.kind]
    return layout
