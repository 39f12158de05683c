from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import transaction

from sheets.access import Access
from sheets.exchange import zips
from sheets.exchange.imports import Batch
from sheets.exchange.pieces import Pieces
from sheets.formatting import plural
from sheets.hosting.queues import AtOnce
from sheets.web import throttle
from sheets.web.actions import Action, Redirect
from sheets.web.fields import Upload, as_field_error

LARGE = 2**20  # bytes, unzipped
MOST_LARGE = 2  # at once: each holds one of the server's threads for long, and a file in memory

large_imports = AtOnce(
    throttle.TooFast, "Other large imports are under way. Try again in a minute."
)


class Import(Action[Access]):
    slug = "import"
    needs = "anyone"
    admits_guest = True
    shows_result = True

    uploads = Upload(
        "Files",
        ".json,.pdf,.html,.htm,.zip,.piece",
        "Sheets as JSON, PDF or pocket copies, whole campaigns, bestiaries, or a zip of them.",
        many=True,
    )

    def clean_uploads(self) -> list[zips.Given]:
        address = throttle.address(self.request)
        with as_field_error():
            kept = {upload: Pieces.keep(upload, address) for upload in self.cleaned_data["uploads"]}
            sets = set(filter(None, kept.values()))
            self.wanted = [each.wanted for each in sets if each.wanted]
            self.joined = [each for each in sets if not each.wanted]
            return zips.unpack(upload for upload, pieces in kept.items() if not pieces)

    @contextmanager
    def staged(self) -> Iterator[None]:
        given = self.cleaned_data["uploads"]
        is_large = self.joined or sum(each.size for each in given) > LARGE
        with large_imports.place(MOST_LARGE) if is_large else nullcontext():
            given += zips.unpack(each.joined() for each in self.joined)
            self.batch = Batch(self.user, given)
            try:
                self.batch.stage()
                yield
            finally:
                self.batch.discard_the_rest()

    def run(self) -> str | Redirect:
        self.results = self.batch.hand_over()
        for pieces in self.joined:
            transaction.on_commit(pieces.forget)
        return self.summary() if self.results else " ".join(self.wanted)

    def summary(self) -> str | Redirect:
        held = [each for each in self.results if each.is_held]
        if held and len(self.results) == 1:
            return Redirect(held[0].url)
        stored = sum(bool(each.url) for each in self.results) - len(held)
        waiting = f" {plural(len(held), 'update')} to look at." if held else ""
        return " ".join([f"Imported {stored} of {len(self.results)}.{waiting}", *self.wanted])
