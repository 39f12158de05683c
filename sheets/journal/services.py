"""Changes to a journal, for a caller that holds the campaign's lock."""

from django.db.models import Sum
from django.db.models.functions import Length

from rules.core.refusal import Refusal
from sheets.access import CampaignAccess
from sheets.models import Campaign, Note
from sheets.models.base import digest, next_position
from sheets.play.events import HandoutShown


def add(campaign: Campaign, title: str, text: str = "", shown: bool = False) -> Note:
    """At the end. Nobody is told of it, even if it is shown."""
    if campaign.journal.count() >= Note.MOST:
        raise Refusal(f"A journal holds at most {Note.MOST} pages. Delete one to make room.")
    position = next_position(campaign.journal)
    return campaign.journal.create(title=title, text=text, shown=shown, position=position)


def move(campaign: Campaign, key: int, up: bool) -> str:
    notes = list(campaign.journal.defer("text", "jpeg"))
    note = next((each for each in notes if each.pk == key), None)
    if note is None:
        raise Refusal("That page is no longer in the journal.")
    return f"Moved to page {note.move_among(notes, up)} of {len(notes)}."


def set_picture(note: Note, jpeg: bytes) -> None:
    """`jpeg` has been prepared. With none, the page has no picture."""
    others = Note.objects.filter(campaign_id=note.campaign_id).exclude(pk=note.pk)
    used = others.aggregate(bytes=Sum(Length("jpeg"), default=0))["bytes"]
    if jpeg and used + len(jpeg) > Note.MOST_PICTURE_BYTES:
        raise Refusal(
            f"A journal holds at most {Note.MOST_PICTURE_BYTES / 1e6:g} MB of pictures. "
            "Remove one from another page to make room.",
            "picture",
        )
    note.set(jpeg=jpeg, picture=digest(jpeg))


def show(gm: CampaignAccess, note: Note) -> None:
    if not note.shown:
        note.set(shown=True)
        gm.campaign.journal.put_on_screen(note.pk)
        players = gm.campaign.players.values_list("pk", flat=True)
        gm.record(HandoutShown(title=note.title, note=note.pk), tell=players)


def hide(note: Note) -> None:
    """Whoever has yet to read the news of it is no longer told."""
    note.set(shown=False, on_screen=False)
    note.campaign.prompts.filter(
        entry__data__event__kind=HandoutShown.kind, entry__data__event__note=note.pk
    ).delete()


def delete(note: Note) -> None:
    hide(note)
    note.delete()
