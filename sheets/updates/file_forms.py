"""Updating a sheet from a file: giving it, and then what to do with it."""

import zlib
from functools import cached_property

from django import forms
from django.urls import reverse

from rules.core.fields import NAME_LENGTH
from rules.core.refusal import Refusal
from rules.merging import Difference
from sheets.access import SheetAccess
from sheets.builder import services as builder
from sheets.exchange import arrivals, uploads
from sheets.exchange.arrivals import Arrival
from sheets.hosting import bulk
from sheets.models import SheetUpload
from sheets.printing import files
from sheets.printing.files import SheetFile
from sheets.updates.comparison import Choice, Comparison
from sheets.web.actions import Action, Redirect
from sheets.web.fields import Tick, Upload, as_field_error
from sheets.web.taps import Arguments, Serial

TAKE = "take."


class CompareFile(Action[SheetAccess]):
    slug = "compare_file"
    needs = "can_edit"

    file = Upload("File", ".json,.pdf,.html,.htm", "A filled-in PDF, a pocket copy or JSON.")

    def clean_file(self) -> Arrival:
        given = self.cleaned_data["file"]
        self.file_name = str(given.name)[:NAME_LENGTH]
        with as_field_error():
            content = given.read()
            data = files.read(content, bulk.give_way)
            if arrivals.kind_of(data) not in files.KINDS:
                raise Refusal("That file is not of one sheet. Import it under Sheets.")
            return Arrival.read(data, content)

    def run(self) -> Redirect:
        arrival = self.cleaned_data["file"]
        uploads.hold(uploads.compared(self.user, self.access.sheet, self.file_name, arrival))
        return Redirect(self.request.path, arrival.note)


class UploadAction(Action[SheetAccess]):
    needs = "can_edit"

    class Args(Arguments):
        upload: Serial

    args: Args

    def waiting(self) -> SheetUpload | None:
        return self.access.sheet.uploads.filter(user=self.access.user).first()

    def held(self) -> SheetUpload:
        """The one that the button was drawn for."""
        upload = self.waiting()
        if upload is None or upload.pk != self.args.upload:
            raise Refusal("That file has been dealt with, or another has taken its place.")
        return upload


class TakeChanges(UploadAction):
    slug = "take_changes"

    def setup(self) -> None:
        for choice in (each for each in self.choices if not each.obstacle):
            self.fields[_name(choice.difference)] = Tick(choice.difference.label)
            self.initial[_name(choice.difference)] = choice.is_newer

    @cached_property
    def comparison(self) -> Comparison | None:
        upload = self.waiting()
        return Comparison(self.access, upload) if upload else None

    @property
    def choices(self) -> list[Choice]:
        return self.comparison.choices if self.comparison else []

    def rows(self, newer: bool) -> list[tuple[Choice, forms.BoundField | None]]:
        """Those that seem newer in the file, or else the others."""
        return [
            (each, None if each.obstacle else self[_name(each.difference)])
            for each in self.choices
            if each.is_newer == newer
        ]

    def run(self) -> Redirect:
        upload = self.held()
        comparison = Comparison(self.access, upload)  # as the sheet is now, under the lock
        on_offer = {self.add_prefix(_name(each)): each for each in comparison.differences}
        ticked = [name for name in self.data if name.startswith(self.add_prefix(TAKE))]
        if not ticked:
            raise Refusal("Tick what to take from the file, or discard it.")
        if not on_offer.keys() >= set(ticked):
            raise Refusal("The sheet has changed since this list was drawn. Check it again.")
        said = comparison.take([on_offer[name].key for name in ticked])
        upload.delete()
        return Redirect(reverse("sheet", args=[self.access.key]), said)


def _name(difference: Difference) -> str:
    """A tick box's name has a hash of the sheet's value, so it never replaces one that was not shown."""
    return f"{TAKE}{difference.key}.{zlib.crc32(difference.ours.encode()):x}"


class KeepBoth(UploadAction):
    slug = "keep_both"

    def run(self) -> Redirect:
        upload = self.held()
        builder.check_room(self.user)
        content = SheetFile(upload.document, bytes(upload.portrait))
        sheet = arrivals.store_sheet(content, str(self.user), owner=self.user)
        upload.delete()
        return Redirect(reverse("sheet", args=[sheet.pk]), "Imported, as a sheet of its own.")


class DiscardUpload(UploadAction):
    slug = "discard_upload"

    def run(self) -> Redirect:
        self.held().delete()
        return Redirect(reverse("sheet", args=[self.access.key]), "The sheet is as it was.")


ACTIONS = (CompareFile, TakeChanges, KeepBoth, DiscardUpload)
