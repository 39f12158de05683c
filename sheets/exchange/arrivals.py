"""One sheet's file, read and stored."""

from typing import NamedTuple, Self

from rules import files as documents
from rules.core.document import Document
from rules.core.fields import Json
from rules.core.provenance import Provenance
from sheets.exchange import archives, bestiaries, events, filled
from sheets.models import Sheet
from sheets.printing import files


def kind_of(data: Json) -> str:
    if data.get("kind") == archives.PART_KIND:
        return archives.PART_KIND
    return documents.one_of(data, "kind", [archives.KIND, bestiaries.KIND, *files.KINDS])


class Arrival(NamedTuple):
    sheet: files.SheetFile  # with whatever was typed into its PDF
    as_attached: Document
    note: str

    @classmethod
    def read(cls, data: Json, content: bytes) -> Self:
        attached = files.read_sheet(data)
        sheet, note = filled.with_typing(attached, content)
        return cls(sheet, attached.document, note)


def store_sheet(content: files.SheetFile, author: str, **columns: object) -> Sheet:
    provenance = Provenance.all(content.document, "imported")
    how = events.SheetImported()
    return Sheet.start(content.document, provenance, author, how, content.portrait, **columns)
