"""What an edit does to a sheet besides the change itself, and what the user can do about it."""

from collections.abc import Iterator

from rules.core.document import Document
from rules.core.table import Table


def explained(said: str, before: Document, after: Document, table: Table) -> str:
    """What was `said` of an edit, followed by whatever else it has brought about."""
    notes = [*_state(before, after), *_limits(before, after, table), *_remarks(before, after)]
    return " ".join([f"{said.removesuffix('.')}.", *notes]) if notes else said


def _state(before: Document, after: Document) -> Iterator[str]:
    if after.state == before.state:
        return
    if not after.state:
        yield f"{after.title} is back in action."
    elif not after.damage:
        yield f"{after.title} has no hit points, and so is {after.state.lower()}."
    else:
        yield (
            f"{after.title} is now {after.state.lower()}, with {after.damage:,} damage against "
            f"a maximum of {after.hit_points:,}. If that is not meant, undo this and take off "
            "some damage first, under Play."
        )


def _limits(before: Document, after: Document, table: Table) -> Iterator[str]:
    for old, new in zip(before.limits(table), after.limits(table), strict=True):
        excess = new.used - new.allowed
        if excess > max(0, old.used - old.allowed):
            yield f"{new.remark.text} {new.remedy or f'Remove {excess:,}'}, or undo this."


def _remarks(before: Document, after: Document) -> Iterator[str]:
    """Only for steps that had no remark before, or every later edit would repeat it."""
    known = {remark.step for remark in before.remarks() if not remark.todo}
    yield from (each.text for each in after.remarks() if not each.todo and each.step not in known)
