"""Two copies of one sheet: where they differ, and one with some of the other's parts.

A part has a key. It is a field, `field.name` within a group of fields, `list.id` for an entry,
`left.tracker` for what play uses up, or `balance`.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from rules import files
from rules.core.document import Document
from rules.core.entries import Entry
from rules.core.fields import Model

BALANCE, LEFT = "balance", "left"
IDENTITY = ("version", "game", "kind")


class Difference(NamedTuple):
    key: str
    label: str
    ours: str  # in words; empty if it is not there
    theirs: str


def aligned(ours: Document, theirs: Document) -> Document:
    """Theirs, with our ids for the entries that both have by name. A typed file has none."""
    own, other, ids = ours.entries, theirs.entries, {}
    free = {(field, e.title.casefold()): key for key, (field, e) in own.items() if key not in other}
    for key, (field, entry) in other.items():
        if key not in own and (match := free.pop((field, entry.title.casefold()), None)):
            ids[key] = match
    return files.load(files.with_ids(files.store(theirs), ids)) if ids else theirs


def parts(document: Document) -> dict[str, object]:
    found: dict[str, object] = {BALANCE: document.balance}
    trackers = document.trackers()
    for name, value in document.fresh:
        if name in document.lists:
            found |= {f"{name}.{entry.id}": entry for entry in value}
        elif isinstance(value, Model):
            found |= {f"{name}.{inner}": each for inner, each in value}
        elif name not in (*IDENTITY, document.purse, *trackers):
            found[name] = value
    return found | {f"{LEFT}.{key}": trackers[key] for key in document.stocks()}


def is_tracker(key: str) -> bool:
    return key.startswith(f"{LEFT}.")


def differing(ours: Document, theirs: Document) -> list[str]:
    """A tracker that only one has comes and goes with its entry."""
    own, other = parts(ours), parts(theirs)
    keys = (key for key in own | other if not is_tracker(key) or (key in own and key in other))
    return [key for key in keys if own.get(key) != other.get(key)]


def merged(ours: Document, theirs: Document, keys: Collection[str]) -> Document:
    """Ours, with these parts from theirs. It is refused if they do not fit together."""
    changes: dict[str, object] = {}
    for name, value in ours:
        inner = {key.partition(".")[2] for key in keys if key.startswith(f"{name}.")}
        if name in keys:
            changes[name] = getattr(theirs, name)
        elif inner and name in ours.lists:
            changes[name] = list(_entries(value, getattr(theirs, name), inner))
        elif inner:
            changes[name] = dict(value) | {n: getattr(getattr(theirs, name), n) for n in inner}
    after = ours.edit(**changes)
    taken = {key: used for key, used in theirs.trackers().items() if f"{LEFT}.{key}" in keys}
    after = after.with_trackers(after.trackers() | ours.trackers() | taken)
    return after.with_balance((theirs if BALANCE in keys else ours).balance)


def _entries(ours: Collection[Entry], theirs: Collection[Entry], ids: set[str]) -> Iterator[Entry]:
    """New ones come last."""
    taken = {entry.id: entry for entry in theirs if entry.id in ids}
    for entry in ours:
        if entry.id not in ids:
            yield entry
        elif entry.id in taken:
            yield taken.pop(entry.id)
    yield from taken.values()


def difference(ours: Document, theirs: Document, key: str) -> Difference:
    name, _, inner = key.partition(".")
    both = (ours, theirs)
    if key == BALANCE:
        return Difference(key, "Money", *(each.currency.words(each.balance) for each in both))
    if name == LEFT:
        left = (f"{each.stocks()[inner]:,}".replace("-", "−") for each in both)
        return Difference(key, ours.stock_label(inner), *left)
    if name in ours.lists:
        return _entry_difference(ours, theirs, key)
    holders: list[Model] = [getattr(each, name) for each in both] if inner else [*both]
    field = inner or name
    return Difference(key, holders[0].label_of(field), *(_words(each, field) for each in holders))


def _entry_difference(ours: Document, theirs: Document, key: str) -> Difference:
    """Of one that both have, only the fields that differ."""
    field, _, entry_id = key.partition(".")
    old, new = (
        next((entry for entry in getattr(each, field) if entry.id == entry_id), None)
        for each in (ours.fresh, theirs.fresh)
    )
    entry = old or new
    assert entry
    if old and new:
        names = [name for name, value in old if value != getattr(new, name)]
    else:
        usual = type(entry).model_fields
        names = [n for n, value in entry if n not in ("id", "name") and value != usual[n].default]

    def said(each: Entry | None, sheet: Document) -> str:
        lines = [_line(each, name, sheet) for name in names] if each else []
        return "\n".join(lines) or (each.title if each else "")

    label = f"{entry.noun.capitalize()}: {entry.title}"
    return Difference(key, label, said(old, ours), said(new, theirs))


def _line(entry: Entry, name: str, sheet: Document) -> str:
    target = sheet.entries.get(getattr(entry, name)) if name in sheet.references else None
    return f"{entry.label_of(name)}: {target[1].title if target else _words(entry, name) or 'none'}"


def _words(model: Model, name: str) -> str:
    value = getattr(model, name)
    if isinstance(value, tuple) and any(isinstance(each, Model) for each in value):
        return ", ".join(_summary(each) for each in value)
    if isinstance(value, bool) and name not in model.choices:
        return "Yes" if value else "No"
    return model.words_for(name, value)


def _summary(model: Model) -> str:
    """Of a choice in a list that is no list of entries, such as what each level bought."""
    return _words(model, next(iter(type(model).model_fields)))
