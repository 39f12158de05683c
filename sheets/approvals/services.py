from collections.abc import Mapping, Set

from rules.core import counteroffers
from rules.core.approval import Comment, Counteroffer, Status, fingerprint
from rules.core.building import Petition
from rules.core.refusal import Refusal
from sheets.access import SheetAccess, validate_change, validate_no_gain
from sheets.approvals.events import Decided, OfferAccepted
from sheets.models import RollResult, Sheet, record


def find(access: SheetAccess, entry_id: str, seen: str | None = None) -> Petition:
    """An entry that awaits or has a decision, provided it still reads as it did when `seen`."""
    found = access.sheet.petitions.get(entry_id)
    if found is None:
        raise Refusal("That entry has been removed, or no longer needs approval.")
    if seen is not None and seen != fingerprint(found):
        raise Refusal(
            f"{found.entry.title} changed while you were reading. Check it, then decide again."
        )
    return found


def decide(
    access: SheetAccess,
    petition: Petition,
    status: Status,
    text: str,
    edited: bool = False,
    offer: Counteroffer | None = None,
) -> str:
    sheet, comment = access.sheet, Comment.build(author=access.author, status=status, text=text)
    sheet.set_approvals(sheet.approvals.decide(petition, comment, offer))
    event = Decided(status=status, entry=petition.entry.title, sheet=str(sheet), edited=edited)
    # What is not approved is between the player and the GM.
    record(
        access.log_keeper,
        access.author,
        event,
        RollResult(actor=sheet.pk),
        seat_id=sheet.seat_id,
        secret=status != "approved",
        tell=[] if access.is_owner else [sheet.seat_id],
    )
    return str(event)


def make_offer(
    access: SheetAccess, petition: Petition, edits: Mapping[str, object], text: str
) -> str:
    if access.sheet.statuses[petition.entry.id] == "approved":
        raise Refusal(f"{petition.entry.title} has been approved. Withdraw that first.")
    offer = counteroffers.make(access.sheet.document, petition, edits)
    return decide(access, petition, "offered", text, offer=offer)


def accept(access: SheetAccess, petition: Petition, seen: str) -> str:
    """The player takes the offer whose fingerprint is `seen`, which edits and approves at once."""
    sheet, before = access.sheet, access.sheet.document
    if sheet.statuses[petition.entry.id] == "approved" and fingerprint(petition) == seen:
        return f"{petition.entry.title} is approved already."
    after, offered = counteroffers.accept(before, sheet.approvals, petition, seen)
    validate_change(access, after)
    validate_no_gain(access, after)
    if not (after.has_same_things(before) or sheet.is_being_made):
        sheet.mark_things_in_play()
    sheet.write(after, access.author, sheet.provenance.record(counteroffers.given(before, after)))
    comment = Comment.build(author=access.author, status="approved", accepts=True)
    sheet.set_approvals(sheet.approvals.decide(offered, comment))
    assert sheet.campaign
    gms = sheet.campaign.gms.values_list("pk", flat=True)
    event = OfferAccepted(entry=offered.entry.title, sheet=str(sheet))
    access.record(event, RollResult(actor=sheet.pk), tell=gms)
    return f"Accepted: {offered.entry.title} is approved."


def answer(access: SheetAccess, petition: Petition, text: str) -> str:
    sheet = access.sheet
    if sheet.statuses[petition.entry.id] == "approved":
        return "The GM has approved it already."
    sheet.set_approvals(sheet.approvals.answer(petition, access.author, text))
    return f"{petition.entry.title} is back with the GM."


def approve_from_gm_list(sheet: Sheet, added: Set[str]) -> None:
    """What matches the GM's own list to the letter is approved already."""
    asked = [sheet.petitions[key] for key in added if key in sheet.petitions]
    if not (asked and sheet.campaign):
        return
    listed = sheet.campaign.gm_list.document.petitions()
    known = [(type(each.entry), each.content) for each in listed]
    matching = (each for each in asked if (type(each.entry), each.content) in known)
    sheet.approve([each for each in matching if not sheet.approvals.refuses(each)])
