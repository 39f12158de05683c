from functools import cache, cached_property
from random import Random, choice

from django.core.paginator import Page as Paged
from django.core.paginator import Paginator
from django.http import Http404

from rules.core.dealing import Dealer
from rules.core.dice import Roller
from rules.core.document import Document
from rules.core.fields import NAME_LENGTH, UNPRINTABLE
from rules.games import GAMES
from sheets.builder.starters import STARTERS, Starter
from sheets.builder.twin import ScreenSheet
from sheets.exchange import uploads
from sheets.exchange.forms import Import
from sheets.exchange.imports import Imported
from sheets.formatting import searchable
from sheets.library import forms
from sheets.models import Folder, Sheet, SheetUpload
from sheets.models.sheets import SheetQuerySet
from sheets.printing.printable import Printable
from sheets.web import links
from sheets.web.actions import Redirect
from sheets.web.pages import SitePage

SHEETS_A_PAGE = 24
RECENT = 3
SPECIMEN = 3  # the seed of the home page's sheet
WHEN_EMPTY = {
    Folder.SHEETS: "No sheets yet. Make one below, or import a file.",
    Folder.ARCHIVE: "Retired characters can rest here. Archive one from your sheets.",
    Folder.TRASH: "Deleted sheets wait here until you delete them for good.",
}


@cache
def specimen() -> Document:
    """What “Surprise me” makes, always from the same dice."""
    game = next(iter(GAMES.values()))
    recipe = next(iter(game.recipes.values()))
    return recipe.make(Dealer(Roller(Random(SPECIMEN)), game.table()), game.levels[0]).sheet


class OwnSheetsPage(SitePage):
    starters = STARTERS.values()

    def own(self, folder: Folder) -> SheetQuerySet:
        user = self.access.user
        return user.sheets.in_folder(folder) if user else Sheet.objects.none().order_by("pk")


class HomePage(OwnSheetsPage):
    template_name = "library/home.html"
    actions = [forms.CreateSheet]

    def prepare(self) -> Redirect | None:
        in_browser = "text/html" in self.request.headers.get("Accept", "")
        lasting = in_browser and not self.access.user and links.lasting_url(self.request)
        return Redirect(f"{lasting}/") if lasting else None

    @cached_property
    def recent(self) -> list[Sheet]:
        return list(self.own(Folder.SHEETS)[:RECENT])

    @property
    def specimen(self) -> ScreenSheet:
        return ScreenSheet(Printable(specimen()), specimen().look)

    @cached_property
    def any_starter(self) -> Starter:
        return choice(list(self.starters))


class NewSheetPage(OwnSheetsPage):
    template_name = "library/new.html"
    actions = [forms.CreateSheet]

    @property
    def starter(self) -> Starter:
        if self.kwargs["look"] not in STARTERS:
            raise Http404
        return STARTERS[self.kwargs["look"]]


class LibraryPage(OwnSheetsPage):
    template_name = "library/library.html"
    actions = [*forms.ACTIONS, Import]
    query_names = ["q"]
    folders = Folder

    @property
    def is_multipart(self) -> bool:
        return True

    @property
    def folder(self) -> Folder:
        wanted = self.query.get("folder", "")
        return Folder(wanted) if wanted in Folder.values else Folder.SHEETS

    @property
    def is_trash(self) -> bool:
        return self.folder == Folder.TRASH

    @property
    def search(self) -> str:
        return UNPRINTABLE.sub("", self.query.get("q", ""))[:NAME_LENGTH]

    @cached_property
    def sheets(self) -> "Paged[Sheet]":
        found = self.own(self.folder).select_related("campaign")
        for word in searchable(self.search).split():
            found = found.filter(keywords__contains=word)
        return Paginator(found, SHEETS_A_PAGE).get_page(self.query.get("page"))

    @property
    def when_empty(self) -> str:
        return "Nothing matches that. Try fewer words." if self.search else WHEN_EMPTY[self.folder]

    @cached_property
    def just_deleted(self) -> Sheet | None:
        key = self.query.get("deleted", "")
        return self.own(Folder.TRASH).filter(pk=key).first() if key.isalnum() else None

    @property
    def uploads(self) -> list[SheetUpload]:
        """Left from an earlier import. Those of this one are in its results."""
        user = self.access.user
        return uploads.waiting(user) if user and not self.imported else []

    @property
    def imported(self) -> list[Imported]:
        return done.results if (done := self.done(Import)) else []
