"""Clearing away, a little at a time, the campaigns and sheets that nobody can reach.

Those are a campaign with no invitation, nobody in a seat and no owned sheet, and a sheet with no owner,
campaign or share link. An import is like that until it is handed over, so they are left for a day.
Discarding one backdates it.
"""

import threading
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connections, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from sheets.hosting import bulk
from sheets.hosting.database import surviving
from sheets.models import Campaign, Foe, Seat, Sheet, Webhook

GRACE = timedelta(days=1)  # far longer than any import
EVERY = 3600  # seconds, unless it is called sooner
ROWS = 50  # deleted in one turn; four times as many are changed as quickly

_called = threading.Event()


def _cutoff() -> datetime:
    return timezone.now() - GRACE


def discard_sheets(sheets: QuerySet[Sheet]) -> None:
    """Of no campaign. They are gone for everyone at once, however long their histories."""
    if sheets.update(owner=None, share=None, created=_cutoff()):
        transaction.on_commit(_called.set)


def discard_campaign(campaign: Campaign) -> None:
    """With any sheets that are still in it. Every way in ends at once."""
    campaign.set_invitation(None)
    campaign.set(room=None)
    campaign.seats.update(user=None, invitation=None, created=_cutoff())
    Webhook.objects.filter(campaign=campaign).delete()
    transaction.on_commit(_called.set)


def waiting_room() -> Path:
    """The folder where an import's pieces wait for the last one. They too are left for a day."""
    return Path(settings.DATA_DIR, "waiting")


def start() -> None:
    """Only a server calls this. It begins with whatever an earlier one left."""
    threading.Thread(target=_keep_house, daemon=True).start()


def _keep_house() -> None:
    while True:
        _called.clear()
        with surviving("Clearing away closed campaigns and deleted sheets"):
            clear()
        connections.close_all()
        _called.wait(EVERY)


def clear() -> None:
    """It can be cut short anywhere, and any number of servers may do it at once."""
    for path in waiting_room().glob("*"):
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < _cutoff().timestamp():
                path.unlink()
    held = Seat.objects.filter(Q(user__isnull=False) | Q(created__gt=_cutoff()))
    closed = Campaign.objects.filter(invitation=None).exclude(sheets__owner__isnull=False)
    for campaign in closed.exclude(Exists(held.filter(campaign=OuterRef("pk")))):
        _clear_campaign(campaign)
    unowned = Sheet.objects.filter(owner=None, campaign=None, share=None, created__lte=_cutoff())
    for sheet in unowned.only("pk"):
        _clear_sheet(sheet)


def _clear_campaign(campaign: Campaign) -> None:
    _delete(campaign.log.order_by("-id"))  # an entry's parts go before it
    _detach(campaign.revisions.all(), "campaign")
    _delete(Foe.objects.filter(encounter__campaign=campaign))
    _delete(campaign.encounters.all())
    _delete(campaign.journal.all(), at_once=1)
    for sheet in campaign.sheets.only("pk", "campaign"):
        _clear_sheet(sheet)
    _delete(Campaign.objects.filter(pk=campaign.pk, sheets__isnull=True))


def _clear_sheet(sheet: Sheet) -> None:
    _delete(sheet.log.order_by("-id"))
    _detach(sheet.effects.all(), "sheet")
    _delete(sheet.revisions.all())
    _delete(Sheet.objects.filter(pk=sheet.pk))


def _delete(rows: QuerySet[Any], at_once: int = ROWS) -> None:
    deleted = 1
    while deleted:
        with bulk.turn():
            deleted, _ = _some(rows, at_once).only("pk").delete()


def _detach(rows: QuerySet[Any], column: str) -> None:
    changed = 1
    while changed:
        with bulk.turn():
            changed = _some(rows, 4 * ROWS).update(**{column: None})


def _some(rows: QuerySet[Any], count: int) -> QuerySet[Any]:
    """Skips rows that another transaction has locked, so it never waits and cannot deadlock."""
    free = rows.select_for_update(skip_locked=True, of=["self"]).values_list("pk", flat=True)
    found: QuerySet[Any] = rows.model.objects.filter(pk__in=list(free[:count]))
    return found
