"""Characters that a GM has made for whoever comes. Callers hold the campaign's lock."""

from rules.core.dealing import Made
from rules.core.refusal import Refusal
from sheets.access import Access
from sheets.builder import services as sheets
from sheets.campaigns import events
from sheets.models import Campaign, RollResult, Seat, Sheet, SheetRole
from sheets.models.base import new_token

MOST = 24  # waiting in a campaign
GONE = "That character has just been taken, or withdrawn. Choose another."


def add(gm: Seat, made: Made) -> Sheet:
    if gm.campaign.sheets.ready_made().count() >= MOST:
        raise Refusal(f"At most {MOST} ready-made characters can wait at once.")
    return sheets.create(made, gm.name, None, gm.campaign, role=SheetRole.READY, code=new_token())


def find(campaign: Campaign, key: str) -> Sheet:
    if found := campaign.sheets.ready_made().filter(pk=key).first():
        return found
    raise Refusal(GONE)


def take(sheet: Sheet, by: Access) -> Sheet:
    """A player's own choice, which is only for one who has no character standing."""
    assert by.seat
    if not sheet.is_on_offer:
        raise Refusal(GONE)
    if not by.needs_character:
        raise Refusal("You have a character here already. Your GM can give you another.")
    return give(sheet, by.seat, by)


def give(sheet: Sheet, to: Seat, by: Access) -> Sheet:
    """With all that is on it approved, and in play, so that its scores stay as the GM left them."""
    is_on_paper = sheet.printed == sheet.edition
    sheet.set(role=SheetRole.PLAYER, owner=to.user, seat=to, share=None, in_play=sheet.is_on_offer)
    sheet.approve(sheet.petitions.values())
    sheet.write(sheet.document, by.author, how=events.Taken(name=to.name))
    # The GM's drafts are no part of the player's history, to read or to go back to.
    sheet.revisions.exclude(number=sheet.revision).delete()
    sheet.revisions.update(undo_to=None)
    sheet.set(undo_to=None, printed=sheet.edition if is_on_paper else sheet.printed)
    event = events.TookReadyMade(sheet=str(sheet), name=to.name)
    by.record(event, RollResult(actor=sheet.pk), tell=[to.pk])
    return sheet
