"""People and sheets arriving at a table, and leaving it. Callers hold the campaign's lock."""

from typing import Any

from django.db.models import F

from rules import changes
from rules.game import Made
from rules.games import GAMES
from rules.refusal import Refusal
from sheets.models import Campaign, LogEntry, Role, Seat, Sheet, User, Visibility
from sheets.services import sheets

MOST_SEATS = 60
MOST_CAMPAIGNS = 200  # for a user


def announce(campaign: Campaign, author: str, text: str, secret: bool = False) -> None:
    campaign.log.create(
        adventure=campaign.adventure,
        kind=LogEntry.Kind.EVENT,
        author=author,
        text=text,
        secret=secret,
    )


def found(name: str, slug: str, user: User, gm_name: str, **columns: Any) -> Seat:
    campaign = Campaign.objects.create(name=name, slug=slug, **columns)
    blank = next(iter(GAMES[slug].kinds.values())).blank().edit(name="The GM’s list")
    sheets.create(Made(blank), gm_name, campaign=campaign, role=Role.SHELF)
    return seat(campaign, user, gm_name, gm=True)


def seat(campaign: Campaign, user: User, name: str, gm: bool = False) -> Seat:
    if campaign.seats.count() >= MOST_SEATS:
        raise Refusal(f"This table is full: it has {MOST_SEATS} seats.")
    if user.seats.count() >= MOST_CAMPAIGNS:
        raise Refusal(f"You are in {MOST_CAMPAIGNS} campaigns, the most allowed. Leave one first.")
    User.objects.filter(pk=user.pk).update(name=name)
    return campaign.seats.create(user=user, name=name, gm=gm)


def reseat(offered: Seat, user: User) -> None:
    """Give a seat and its sheets to a new user. The old one keeps copies, and all else of theirs."""
    if offered.user != user:
        for sheet in offered.sheets.all():
            if sheet.owner:
                sheets.duplicate(sheet, sheet.document, offered.name, sheet.owner)
            sheet.set(owner=user, share=None)
        _absorb(offered, offered.campaign.seats.filter(user=user).first())
    offered.user, offered.invitation = user, None
    offered.save()
    offered.campaign.count_waiting()


def _absorb(kept: Seat, spare: Seat | None) -> None:
    """One person has one seat at a table."""
    if spare:
        spare.sheets.update(seat=kept)
        LogEntry.objects.filter(seat=spare).update(seat=kept)
        kept.gm |= spare.gm
        spare.delete()
        kept.save()


def merge(guest: User, user: User) -> None:
    for spare in guest.seats.select_related("campaign").order_by("campaign_id"):
        spare.campaign.lock()
        if kept := spare.campaign.seats.filter(user=user).first():
            _absorb(kept, spare)
            spare.campaign.count_waiting()
    guest.seats.update(user=user)
    guest.sheets.update(owner=user, pulse=F("pulse") + 1)


def bring(sheet_id: str, by: Seat) -> Sheet:
    """A player's sheet becomes their character here, and a GM's becomes an NPC."""
    campaign = by.campaign
    free = Sheet.objects.filter(
        pk=sheet_id, owner=by.user, campaign=None, slug=campaign.slug, folder=""
    )
    if not free.update(pulse=F("pulse") + 1):
        raise Refusal("Choose one of your sheets for this game that is in no other campaign.")
    sheets.check_room(campaign=campaign)
    sheet = free.get()
    # In the open, since a sheet can be changed freely while it is away from the table.
    document = sheet.document
    figures = [
        f"{score.label} {score.value}" for score in document.attribute_scores() if score.value
    ]
    figures += [
        f"{changes.label(document, name).lower()} {getattr(document, name)}"
        for name in document.earned
    ]
    arrival = ", ".join([document.subtitle, *figures])
    if by.gm:
        sheet.set(
            campaign=campaign, owner=None, role=Role.NPC, visibility=Visibility.UNSEEN, share=None
        )
    else:
        sheet.set(campaign=campaign, seat=by)
        announce(campaign, by.name, f"Brought {sheet} to the table ({arrival}).")
    sheet.write(sheet.document, by.name, summary=f"Joined {campaign} ({arrival})")
    sheet.set(undo_to=None)
    return sheet


def release(sheet: Sheet, author: str, to: User | None = None) -> None:
    """Out of its campaign, with every figure as it was. Approvals stay behind."""
    campaign = sheet.campaign
    assert campaign
    campaign.set_encounter(campaign.encounter.leave(sheet.pk))
    sheet.revisions.update(campaign=None)
    sheet.set(
        owner=sheet.owner or to,
        campaign=None,
        seat=None,
        role=Role.PLAYER,
        in_play=False,
        approvals_json="{}",
        pulse=sheet.pulse + 1,
    )
    sheet.write(sheet.document, author, sheet.provenance.unvouched(), f"Left {campaign}")
    campaign.count_waiting()


def discard(sheet: Sheet, by: Seat) -> None:
    """One of the table's own sheets goes to a GM's trash."""
    release(sheet, by.name, to=by.user)
    sheet.set(folder="trash")


def is_last_gm(of: Seat) -> bool:
    return not of.campaign.seats.filter(gm=True, user__isnull=False).exclude(pk=of.pk).exists()


def unseat(leaving: Seat, author: str) -> None:
    campaign = leaving.campaign
    if leaving.gm and is_last_gm(leaving):
        raise Refusal("A campaign needs a GM. Hand it over first, or close it.")
    for sheet in campaign.sheets.filter(seat=leaving):
        if sheet.owner_id:
            release(sheet, author)
        else:
            sheet.set(seat=None, role=Role.NPC, visibility=Visibility.OPEN)
            sheet.save_counting()
    leaving.delete()
    if leaving.gm:
        campaign.renew_seat_links()
    announce(campaign, author, f"{leaving.name} left the table.")


def close(campaign: Campaign, by: Seat) -> None:
    """Every sheet survives: players keep theirs and a copy of the party's; the GM keeps the rest."""
    others = [each.user for each in campaign.seats.exclude(pk=by.pk) if each.user]
    for sheet in campaign.sheets.all():
        for user in others if sheet.role == Role.PARTY else ():
            sheets.duplicate(sheet, sheet.document.edit(notes=""), by.name, user)
        if sheet.role == Role.SHELF and not sheet.document.entries:
            sheet.delete()
        else:
            folder = "archive" if sheet.role == Role.SHELF else ""
            release(sheet, by.name, to=by.user)
            sheet.set(folder=folder)
    campaign.delete()
