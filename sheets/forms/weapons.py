from collections.abc import Mapping
from typing import Any, ClassVar

from django import forms

from rules.dice import read_numbers
from rules.refusal import Refusal
from rules.weapons import USES, BaseWeapon
from sheets.access import Desk
from sheets.forms.entries import EntryForm
from sheets.forms.fields import Choice, Text, damage


def read_ranges(text: str) -> str:
    numbers = read_numbers(text)
    if len(numbers) != 3:
        raise Refusal("Give short, medium and long range, such as 10/20/30.")
    return "/".join(map(str, numbers))


class WeaponForm(EntryForm):
    """A game's subclass names its own weapon entry, and adds fields."""

    into = "weapons"
    entry: ClassVar[type[BaseWeapon]]
    tucked = ("damage", "use", "ranges")
    tucked_label = "Figures of its own"

    name = Text("Name", "Leave it blank to use the table’s name.")
    counts_as = Choice("Counts as", {})
    damage = damage("Own damage", "In place of “counts as”. In a campaign the GM approves it.")
    use = Choice("Used", USES)
    ranges = Text("Own ranges", "Short, medium and long, such as 10/20/30.", read=read_ranges)

    @classmethod
    def fields_for(cls, subject: Desk, key: str) -> Mapping[str, forms.Field]:
        rows = {word: f"{arm.name}, {arm.damage}" for word, arm in cls.entry.table.items()}
        return {
            **cls.base_fields,
            "counts_as": Choice("Counts as", {"": "Choose from the table…"} | rows),
        }

    @classmethod
    def current(cls, subject: Desk, key: str) -> Mapping[str, Any]:
        values = dict(super().current(subject, key))
        return values and values | {"ranges": "/".join(map(str, values["ranges"] or ()))}

    def prepare(self, values: dict[str, Any]) -> dict[str, Any]:
        values, row = dict(values), self.entry.table.get(self.cleaned_data["counts_as"])
        if "ranges" in values:
            values["ranges"] = values["ranges"].split("/") if values["ranges"] else None
        if values.get("name") == "":
            if row is None:
                raise Refusal(
                    "Choose a weapon from the table, or name one of your own.", "counts_as"
                )
            values["name"] = row.name
        return values
