"""The difference between two revisions, in plain words."""

from collections.abc import Iterator
from typing import Any

from rules.document import Document, Entry
from rules.fields import Model

LONG = 40


def describe(before: Document, after: Document) -> list[str]:
    return list(_changes(before, after, ""))


def label(model: Model, name: str) -> str:
    return type(model).model_fields[name].title or name.replace("_", " ").capitalize()


def _changes(before: Model, after: Model, prefix: str) -> Iterator[str]:
    for name in type(after).model_fields:
        old, new = getattr(before, name), getattr(after, name)
        if old is new or old == new:
            continue
        title = prefix + label(after, name)
        if isinstance(after, Document) and isinstance(before, Document):
            if name in after.lists:
                yield from _list_changes(title, old, new)
                continue
            if name == "damage":
                title, old, new = "Hit points", before.current, after.current
        if isinstance(new, Model):
            yield from _changes(old, new, prefix)
        elif isinstance(new, tuple) and all(
            isinstance(each, Model) for each in (*new, *(old or ()))
        ):
            yield f"{title} {len(old or ())} → {len(new)}"
        elif max(len(str(old)), len(str(new))) > LONG or name == "notes":
            yield f"{title} edited"
        elif old in (None, ""):
            yield f"{title} {_shown(new)}" if isinstance(new, int) else f"{title}: {_shown(new)}"
        else:
            yield f"{title} {_shown(old)} → {_shown(new)}"


def _list_changes(title: str, before: tuple[Entry, ...], after: tuple[Entry, ...]) -> Iterator[str]:
    old, new = {entry.id: entry for entry in before}, {entry.id: entry for entry in after}
    for key, entry in old.items():
        if key not in new:
            yield f"Removed {entry.noun} “{entry.title}”"
    for key, entry in new.items():
        if key not in old:
            yield f"Added {entry.noun} “{entry.title}”"
        elif entry is not old[key]:
            yield from _changes(old[key], entry, f"{old[key].title}: ")
    if [key for key in old if key in new] != [key for key in new if key in old]:
        yield f"{title} reordered"


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "") else str(value).replace("_", " ")
