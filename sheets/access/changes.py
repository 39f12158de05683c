"""Which changes to a sheet's build are someone's to make, however they were asked for."""

from rules.core.document import Document
from rules.core.refusal import Refusal
from sheets.access.members import SheetAccess


def validate_change(access: SheetAccess, after: Document, restoring: bool = False) -> None:
    before, sheet = access.sheet.document, access.sheet
    if restoring and access.can_waive_rules:
        return
    before.validate_change(after)
    if access.is_gm:
        return
    for name in sorted(_closed_fields(access)):
        if getattr(before, name) != getattr(after, name):
            raise Refusal(f"{before.label_of(name)}: only the GM can change that now.", name)
    for old, new in zip(before.limits(sheet.table), after.limits(sheet.table), strict=True):
        if new.overstepped(old):
            raise Refusal(str(new))


def validate_no_gain(access: SheetAccess, after: Document) -> None:
    """In a campaign, only the GM makes money."""
    before = access.sheet.document
    is_same = before.has_same_things(after) and before.balance == after.balance
    if not (is_same or access.can_waive_rules):
        before.validate_no_gain(after, access.sheet.is_being_made)


def _closed_fields(access: SheetAccess) -> set[str]:
    """To this player."""
    sheet, document = access.sheet, access.sheet.document
    if sheet.campaign is None:
        return set()
    if not access.is_owner:
        return set(type(document).model_fields) - set(document.shared)
    rolled = document.rolled if sheet.in_play else ()
    return {*document.earned, *document.set_by_gm, *document.fixed(), *rolled}
