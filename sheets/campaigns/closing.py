"""Closing a campaign. Players keep their sheets and a copy of the party's; the GM keeps the rest."""

from django.db.models import QuerySet

from rules.core.fields import NAME_LENGTH
from rules.core.provenance import Provenance
from sheets.builder import services as sheets
from sheets.builder.events import Created
from sheets.campaigns import seating
from sheets.hosting import bulk, housekeeping
from sheets.models import Campaign, Folder, Notice, Seat, Sheet, SheetRole


def send_sheets_home(by: Seat) -> None:
    """Before `close`, one sheet in each transaction. If it is cut short, the rest stay behind."""
    leaving = by.campaign.sheets.exclude(role=SheetRole.SHELF).order_by("created", "id")
    for key in list(leaving.values_list("pk", flat=True)):
        with bulk.turn():
            by.campaign.lock()
            unchanged = Seat.objects.filter(pk=by.pk, user=by.user_id, gm=True)
            if not (gm := unchanged.select_related("campaign", "user").first()):
                return
            for sheet in gm.campaign.sheets.filter(pk=key):
                _send_home(sheet, gm)


def close(by: Seat) -> None:
    """For a caller that holds the campaign's lock. Its log is cleared away afterwards."""
    campaign = by.campaign
    for other in _others(by):
        _tell(other, by)
    for sheet in campaign.sheets.all():
        _send_home(sheet, by)
    _keep_stash(campaign, by)
    housekeeping.discard_campaign(campaign)


def _others(gm: Seat) -> QuerySet[Seat]:
    return gm.campaign.seats.exclude(pk=gm.pk).exclude(user=None).select_related("user")


def _tell(other: Seat, gm: Seat) -> None:
    told = Notice.objects.filter(kind=Notice.Kind.CLOSED, campaign=gm.campaign.name, by=gm.name)
    if not told.filter(user=other.user).exists():
        seating.notify(other, Notice.Kind.CLOSED, gm.name)


def _send_home(sheet: Sheet, by: Seat) -> None:
    # Told now, because the sheet's open page stops following the campaign once it has left.
    for holder in _others(by).filter(pk=sheet.seat_id or 0):
        _tell(holder, by)
    # Ended first, or every fighter would be read again for each one who leaves.
    if by.campaign.encounter.order:
        by.campaign.set_encounter(by.campaign.encounter.ended())
    for other in _others(by) if sheet.is_the_partys else ():
        sheets.duplicate(sheet, sheet.document.edit(notes=""), by.name, owner=other.user)
    if sheet.is_gm_list and not sheet.document.entries:
        sheet.delete()
    else:
        folder = Folder.ARCHIVE if sheet.is_gm_list else Folder.SHEETS
        seating.release(sheet, by.name, to=by.user)
        sheet.set(folder=folder)


def _keep_stash(campaign: Campaign, gm: Seat) -> None:
    """As a sheet of the GM's, and a second one for what only another kind of sheet can hold."""
    stash, name = campaign.stash, f"The stash of {campaign.name}"[:NAME_LENGTH]
    money = stash.money
    for kind in campaign.game.kinds.values():
        things = [thing for thing in stash.contents if kind.accepts(thing)]
        if things or money:
            document = kind.blank().edit(name=name).with_things(things).with_balance(money)
            provenance = Provenance.all(document, "typed")
            Sheet.start(document, provenance, gm.name, Created(), owner=gm.user, things_since=1)
        money = 0
