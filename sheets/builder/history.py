"""Going back to an earlier revision of a sheet."""

from itertools import pairwise
from typing import NamedTuple

from rules.core.document import Document
from rules.core.refusal import Refusal
from sheets.access import SheetAccess, validate_change, validate_no_gain
from sheets.builder.events import Restored, Undone
from sheets.builder.services import follow_new_name
from sheets.models import Revision


class Rollback(NamedTuple):
    """What going back to a revision would make of the sheet."""

    revision: Revision
    document: Document
    keeps_things: bool


def undo(access: SheetAccess, seen: int) -> str:
    """The latest edit, unless it is someone else's and later than the revision that was `seen`."""
    sheet = access.sheet
    since = (
        sheet.revisions.filter(number__gte=seen)
        .order_by("number")
        .only("sheet", "author", "undo_to")
    )
    for before, after in pairwise(since):
        if after.undo_to != before.undo_to and after.author != access.author:
            raise Refusal(f"{after.author} has just changed this sheet. Check it, then undo again.")
    number = sheet.undo_to
    while number is not None:
        revision = sheet.revisions.get(number=number)
        rollback = _rollback(access, revision)
        # Release 1.0 also stopped at changes of house rules, which leave nothing to take back.
        if (rollback.document, revision.picture) != (sheet.document, sheet.picture):
            return _go_back(access, rollback, undoing=True)
        number = revision.undo_to
    raise Refusal("There is nothing left to undo.")


def just_rewarded(access: SheetAccess) -> list[str]:
    """The labels of what this GM's latest change gave the sheet, which Undo would pass by."""
    sheet = access.sheet
    latest = list(sheet.revisions.order_by("-number")[:2]) if access.is_gm else []
    if len(latest) < 2 or latest[0].author != access.author:
        return []
    after, before = (revision.document for revision in latest)
    changed = (name for name in after.earned if getattr(after, name) != getattr(before, name))
    return [after.label_of(name) for name in changed]


def restore(access: SheetAccess, number: int) -> str:
    revision = access.sheet.revisions.filter(number=number).first()
    if revision is None:
        raise Refusal("There is no such revision.")
    return _go_back(access, _rollback(access, revision), undoing=False)


def _rollback(access: SheetAccess, revision: Revision) -> Rollback:
    """What play has moved or used up, and what a campaign has set or awarded, stay as they are."""
    sheet, now = access.sheet, access.sheet.document
    document = revision.document.with_fields_of(now, [now.purse])
    if keeps_things := _keeps_things(access, revision):
        document = document.with_fields_of(now, now.belongings())
    if not sheet.is_being_made:
        document = document.with_fields_of(now, now.starting_fields).with_balance(now.balance)
    document = document.with_trackers(now.trackers())
    if sheet.campaign:
        document = document.under(sheet.table).with_earnings(now)
    return Rollback(revision, document, keeps_things)


def _keeps_things(access: SheetAccess, revision: Revision) -> bool:
    """Whether going back to it would take back a trade, or a player would overrule the GM."""
    sheet = access.sheet
    if revision.document.has_same_things(sheet.document.fresh) or sheet.is_being_made:
        return False
    if sheet.things_since is None or revision.number < sheet.things_since:
        return True
    by_others = sheet.revisions.filter(number__gt=revision.number).exclude(author=access.author)
    return not access.can_waive_rules and by_others.exists()


def _go_back(access: SheetAccess, rollback: Rollback, undoing: bool) -> str:
    """Write the old revision as a new one, so that the history loses nothing."""
    sheet = access.sheet
    revision, document, keeps_things = rollback
    validate_change(access, document, restoring=True)
    then = revision.provenance
    if revision.campaign_id != sheet.campaign_id:
        then = then.unvouched()
        validate_no_gain(access, document)
    if not access.can_waive_rules:
        then.validate_restore(sheet.document, document, sheet.table)
    provenance = sheet.provenance.edit(origins=sheet.provenance.origins | then.origins)
    lost = bool(revision.picture) and not sheet.portraits.filter(digest=revision.picture).exists()
    how = (
        Undone()
        if undoing and not lost
        else Restored(number=revision.number, without_portrait=lost)
    )
    picture = None if lost else revision.picture
    title = sheet.document.title
    said = sheet.write(
        document, access.author, provenance, how, revision if undoing else None, picture
    )
    follow_new_name(access, title)
    return f"{said}. Things and money stay as play has left them." if keeps_things else said
