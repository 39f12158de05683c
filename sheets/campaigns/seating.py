"""People and sheets arriving at a table, and leaving it. Callers hold the campaign's lock."""

from collections.abc import Iterable, Sequence

from django.db.models import F

from rules.core.dealing import Made
from rules.core.prepared import names
from rules.core.refusal import Refusal
from rules.games import GAMES
from sheets.builder import services as sheets
from sheets.campaigns import events, fights
from sheets.models import (
    Campaign,
    Folder,
    LogEntry,
    Notice,
    Seat,
    Sheet,
    SheetRole,
    User,
    Visibility,
    Webhook,
    record,
)

MOST_SEATS = 60
MOST_CAMPAIGNS = 200  # for a user


def notify(seat: Seat, kind: Notice.Kind, by: str, sheet: str = "") -> None:
    if seat.user:
        seat.user.notices.create(kind=kind, campaign=seat.campaign.name, by=by, sheet=sheet)


def create_campaign(name: str, slug: str, user: User, gm_name: str, **columns: object) -> Seat:
    return seat(empty_campaign(name, slug, gm_name, **columns), user, gm_name, gm=True)


def empty_campaign(name: str, slug: str, gm_name: str, **columns: object) -> Campaign:
    campaign = Campaign.objects.create(name=name, slug=slug, **columns)
    game = GAMES[slug]
    blank = game.kinds[game.usual_kind].blank().edit(name="The GM’s list")
    sheets.create(Made(blank), gm_name, campaign=campaign, role=SheetRole.SHELF)
    return campaign


def seat(campaign: Campaign, user: User, name: str, gm: bool = False) -> Seat:
    if campaign.seats.count() >= MOST_SEATS:
        raise Refusal(f"This table is full: it has {MOST_SEATS} seats.")
    check_room(user)
    User.objects.filter(pk=user.pk).update(name=name)
    return campaign.seats.create(user=user, name=name, gm=gm)


def check_room(user: User) -> None:
    if user.seats.count() >= MOST_CAMPAIGNS:
        raise Refusal(f"Nobody can be in more than {MOST_CAMPAIGNS} campaigns. Leave one first.")


def named(campaign: Campaign, name: str) -> Seat | None:
    same = (each for each in campaign.seats.all() if each.name.casefold() == name.casefold())
    return next(same, None)


def check_unseated(campaign: Campaign, user: User, wanted: Seat) -> None:
    """One person has one seat at a table, and taking another would cost them their own."""
    if own := campaign.seats.filter(user=user).first():
        raise Refusal(second_seat(own, wanted))


def second_seat(own: Seat, wanted: Seat) -> str:
    return (
        f"This browser sits here as {own}, so it cannot take {wanted}’s seat too. That is for "
        f"{wanted}, on their own device. If both are you, first leave the campaign, under People."
    )


def reseat(offered: Seat, user: User, by: str) -> None:
    """Give a seat and its sheets to a new user. The old one keeps copies, and all else of theirs."""
    campaign = offered.campaign
    if offered.user == user:
        return
    check_unseated(campaign, user, offered)
    check_room(user)
    for sheet in offered.sheets.all():
        if sheet.owner:
            copy = sheets.named_as_copy(sheet.document)
            sheets.duplicate(sheet, copy, by, owner=sheet.owner, folder=Folder.ARCHIVE)
        sheet.set(owner=user, share=None)
    User.objects.filter(pk=user.pk, name="").update(name=offered.name)
    notify(offered, Notice.Kind.RESEATED, by)
    former, offered.user, offered.invitation = offered.user, user, None
    offered.save()
    user.seat_requests.at(campaign.pk).delete()
    offered.requests.update(refused=True)
    user.notices.of_losing_seats([campaign.name]).delete()
    if former and (former.recovery_kept or former.has_usable_password()):
        notify(offered, Notice.Kind.ARRIVED, by)
    if former and offered.gm:
        cancel_seat_links(offered)
    record(campaign, by, events.SeatMoved(name=offered.name))


def fold(spare: Seat, into: Seat) -> None:
    """Two seats of one person become one."""
    spare.sheets.update(seat=into)
    LogEntry.objects.filter(seat=spare).update(seat=into)
    spare.prompts.update(seat=into)
    spare.delete()
    record(into.campaign, into.name, events.SeatsMerged(name=spare.name, into=into.name))


def _free_sheet(sheet_id: str, by: Seat) -> Sheet:
    free = Sheet.objects.filter(
        pk=sheet_id, owner=by.user, campaign=None, slug=by.campaign.slug, folder=""
    )
    if not free.update(version=F("version") + 1):
        raise Refusal("Choose one of your sheets for this game that is in no other campaign.")
    sheets.check_room(campaign=by.campaign)
    return free.get()


