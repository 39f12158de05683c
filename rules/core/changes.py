"""The difference between two builds of a sheet, as facts for its history."""

from collections.abc import Iterator
from typing import TypeVar, get_args

from rules.core.belongings import HasBelongings
from rules.core.direction import isolated
from rules.core.entries import Entry
from rules.core.fields import Model
from rules.core.money import Currency
from rules.core.stored import Fact

LONG = 40

M = TypeVar("M", bound=Model)
Value = bool | int | float | str | list[int] | None


class Change(Fact):
    def describe(self, sheet: type[Model]) -> str:
        """In the words that this kind of sheet has on screen."""
        return str(self)


class InPart(Change):
    part: str = ""  # the sheet's list or group of fields, if the change is within one

    def model(self, sheet: type[Model]) -> type[Model]:
        if not self.part:
            return sheet
        annotation = sheet.model_fields[self.part].annotation
        model: type[Model] = next(iter(get_args(annotation)), annotation)  # type: ignore[assignment]
        return model


class EntryAdded(InPart):
    kind = "entry_added"
    words = "Added {noun} “{entry}”"

    entry: str

    def describe(self, sheet: type[Model]) -> str:
        model = self.model(sheet)
        assert issubclass(model, Entry)
        return self.words.format(noun=model.noun, entry=isolated(self.entry))


class EntryRemoved(EntryAdded):
    kind = "entry_removed"
    words = "Removed {noun} “{entry}”"


class Reordered(InPart):
    kind = "reordered"

    def describe(self, sheet: type[Model]) -> str:
        return f"{sheet.label_of(self.part)} reordered"


class TextEdited(InPart):
    """Too long or too private to quote."""

    kind = "text_edited"

    entry: str = ""
    field: str

    def describe(self, sheet: type[Model]) -> str:
        said = self.about(self.model(sheet))
        return f"{isolated(self.entry)}: {said}" if self.entry else said

    def about(self, model: type[Model]) -> str:
        return f"{model.label_of(self.field)} edited"


class ValueChanged(TextEdited):
    kind = "value_changed"

    old: Value = None
    new: Value = None

    def describe(self, sheet: type[Model]) -> str:
        if self.entry and self.field == "name" and self.old and self.new:
            return f"Renamed “{isolated(str(self.old))}” to “{isolated(str(self.new))}”"
        return super().describe(sheet)

    def about(self, model: type[Model]) -> str:
        label = model.label_of(self.field)
        old, new = (isolated(model.words_for(self.field, each)) for each in (self.old, self.new))
        if isinstance(self.new, bool):
            return new  # a switch has words for each way
        lead = label if isinstance(self.new, int | float) else f"{label}:"
        return f"{lead} {old} → {new or 'none'}" if old else f"{lead} {new}"


class BalanceChanged(Change):
    kind = "balance_changed"

    old: int
    new: int
    currency: Currency

    def __str__(self) -> str:
        return f"{self.currency.words(self.old)} → {self.currency.words(self.new)}"


def between(before: HasBelongings, after: HasBelongings) -> Iterator[Change]:
    titles = {key: entry.title for key, (_, entry) in (before.entries | after.entries).items()}

    def values(part: str, entry: str, one: Model, two: Model) -> Iterator[Change]:
        for name, old, new in _differing(one, two):
            if entry and name in after.references:
                old, new = titles.get(str(old), ""), titles.get(str(new), "")
            yield _changed(part, entry, name, old, new)

    for name, old, new in _differing(before, after):
        if name in after.lists:
            were, are = ({e.id: e for e in getattr(sheet, name)} for sheet in (before, after))
            yield from _arrivals(name, were, are)
            for key, entry in are.items():
                if key in were and entry != were[key]:
                    yield from values(name, were[key].title, were[key], entry)
        elif name == after.purse:
            # It also moves to keep the balance as it was, which is no news.
            if before.balance != after.balance:
                yield BalanceChanged(old=before.balance, new=after.balance, currency=after.currency)
        elif isinstance(old, Model) and isinstance(new, Model):
            yield from values(name, "", old, new)
        elif not isinstance(new, tuple):
            yield _changed("", "", name, old, new)


def _differing(before: M, after: M) -> Iterator[tuple[str, object, object]]:
    for name, new in after:
        if (old := getattr(before, name)) != new:
            yield name, old, new


def _changed(part: str, entry: str, field: str, old: object, new: object) -> Change:
    if field == "notes" or max(len(str(old)), len(str(new))) > LONG:
        return TextEdited(part=part, entry=entry, field=field)
    return ValueChanged.build(part=part, entry=entry, field=field, old=old, new=new)


def _arrivals(part: str, were: dict[str, Entry], are: dict[str, Entry]) -> Iterator[Change]:
    yield from (EntryRemoved(part=part, entry=e.title) for key, e in were.items() if key not in are)
    yield from (EntryAdded(part=part, entry=e.title) for key, e in are.items() if key not in were)
    if [key for key in were if key in are] != [key for key in are if key in were]:
        yield Reordered(part=part)
