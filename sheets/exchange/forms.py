from typing import NamedTuple

from django.db import transaction

from rules.core.refusal import Refusal
from sheets.access import Access
from sheets.exchange import imports
from sheets.exchange.imports import Arrival
from sheets.web.actions import Action
from sheets.web.fields import Upload


class Imported(NamedTuple):
    file: str
    text: str
    url: str = ""
    note: str = ""


class Import(Action[Access]):
    slug = "import"
    needs = "anyone"
    admits_guest = True
    shows_result = True

    uploads = Upload(
        "Files",
        ".json,.pdf,.zip",
        "Sheets as JSON or PDF, whole campaigns, bestiaries, or a zip of them.",
        many=True,
    )

    def clean_uploads(self) -> list[tuple[str, Arrival | Refusal]]:
        """Read before the lock is taken, as PDFs and portraits take a while."""
        uploads = self.cleaned_data["uploads"]
        return imports.read_all((str(each.name), each.read()) for each in uploads)

    def run(self) -> str:
        """A GM's own character is in an export twice, and arrives once: in its campaign."""
        self.results: list[Imported] = []
        self.seated: set[str] = set()
        for name, arrival in self.cleaned_data["uploads"]:
            if not imports.is_among(arrival, self.seated):
                self.results.append(self.store(name, arrival))
        return f"Imported {sum(bool(each.url) for each in self.results)} of {len(self.results)}."

    def store(self, name: str, arrival: Arrival | Refusal) -> Imported:
        if isinstance(arrival, Refusal):
            return Imported(name, str(arrival))
        try:
            with transaction.atomic():
                stored = arrival.store(self.user)
        except Refusal as refusal:
            return Imported(name, str(refusal))
        self.seated |= arrival.own_ids
        return Imported(name, stored.title, stored.url, arrival.note)