def bring(sheet_id: str, by: Seat) -> Sheet:
    """As their own character, which stays theirs."""
    sheet, campaign = _free_sheet(sheet_id, by), by.campaign
    arrival = events.Arrival.of(sheet.document)
    # Anything may have happened since an earlier stay, so the table no longer vouches for that.
    sheet.revisions.filter(campaign=campaign).update(campaign=None)
    sheet.set(campaign=campaign, seat=by, deals_data={})
    record(campaign, by.name, events.SheetBrought(sheet=str(sheet), arrival=arrival))
    joined = events.JoinedCampaign(campaign=campaign.name, arrival=arrival)
    sheet.write(sheet.document, by.name, how=joined)
    sheet.set(undo_to=None)
    return sheet


def bring_as_npc(sheet_id: str, by: Seat) -> Sheet:
    """A copy, because an NPC stays with its campaign when a GM goes."""
    sheet = _free_sheet(sheet_id, by)
    return sheets.duplicate(
        sheet, sheet.document, by.name, campaign=by.campaign, role=SheetRole.NPC
    )


def add_npcs(by: Seat, made: Iterable[Made], size: int, visibility: str) -> list[Sheet]:
    """`size` is how many share a name. They are numbered if that is over 1, or the name is taken."""
    campaign, npcs = by.campaign, []
    taken = {sheet.document.name for sheet in campaign.sheets.at_the_table()} - {""}
    for each in made:
        taken.add(name := names(each.sheet.name, size, taken)[0])
        named = each._replace(sheet=each.sheet.edit(name=name))
        columns = {"role": SheetRole.NPC, "visibility": visibility}
        npcs.append(sheets.create(named, by.name, None, campaign, **columns))
    return npcs


def release(sheet: Sheet, author: str, to: User | None = None) -> None:
    """Out of its campaign, with every figure as it was. Approvals stay behind."""
    campaign = sheet.campaign
    assert campaign
    fights.leave(campaign, sheet, author)
    for prompt in sheet.prompts.select_related("entry"):
        if prompt.entry.result.waiting:
            prompt.entry.amend(prompt.entry.result)
        prompt.delete()
    is_unseen = sheet.is_npc and sheet.visibility == Visibility.UNSEEN
    sheet.effects.filter(entry__campaign=campaign).update(left_as="" if is_unseen else str(sheet))
    sheet.set(
        owner=sheet.owner or to,
        campaign=None,
        seat=None,
        role=SheetRole.PLAYER,
        in_play=False,
        code=None,
        approvals_data={},
        deals_data={},
        claim_data={},
        conditions_data={},
        version=sheet.version + 1,
    )
    sheet.write(
        sheet.document,
        author,
        sheet.provenance.unvouched(),
        events.LeftCampaign(campaign=campaign.name),
    )


def reveal(chosen: Sequence[Sheet], visibility: Visibility) -> str:
    """Set what players see of the NPCs among these sheets."""
    if not (npcs := [sheet for sheet in chosen if sheet.is_npc]):
        raise Refusal("Only an NPC can be hidden or revealed.")
    for npc in npcs:
        npc.set(visibility=visibility)
    return f"{', '.join(map(str, npcs))}: {visibility.label.lower()}."


def discard(sheet: Sheet, by: Seat) -> None:
    """One of the table's own sheets goes to a GM's trash."""
    release(sheet, by.name, to=by.user)
    sheet.set(folder=Folder.TRASH)


def is_last_gm(of: Seat) -> bool:
    return of.gm and not of.campaign.gms.filter(user__isnull=False).exclude(pk=of.pk).exists()


def unseat(leaving: Seat, by: Seat) -> None:
    campaign = leaving.campaign
    if is_last_gm(leaving):
        raise Refusal("A campaign needs a GM. Hand it over first, or close it.")
    for sheet in campaign.sheets.filter(seat=leaving):
        if sheet.owner_id:
            release(sheet, by.name)
        else:
            sheet.set(seat=None, role=SheetRole.NPC, visibility=Visibility.OPEN)
    if leaving != by:
        notify(leaving, Notice.Kind.REMOVED, by.name)
    record(campaign, by.name, events.Left(name=leaving.name))
    for webhook in Webhook.objects.filter(given_by=leaving):  # its channel may be theirs alone
        webhook.disconnect()
        gms = campaign.gms.exclude(pk=leaving.pk).values_list("pk", flat=True)
        record(campaign, by.name, events.ChannelLeft(name=leaving.name), secret=True, tell=gms)
    leaving.delete()
    if leaving.gm:
        cancel_seat_links(by)


def cancel_seat_links(by: Seat) -> str:
    """Returns what the log says of that, or nothing if there were none."""
    if not by.campaign.renew_seat_links():
        return ""
    return str(record(by.campaign, by.name, events.SeatLinksEnded(), secret=True))
