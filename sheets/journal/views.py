import re
from functools import cached_property
from typing import NamedTuple

from django.db.models.functions import Left
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import get_conditional_response
from django.utils.text import Truncator
from django.views.decorators.http import require_safe

from sheets.journal import forms
from sheets.journal.access import NoteAccess, open_note
from sheets.models import Note
from sheets.web.pages import CampaignPage

EXCERPT_LENGTH = 180


def picture_url(note: Note) -> str:
    """It changes with the picture, so that an open page fetches the new one."""
    if not note.picture:
        return ""
    return f"{reverse('note-picture', args=[note.campaign_id, note.pk])}?{note.picture}"


class NoteCard(NamedTuple):
    note: Note
    excerpt: str
    picture_url: str


class JournalPage(CampaignPage):
    template_name = "journal/journal.html"
    actions = forms.JOURNAL_ACTIONS

    @cached_property
    def cards(self) -> list[NoteCard]:
        notes = Note.objects.visible_to(self.access.seat).defer("text")
        return [
            NoteCard(note, Truncator(note.opening).chars(EXCERPT_LENGTH), picture_url(note))
            for note in notes.annotate(opening=Left("text", EXCERPT_LENGTH + 1))
        ]


class NotePage(CampaignPage):
    template_name = "journal/note.html"
    actions = forms.NOTE_ACTIONS

    access: NoteAccess

    def open(self) -> NoteAccess:
        return open_note(self.request, self.kwargs["pk"], self.kwargs["note"])

    @property
    def is_multipart(self) -> bool:
        return self.access.is_gm

    @property
    def note(self) -> Note:
        return self.access.note

    @property
    def picture_url(self) -> str:
        return picture_url(self.note)

    @property
    def paragraphs(self) -> list[str]:
        return [each for each in re.split(r"\n\s*\n", self.note.text) if each]


@require_safe
def picture(request: HttpRequest, pk: str, note: int) -> HttpResponse:
    return picture_response(request, open_note(request, pk, note).note)


def picture_response(request: HttpRequest, found: Note) -> HttpResponse:
    """A browser may keep it, but must ask each time, as its page may have been hidden since."""
    if not found.picture:
        raise Http404
    tag = f'"{found.picture}"'
    response = get_conditional_response(request, tag) or HttpResponse(
        bytes(found.jpeg), "image/jpeg"
    )
    response["ETag"], response["Cache-Control"] = tag, "private, no-cache"
    return response
