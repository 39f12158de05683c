"""The queries that nearly every request makes, in plain SQL for SQLite and PostgreSQL alike.

Building one through the ORM takes about three times as long as running it.
"""

from django.db import connection
from django.utils import timezone

from sheets.models.campaigns import Campaign, Seat
from sheets.models.log import LogEntry
from sheets.models.sheets import Role, Sheet


def pulse(session_key: str | None, campaign_id: str) -> int | None:
    """Only for someone who is signed in and has a seat there."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT campaign.pulse FROM sheets_session session"
            " JOIN sheets_seat seat ON seat.user_id = session.user_id"
            " JOIN sheets_campaign campaign ON campaign.id = seat.campaign_id"
            " WHERE session.session_key = %s AND session.expire_date > %s AND campaign.id = %s",
            [session_key, now, campaign_id],
        )
        return next((int(row[0]) for row in cursor.fetchall()), None)


def campaign(pk: str) -> Campaign | None:
    return next(
        iter(Campaign.objects.raw("SELECT * FROM sheets_campaign WHERE id = %s", [pk])), None
    )


def seat(at: Campaign, user_id: int) -> Seat | None:
    sql = "SELECT * FROM sheets_seat WHERE campaign_id = %s AND user_id = %s"
    for found in Seat.objects.raw(sql, [at.pk, user_id]):
        found.campaign = at
        return found
    return None


def sheet(key: str) -> Sheet | None:
    """By id or share link, with its campaign."""
    sql = (
        "SELECT sheet.*, campaign.pulse AS campaign_pulse FROM sheets_sheet sheet"
        " LEFT JOIN sheets_campaign campaign ON campaign.id = sheet.campaign_id"
        " WHERE (sheet.id = %s OR sheet.share = %s) AND sheet.folder != 'trash'"
    )
    for found in Sheet.objects.raw(sql, [key, key]):
        if found.campaign_id:
            if (its := campaign(found.campaign_id)) is None:
                return sheet(key)  # the campaign closed in between
            # As of the sheet's own reading, so that taking the lock shows whether it is stale.
            its.pulse, found.campaign = vars(found)["campaign_pulse"], its
        return found
    return None


def sheets(at: Campaign) -> list[Sheet]:
    """Oldest first, each with the name of its `player`, if it has one."""
    sql = (
        "SELECT sheet.*, seat.name AS player FROM sheets_sheet sheet"
        " LEFT JOIN sheets_seat seat ON seat.id = sheet.seat_id"
        " WHERE sheet.campaign_id = %s AND role != %s ORDER BY sheet.created, sheet.id"
    )
    found = list(Sheet.objects.raw(sql, [at.pk, Role.SHELF.value]))
    for each in found:
        each.campaign = at
    return found


def recent(of: Campaign | Sheet, reader: Seat | None, most: int) -> list[LogEntry]:
    """The newest entries of a log. With a `reader`, only those that this player may see."""
    column = "campaign_id" if isinstance(of, Campaign) else "sheet_id"
    visible, who = ("AND (NOT secret OR seat_id = %s)", [reader.pk]) if reader else ("", [])
    sql = f"SELECT * FROM sheets_logentry WHERE {column} = %s {visible} ORDER BY id DESC LIMIT %s"
    return list(LogEntry.objects.raw(sql, [of.pk, *who, most]))
