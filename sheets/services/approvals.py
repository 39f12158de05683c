from rules.approval import STATUSES, Comment, Status, fingerprint
from rules.document import Petition
from rules.refusal import Refusal
from sheets.access import Desk
from sheets.models import LogEntry


def petition(desk: Desk, entry_id: str, seen: str | None = None) -> Petition:
    """An entry that awaits or has a decision, provided it still reads as it did when `seen`."""
    found = desk.sheet.document.petitioned.get(entry_id)
    if found is None or not desk.sheet.reviewed:
        raise Refusal("That entry has been removed, or no longer needs approval.")
    if seen is not None and seen != fingerprint(found):
        raise Refusal(
            f"{found.entry.title} changed while you were reading. Check it, then decide again."
        )
    return found


def decide(desk: Desk, entry: Petition, status: Status, text: str, edited: bool = False) -> str:
    sheet = desk.sheet
    sheet.set_approvals(
        sheet.approvals.decide(entry, Comment.build(author=desk.author, status=status, text=text))
    )
    said = f"{STATUSES[status]}{' with an edit' * edited}: {entry.entry.title}, for {sheet}"
    assert sheet.campaign
    # What is not approved is between the player and the GM.
    sheet.campaign.log.create(
        adventure=sheet.campaign.adventure,
        kind=LogEntry.Kind.APPROVAL,
        author=desk.author,
        text=said,
        secret=status != "approved",
        seat_id=sheet.seat_id,
    )
    return said


def answer(desk: Desk, entry: Petition, text: str) -> str:
    sheet = desk.sheet
    if sheet.statuses[entry.entry.id] == "approved":
        return "The GM has approved it already."
    sheet.set_approvals(sheet.approvals.answer(entry, desk.author, text))
    return f"{entry.entry.title} is back with the GM."
