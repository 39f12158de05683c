"""What a GM does to the journal, and to one of its pages."""

from collections.abc import Mapping

from django.urls import reverse

from rules.core.direction import isolated
from rules.core.fields import NOTES_LENGTH, Json
from rules.core.refusal import Refusal
from sheets.access import CampaignAccess
from sheets.campaigns.forms import CampaignAction
from sheets.journal import services
from sheets.journal.access import NoteAccess
from sheets.models import Note
from sheets.printing import portraits
from sheets.web.actions import Action, Redirect
from sheets.web.editing import Autosave
from sheets.web.fields import Text, Upload, as_field_error
from sheets.web.taps import Arguments, Serial


class Premise(CampaignAction, Autosave[CampaignAccess]):
    slug = "premise"

    name = Text("Campaign’s name", required=True)
    premise = Text("Premise", "Players read this, and so does anyone with the invitation.", rows=7)

    def stored(self) -> Mapping[str, object]:
        return {"name": self.campaign.name, "premise": self.campaign.premise}

    def save(self, edits: Json) -> str:
        self.campaign.set(**edits)
        return "Saved."


class AddNote(CampaignAction):
    slug = "add_note"

    title = Text("Title of a new page")

    def run(self) -> Redirect:
        note = services.add(self.campaign, self.cleaned_data["title"] or "Untitled page")
        return Redirect(reverse("note", args=[self.campaign.pk, note.pk]))


class MoveNote(CampaignAction):
    slug = "move_note"
    repeats = True

    class Args(Arguments):
        note: Serial
        up: bool = False

    args: Args

    def run(self) -> str:
        return services.move(self.campaign, self.args.note, self.args.up)


class NoteAction(Action[NoteAccess]):
    needs = "is_gm"

    @property
    def note(self) -> Note:
        return self.access.note


class WriteNote(NoteAction, Autosave[NoteAccess]):
    slug = "note"

    title = Text("Title", required=True)
    text = Text("Text", rows=14, most=NOTES_LENGTH)

    def stored(self) -> Mapping[str, object]:
        return {"title": self.note.title, "text": self.note.text}

    def save(self, edits: Json) -> str:
        self.note.set(**edits)
        return "Saved. The players can read it." if self.note.shown else "Saved."

    @property
    def is_as_stored(self) -> bool:
        stored = self.stored().items()
        return not any(self.fields[k].has_changed(value, self[k].data) for k, value in stored)


class SetPicture(NoteAction, Autosave[NoteAccess]):
    slug = "note_picture"

    picture = Upload(
        "Picture", "image/*", "A map, a letter or a face. A photo’s location is removed."
    )

    def stored(self) -> Mapping[str, object]:
        return {}

    def clean_picture(self) -> bytes:
        with as_field_error():
            return portraits.prepare(self.cleaned_data["picture"], portraits.HANDOUT)

    def run(self) -> str:
        if self.errors:
            return ""
        services.set_picture(self.note, self.cleaned_data["picture"])
        return "Picture saved. The players can see it." if self.note.shown else "Picture saved."


class RemovePicture(NoteAction):
    slug = "remove_note_picture"

    def question(self) -> str:
        return "Remove the picture? No copy of it is kept here." if self.note.picture else ""

    def run(self) -> str:
        services.set_picture(self.note, b"")
        return "Picture removed."


class ShowNote(NoteAction):
    slug = "show_note"

    def run(self) -> str:
        # An edit that could not be saved may be the very one that takes a secret out.
        on_screen = WriteNote(self.request, self.access, self.args, self.query, posted=True)
        if not on_screen.is_as_stored:
            raise Refusal("What is saved is not what you had on screen. Check it, then show it.")
        services.show(self.access, self.note)
        return "Shown. Every player has been told."


class HideNote(NoteAction):
    slug = "hide_note"

    def run(self) -> str:
        services.hide(self.note)
        return "Hidden. Only GMs can read it now."


class DeleteNote(NoteAction):
    slug = "delete_note"

    def question(self) -> str:
        handout = " The players lose it too." if self.note.shown else ""
        return f"Delete “{isolated(self.note.title)}” for good?{handout}"

    def run(self) -> Redirect:
        services.delete(self.note)
        url = reverse("journal", args=[self.access.campaign.pk])
        return Redirect(url, f"Deleted “{isolated(self.note.title)}”.")


JOURNAL_ACTIONS = (Premise, AddNote, MoveNote)
NOTE_ACTIONS = (WriteNote, SetPicture, RemovePicture, ShowNote, HideNote, DeleteNote)
