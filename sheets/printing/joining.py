"""Joins PDFs into one, writing each out as it comes.

pypdf's own writer holds every page until the end, and PDFium cannot write bookmarks. Pages,
bookmarks, language and attachments are kept. Tags are not: each part numbers its own.
"""

import io
from collections.abc import Callable, Mapping, Sequence
from typing import IO, Any

from pypdf import PdfReader
from pypdf.generic import (
    ArrayObject,
    Destination,
    DictionaryObject,
    IndirectObject,
    NameObject,
    NumberObject,
    PdfObject,
    TextStringObject,
)

from sheets.printing.jobs import Pdf

PAGE_KEYS = ("/Type", "/MediaBox", "/TrimBox", "/BleedBox", "/Contents", "/Resources", "/Group")


def dictionary(entries: Mapping[str, PdfObject]) -> DictionaryObject:
    return DictionaryObject({NameObject(key): value for key, value in entries.items()})


class Joiner:
    def __init__(
        self, file: IO[bytes], title: str, between: Callable[[], None] = lambda: None
    ) -> None:
        """`between` is called at every object."""
        self.file, self.title, self.between = file, title, between
        self.offsets: list[int] = []  # of each object, by its number from 1
        self.pages: list[IndirectObject] = []
        self.bookmarks: list[tuple[str, IndirectObject]] = []
        self.catalog: dict[str, PdfObject] = {}
        self.page_tree = self._reserve()
        self.copies: dict[int, IndirectObject] = {}  # by their numbers in the part being added
        file.write(b"%PDF-1.7\n%\xf0\x9f\x96\xa4\n")

    def add(self, content: bytes) -> None:
        reader, first = PdfReader(io.BytesIO(content)), len(self.pages)
        self.copies = {}
        if not first:
            root = reader.root_object
            for key in ("/Lang", "/ViewerPreferences", "/AF"):
                if key in root:
                    self.catalog[key] = self._copy(root.raw_get(key))
            names: Any = root["/Names"] if "/Names" in root else {}  # noqa: SIM401
            if "/EmbeddedFiles" in names:
                attached = self._copy(names.raw_get("/EmbeddedFiles"))
                self.catalog["/Names"] = dictionary({"/EmbeddedFiles": attached})
        for page in reader.pages:
            kept = {key: self._copy(page.raw_get(key)) for key in PAGE_KEYS if key in page}
            self.pages.append(self._write(dictionary(kept | {"/Parent": self.page_tree})))
        for mark in reader.outline:
            if isinstance(mark, Destination):  # and not a list of lesser headings
                number = reader.get_destination_page_number(mark) or 0
                self.bookmarks.append((str(mark.title), self.pages[first + number]))

    def finish(self) -> None:
        kids = {"/Kids": ArrayObject(self.pages), "/Count": NumberObject(len(self.pages))}
        self._write(dictionary({"/Type": NameObject("/Pages"), **kids}), self.page_tree)
        if self.bookmarks:
            self.catalog["/Outlines"] = self._outline()
        self.catalog |= {"/Type": NameObject("/Catalog"), "/Pages": self.page_tree}
        about = {"/Title": TextStringObject(self.title), "/Creator": TextStringObject("Rollwright")}
        root, info = self._write(dictionary(self.catalog)), self._write(dictionary(about))
        start, size = self.file.tell(), len(self.offsets) + 1
        self.file.write(b"xref\n0 %d\n0000000000 65535 f \n" % size)
        self.file.writelines(b"%010d 00000 n \n" % offset for offset in self.offsets)
        self.file.write(b"trailer\n")
        trailer = dictionary({"/Size": NumberObject(size), "/Root": root, "/Info": info})
        trailer.write_to_stream(self.file)
        self.file.write(b"\nstartxref\n%d\n%%%%EOF\n" % start)

    def _outline(self) -> IndirectObject:
        root, items = self._reserve(), [self._reserve() for _ in self.bookmarks]
        for index, (title, page) in enumerate(self.bookmarks):
            item: dict[str, PdfObject] = {
                "/Title": TextStringObject(title),
                "/Parent": root,
                "/Dest": ArrayObject([page, NameObject("/Fit")]),
            }
            if index > 0:
                item["/Prev"] = items[index - 1]
            if index < len(items) - 1:
                item["/Next"] = items[index + 1]
            self._write(dictionary(item), items[index])
        ends = {"/First": items[0], "/Last": items[-1]}
        return self._write(dictionary({"/Count": NumberObject(len(items)), **ends}), root)

    def _copy(self, value: Any) -> Any:
        """Write out whatever it refers to, and renumber it in place to match."""
        if isinstance(value, IndirectObject):
            if value.idnum not in self.copies:
                self.copies[value.idnum] = copy = self._reserve()
                self._write(self._copy(value.get_object()), copy)
            return self.copies[value.idnum]
        if isinstance(value, dict):  # which includes streams
            value.update({key: self._copy(each) for key, each in value.items()})
        elif isinstance(value, list):
            value[:] = map(self._copy, value)
        return value

    def _reserve(self) -> IndirectObject:
        self.offsets.append(0)
        return IndirectObject(len(self.offsets), 0, None)

    def _write(self, value: PdfObject, reserved: IndirectObject | None = None) -> IndirectObject:
        self.between()
        reference = self._reserve() if reserved is None else reserved
        self.offsets[reference.idnum - 1] = self.file.tell()
        self.file.write(b"%d 0 obj\n" % reference.idnum)
        value.write_to_stream(self.file)
        self.file.write(b"\nendobj\n")
        return reference


def joined(parts: Sequence[Pdf], title: str) -> Pdf:
    """All in memory. A single part is left as it is, tags and all."""
    if len(parts) == 1:
        return parts[0]
    joiner = Joiner(file := io.BytesIO(), title)
    for part in parts:
        joiner.add(part.content)
    joiner.finish()
    missing = "".join(dict.fromkeys(char for part in parts for char in part.missing))
    return Pdf(file.getvalue(), missing, len(joiner.pages))
