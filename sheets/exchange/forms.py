from typing import NamedTuple

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from rules.core.refusal import Refusal
from sheets.access import Access
from sheets.exchange import imports, uploads
from sheets.exchange.imports import Arrival
from sheets.formatting import plural
from sheets.models import Sheet
from sheets.web.actions import Action, Redirect
from sheets.web.fields import Upload


class Imported(NamedTuple):
    file: str
    text: str
    url: str = ""
    note: str = ""
    is_held: bool = False  # as an update to the sheet of that title


class Import(Action[Access]):
    slug = "import"
    needs = "anyone"
    admits_guest = True
    shows_result = True

    uploads = Upload(
        "Files",
        ".json,.pdf,.html,.htm,.zip",
        "Sheets as JSON, PDF or pocket copies, whole campaigns, bestiaries, or a zip of them.",
        many=True,
    )

    def clean_uploads(self) -> list[tuple[str, Arrival | Refusal]]:
        """Read before the lock is taken, as PDFs and portraits take a while."""
        given = self.cleaned_data["uploads"]
        return imports.read_all((str(each.name), each.read()) for each in given)

    def run(self) -> str | Redirect:
        """A GM's own character is in an export twice, and arrives once: in its campaign."""
        self.results: list[Imported] = []
        self.seated: set[str] = set()
        self.began = timezone.now()
        for name, arrival in self.cleaned_data["uploads"]:
            if not imports.is_among(arrival, self.seated):
                self.results.append(self.store(name, arrival))
        held = [each for each in self.results if each.is_held]
        if held and len(self.results) == 1:
            return Redirect(held[0].url)
        stored = sum(bool(each.url) for each in self.results) - len(held)
        waiting = f" {plural(len(held), 'update')} to look at." if held else ""
        return f"Imported {stored} of {len(self.results)}.{waiting}"

    def store(self, name: str, arrival: Arrival | Refusal) -> Imported:
        if isinstance(arrival, Refusal):
            return Imported(name, str(arrival))
        try:
            with transaction.atomic():
                if sheet := self.updated_by(arrival):
                    uploads.hold(self.user, sheet, name, arrival)
                    url = reverse("update", args=[sheet.pk])
                    return Imported(name, str(sheet), url, is_held=True)
                stored = arrival.store(self.user)
        except Refusal as refusal:
            return Imported(name, str(refusal))
        self.seated |= arrival.own_ids
        return Imported(name, stored.title, stored.url, arrival.note)

    def updated_by(self, arrival: Arrival) -> Sheet | None:
        """None for a whole account's export. Nor one that an earlier file made, or is held for."""
        is_bulk = arrival.place or len(self.cleaned_data["uploads"]) > uploads.MOST_FILES
        if is_bulk or not arrival.is_one_sheet:
            return None
        document = arrival.sheets[0].document
        found = uploads.namesakes(self.user, document)
        sheet = next((each for each in found if each.created < self.began), None)
        if sheet is None or any(sheet.pk in each.url for each in self.results):
            return None
        keys = uploads.differing(sheet, uploads.comparable(sheet, document))
        return sheet if len(keys) <= uploads.MOST_DIFFERENCES else None
