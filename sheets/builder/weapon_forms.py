import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import ClassVar

from rules.core.dice import read_numbers
from rules.core.fields import Json, tidy_word, without_unit
from rules.core.refusal import Refusal
from rules.core.weapons import BaseWeapon
from sheets.builder.entry_forms import EntryForm, Suggestion
from sheets.builder.forms import D
from sheets.web.fields import Choice, Text, damage, document_field


def read_ranges(text: str, unit: str) -> list[int]:
    plain = re.sub(r"(?<=\d) ?[-–] ?", "/", without_unit(text, unit))
    if not re.fullmatch(r"\d+([\s,;/]+\d+){2}", plain):
        raise Refusal(f"Give short, medium and long range in {unit}, such as 10/20/30.")
    return read_numbers(plain)


class WeaponForm(EntryForm[D]):
    """A game's subclass names its own weapon entry, and adds fields."""

    slug = "weapon"
    into = "weapons"
    model: ClassVar[type[BaseWeapon]]
    tucked = ("damage", "use", "ranges")
    tucked_label = "Figures of its own"

    name = Text("Name", "Leave it blank to use the table’s name.")
    counts_as = Choice("Counts as")
    damage = damage("Own damage", "In place of the table’s. In a campaign the GM approves it.")
    use = document_field(BaseWeapon, "use")
    ranges = Text("Own ranges")

    def setup(self) -> None:
        rows = {
            word: f"{arm.name}, {arm.damage}, {self.model.price_of(arm)}"
            for word, arm in self.model.table.items()
        }
        self.fields["counts_as"] = Choice("Counts as", {"": "Choose from the table…"} | rows)
        self.fields["ranges"] = Text(
            "Own ranges",
            f"Short, medium and long in {self.model.unit}, such as 10/20/30.",
            read=partial(read_ranges, unit=self.model.unit),
        )
        super().setup()

    def unpriced_suggestions(self) -> Sequence[Suggestion]:
        return super().suggestions()

    def suggestions(self) -> Sequence[Suggestion]:
        if self.access.must_buy:
            return ()
        return [self._priced(each) for each in self.unpriced_suggestions()]

    def _priced(self, idea: Suggestion) -> Suggestion:
        weapon = self.model.build(**idea.values)
        figures = ", ".join(filter(None, (str(weapon.arm.damage), weapon.price)))
        return idea._replace(about=f"{figures}. {idea.about}" if idea.about else figures)

    def stored(self) -> Mapping[str, object]:
        values = dict(super().stored())
        if row := self.model.table.get(str(values.get("counts_as"))):
            values["use"] = row.use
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
        if not self.args.entry and not values.get("counts_as"):
            values["counts_as"] = self._row_named(values)
        return values

    def _row_named(self, values: Json) -> str:
        """A Rifle with its own damage is still a rifle, unless it is used in another way."""
        word = tidy_word(values["name"])
        row = self.model.table.get(word)
        fits = row and values.get("use", "hand") in ("hand", row.use) and not values.get("ranges")
        return word if fits else ""
