"""A user's own sheets: making them, and filing them."""

from django.urls import reverse
from pydantic import field_validator

from rules.core.refusal import Refusal
from rules.games import GAMES
from sheets.access import Access
from sheets.builder import services as sheets
from sheets.builder.starters import Start
from sheets.hosting import housekeeping
from sheets.models import Folder, Sheet
from sheets.web.actions import Action, Redirect
from sheets.web.fields import Number
from sheets.web.taps import Arguments, Key

UNLIKE_THE_LATEST = 11  # so that two tables of six, made one after another, do not repeat


class CreateSheet(Action[Access]):
    slug = "create_sheet"
    needs = "anyone"
    keyed_by = ("game",)
    admits_guest = True

    class Args(Start):
        game: Key

        @field_validator("game")
        @classmethod
        def _is_known(cls, slug: str) -> str:
            if slug not in GAMES:
                raise Refusal("There is no such game.")
            return slug

    args: Args

    def setup(self) -> None:
        levels = GAMES[self.args.game].levels
        self.fields["level"] = Number(
            "Level of a surprise", levels[0], levels[-1], placeholder=str(levels[0])
        )

    def run(self) -> Redirect:
        args, game = self.args, GAMES[self.args.game]
        recent = self.user.sheets.in_folder().filter(slug=game.slug)[:UNLIKE_THE_LATEST]
        made = sheets.make(
            game,
            game.table(),
            args.what,
            look=args.look,
            concept=args.concept,
            level=self.cleaned_data["level"],
            others=[sheet.document for sheet in recent],
        )
        sheet = sheets.create(made, self.access.author, self.user)
        return Redirect(args.landing(sheet))


class OwnSheetAction(Action[Access]):
    needs = "is_signed_in"

    class Args(Arguments):
        sheet: Key

    args: Args

    def own_sheet(self, lock: bool = True) -> Sheet:
        own = self.user.sheets.select_for_update() if lock else self.user.sheets.all()
        found = own.filter(pk=self.args.sheet).first()
        if found is None:
            raise Refusal("That sheet is no longer among yours.")
        return found

    def file(self, sheet: Sheet, folder: str) -> None:
        if sheet.campaign_id:
            raise Refusal("Take it out of its campaign first, on the party page.")
        came_from = sheet.deleted_from if sheet.folder == Folder.TRASH else sheet.folder
        deleted_from = came_from if folder == Folder.TRASH else Folder.SHEETS
        sheet.set(folder=folder, deleted_from=deleted_from, version=sheet.version + 1)


class DuplicateSheet(OwnSheetAction):
    slug = "duplicate_sheet"

    def run(self) -> str:
        sheet = self.own_sheet()
        sheets.check_room(self.user)
        document = sheets.named_as_copy(sheet.document)
        return f"Made {sheets.duplicate(sheet, document, self.access.author, owner=self.user)}."


class ArchiveSheet(OwnSheetAction):
    slug = "archive_sheet"

    def run(self) -> str:
        self.file(sheet := self.own_sheet(), Folder.ARCHIVE)
        return f"Archived {sheet}."


class DeleteSheet(OwnSheetAction):
    slug = "delete_sheet"

    def run(self) -> str:
        self.file(sheet := self.own_sheet(), Folder.TRASH)
        self.query["deleted"] = sheet.pk  # so that the page offers an undo
        return f"Moved {sheet} to the trash."


class PutBack(OwnSheetAction):
    """From the trash to where it was, or out of the archive."""

    slug = "put_back"

    class Args(OwnSheetAction.Args):
        then_open: bool = False

    args: Args

    def run(self) -> str | Redirect:
        sheet = self.own_sheet()
        self.file(sheet, sheet.deleted_from)
        said = f"{sheet} is back {'in the Archive' if sheet.folder else 'among your sheets'}."
        return Redirect(reverse("sheet", args=[sheet.pk]), said) if self.args.then_open else said


class DestroySheet(OwnSheetAction):
    slug = "destroy_sheet"

    def question(self) -> str:
        return f"Delete {self.own_sheet(lock=False)} and its history for good?"

    def run(self) -> str:
        sheet = self.own_sheet()
        if sheet.folder != Folder.TRASH:
            raise Refusal("Only a sheet in the trash can be deleted for good.")
        said = f"Deleted {sheet} for good."
        housekeeping.discard_sheets(self.user.sheets.filter(pk=sheet.pk))
        return said


ACTIONS = (DuplicateSheet, ArchiveSheet, DeleteSheet, PutBack, DestroySheet)
