from collections.abc import Mapping
from typing import ClassVar

from rules.core.dice import read_numbers
from rules.core.fields import Json
from rules.core.refusal import Refusal
from rules.core.weapons import BaseWeapon
from sheets.builder.entry_forms import EntryForm
from sheets.builder.forms import D
from sheets.web.fields import Choice, Text, damage, document_field


def read_ranges(text: str) -> list[int]:
    numbers = read_numbers(text)
    if len(numbers) != 3:
        raise Refusal("Give short, medium and long range, such as 10/20/30.")
    return numbers


class WeaponForm(EntryForm[D]):
    """A game's subclass names its own weapon entry, and adds fields."""

    slug = "weapon"
    into = "weapons"
    model: ClassVar[type[BaseWeapon]]
    tucked = ("damage", "use", "ranges")
    tucked_label = "Figures of its own"

    name = Text("Name", "Leave it blank to use the table’s name.")
    counts_as = Choice("Counts as")
    damage = damage("Own damage", "In place of “counts as”. In a campaign the GM approves it.")
    use = document_field(BaseWeapon, "use")
    ranges = Text("Own ranges", "Short, medium and long, such as 10/20/30.", read=read_ranges)

    def setup(self) -> None:
        rows = {word: f"{arm.name}, {arm.damage}" for word, arm in self.model.table.items()}
        self.fields["counts_as"] = Choice("Counts as", {"": "Choose from the table…"} | rows)
        super().setup()

    def stored(self) -> Mapping[str, object]:
        values = dict(super().stored())
        return values and values | {"ranges": self.model.words_for("ranges", values["ranges"])}

    def prepare(self, values: Json) -> Json:
        if values.get("ranges") == "":
            values["ranges"] = None
        if values.get("name") == "":
            row = self.model.table.get(self.cleaned_data.get("counts_as", ""))
            if row is None:
                raise Refusal(
                    "Choose a weapon from the table, or name one of your own.", "counts_as"
                )
            values["name"] = row.name
        return values
