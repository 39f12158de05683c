"""Who may read a page of the journal."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest

from sheets import access
from sheets.access import CampaignAccess
from sheets.models import Note


@dataclass(kw_only=True)
class NoteAccess(CampaignAccess):
    """Someone at a table, with a page of its journal in front of them."""

    note: Note


def open_note(request: HttpRequest, campaign: str, key: int) -> NoteAccess:
    """To a player, a private page is the same as none."""
    table = access.campaign(request, campaign)
    note = Note.objects.visible_to(table.seat).filter(pk=key).first()
    if note is None:
        raise Http404("That page is not in the journal. The GM may have put it away.")
    return NoteAccess(user=table.user, seat=table.seat, note=note)
