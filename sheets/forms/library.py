"""A user's own sheets: making, filing, sharing and importing them."""

from typing import NamedTuple

from django.db import transaction
from django.urls import reverse

from rules.games import GAMES
from rules.refusal import Refusal
from sheets.access import Desk, Visitor
from sheets.forms.action import Action, Go
from sheets.forms.fields import Number, Text, Upload
from sheets.models import Sheet, User
from sheets.models.base import new_token
from sheets.services import imports, sheets
from sheets.services.imports import Arrival


class Own(Action[Visitor]):
    needs = "signed_in"

    @property
    def user(self) -> User:
        assert self.subject.user
        return self.subject.user

    def sheet(self) -> Sheet:
        found = self.user.sheets.select_for_update().filter(pk=self.key).first()
        if found is None:
            raise Refusal("That sheet is no longer among yours.")
        return found


class Create(Own):
    """The key is a game. `what` is a kind of sheet, or a recipe."""

    needs = "anyone"
    admits_guest = True

    what = Text("What to make", required=True)
    level = Number("Level of a surprise", 0, 99)

    def run(self) -> Go:
        if self.key not in GAMES:
            raise Refusal("There is no such game.")
        game = GAMES[self.key]
        made = sheets.make(
            game, self.cleaned_data["what"], game.table(), self.cleaned_data["level"]
        )
        sheet = sheets.create(made, self.subject.author, owner=self.user)
        return Go(reverse("sheet", args=[sheet.pk]))


class Duplicate(Own):
    def run(self) -> str:
        sheet = self.sheet()
        sheets.check_room(self.user)
        document = sheets.named_as_copy(sheet.document)
        return f"Made {sheets.duplicate(sheet, document, self.subject.author, owner=self.user)}."


class Archive(Own):
    folder, said = "archive", "Archived {}."

    def run(self) -> str:
        sheet = self.sheet()
        if sheet.campaign_id:
            raise Refusal("Take it out of its campaign first, on the party page.")
        sheet.set(folder=self.folder, pulse=sheet.pulse + 1)
        return self.said.format(sheet)


class Delete(Archive):
    folder, said = "trash", "Moved {} to the trash."

    def run(self) -> str:
        self.report = {"deleted": self.sheet()}  # so that the page can offer an undo
        return super().run()


class PutBack(Archive):
    folder, said = "", "{} is back among your sheets."


class Destroy(Own):
    def run(self) -> str:
        sheet = self.sheet()
        if sheet.folder != "trash":
            raise Refusal("Only a sheet in the trash can be deleted for good.")
        said = f"Deleted {sheet} for good."
        sheet.delete()
        return said


class Imported(NamedTuple):
    file: str
    text: str
    url: str = ""


class Import(Own):
    needs = "anyone"
    admits_guest = True

    uploads = Upload(
        "Files",
        ".json,.pdf,.zip",
        "Sheets as JSON or PDF, whole campaigns, or a zip of them.",
        many=True,
    )

    def clean_uploads(self) -> list[tuple[str, Arrival | Refusal]]:
        """Read before the lock is taken, as PDFs and portraits take a while."""
        uploads = self.request.FILES.getlist("uploads")
        return list(imports.read_all((str(each.name), each.read()) for each in uploads))

    def run(self) -> str:
        self.report = [self.store(*each) for each in self.cleaned_data["uploads"]]
        return f"Imported {sum(bool(each.url) for each in self.report)} of {len(self.report)}."

    def store(self, name: str, arrival: Arrival | Refusal) -> Imported:
        if isinstance(arrival, Refusal):
            return Imported(name, str(arrival))
        try:
            with transaction.atomic():
                row = arrival.store(self.user)
        except Refusal as refusal:
            return Imported(name, str(refusal))
        return Imported(
            name, str(row), reverse("sheet" if isinstance(row, Sheet) else "party", args=[row.pk])
        )


class Share(Action[Desk]):
    needs = "shares"

    def run(self) -> str:
        sharing = self.switched()
        self.subject.sheet.set(share=(self.subject.sheet.share or new_token()) if sharing else None)
        return (
            "Anyone with the link can now read this sheet."
            if sharing
            else "The link no longer works."
        )
