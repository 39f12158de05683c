"""Two copies of one sheet: where they differ, and one with some of the other's parts.

A part has a key. It is a field, `field.name` within a group of fields, `list.id` for an entry,
`left.tracker` for what play uses up, or `balance`.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from rules import files
from rules.core.document import Document
from rules.core.entries import Entry
from rules.core.fields import Model

BALANCE, LEFT = "balance", "left"
IDENTITY = ("version", "game", "kind")

Parts = dict[str, object]


class Difference(NamedTuple):
    key: str
    label: str
    ours: str  # in words; empty if it is not there
    theirs: str

    @property
    def subject(self) -> str:
        """Its label, without an entry's kind."""
        return self.label.split(": ", 1)[-1]


def aligned(ours: Document, theirs: Document) -> Document:
    """Theirs, with our ids for the entries that both have by name. A typed file has none."""
    own, other, ids = ours.entries, theirs.entries, {}
    free = {(field, e.title.casefold()): key for key, (field, e) in own.items() if key not in other}
    for key, (field, entry) in other.items():
        if key not in own and (match := free.pop((field, entry.title.casefold()), None)):
            ids[key] = match
    return files.load(files.with_ids(files.store(theirs), ids)) if ids else theirs


def parts(document: Document) -> Parts:
    found: Parts = {BALANCE: document.balance}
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
    return _differing(parts(ours), parts(theirs))


def _differing(own: Parts, other: Parts) -> list[str]:
    keys = (key for key in own | other if not is_tracker(key) or (key in own and key in other))
    return [key for key in keys if own.get(key) != other.get(key)]


def newer(theirs: Document, history: Sequence[Document], is_whole: bool) -> list[str]:
    """The parts of its build that their copy alone has changed, given ours from oldest to latest.

    A file does not say when it was made, so it is taken to come from the build most like it. Of
    several, that is the oldest: any doubt then counts against the file.
    """
    other, builds = parts(theirs.fresh), [parts(each.fresh) for each in history]
    base = min(builds, key=lambda each: _distance(each, other))
    if base is builds[0] and not is_whole:
        return []
    changed_here = set(_differing(base, builds[-1]))
    return [key for key in _differing(base, other) if key not in changed_here]


def _distance(one: Parts, other: Parts) -> int:
    """An entry that only one has counts double, since a changed one had to be there to change."""
    return sum(1 if key in one and key in other else 2 for key in _differing(one, other))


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
    old, new = (getattr(each, name) if inner else each for each in both)
    field = inner or name
    return Difference(
        key, old.label_of(field), _words(old, field, ours), _words(new, field, theirs)
    )


def _entry_difference(ours: Document, theirs: Document, key: str) -> Difference:
    """Of one that both have, only the fields that differ."""
    field, _, entry_id = key.partition(".")
    old, new = (
        next((entry for entry in getattr(each, field) if entry.id == entry_id), None)
        for each in (ours, theirs)
    )
    entry = old or new
    assert entry
    if old and new:
        names = [name for name, value in old if value != getattr(new, name)]
    else:
        usual = type(entry).model_fields
        names = [n for n, value in entry if n not in ("id", "name") and value != usual[n].default]
    trackers = ours.trackers() | theirs.trackers()  # each is a part of its own
    names = [name for name in names if f"{entry_id}.{name}" not in trackers]

    def said(each: Entry | None, sheet: Document) -> str:
        if each is None:
            return ""
        lines = (f"{each.label_of(name)}: {_words(each, name, sheet) or 'none'}" for name in names)
        return "\n".join(lines) or each.title

    label = f"{entry.noun.capitalize()}: {entry.title}"
    return Difference(key, label, said(old, ours), said(new, theirs))


def _words(model: Model, name: str, sheet: Document) -> str:
    value = getattr(model, name)
    if name in sheet.references and value in sheet.entries:
        return sheet.find(value)[1].title
    if isinstance(value, tuple) and any(isinstance(each, Model) for each in value):
        # Choices that are no entries, such as what each level bought.
        choices = ([_words(each, field, sheet) for field, held in each if held] for each in value)
        return ", ".join(map(" ".join, choices))
    if isinstance(value, bool) and name not in model.choices:
        return "Yes" if value else "No"
    return model.words_for(name, value)
