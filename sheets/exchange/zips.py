"""Zips of files, read and written a file at a time."""

import os
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

from django.conf import settings
from django.core.files import File

from rules.core.refusal import Refusal
from sheets.exchange import pieces
from sheets.hosting import bulk
from sheets.printing.files import LARGEST_FILE

# For one import, however its files are packed.
MOST_FILES = 2500
MOST_BYTES = 500 * 2**20

SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")  # the second is an empty zip's
LISTING = b"PK\x01\x02"  # begins each entry in a zip's list of its files
# What macOS and Windows add to a folder unasked, besides names that begin with a dot.
CLUTTER = {"__macosx", "thumbs.db", "desktop.ini", "icon\r"}
OFFICE_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml"}  # such documents are zips too
DAMAGED = "This zip file is damaged, locked, or packed in an unusual way."
FORM_BYTES = 20_000  # of a request, besides its file
IN_MEMORY = 2**20  # bytes of a zip, beyond which it is written to disk
ADVICE = (
    "This was too much for one import. Unzip it, and import each of its other files by itself.\n"
)


class Given(NamedTuple):
    """A file to import, which has not been read yet."""

    name: str
    size: int
    read: Callable[[], bytes]


def unpack(uploads: Iterable["File[bytes]"]) -> list[Given]:
    """The files in each zip, and any others. Too much is refused before any of it is read."""
    given = []
    for upload in uploads:
        given += _files_in(upload)
        if len(given) > MOST_FILES or sum(each.size for each in given) > MOST_BYTES:
            raise _too_much()
    return given


def _too_much() -> Refusal:
    limit = f"{MOST_FILES:,} files, and {MOST_BYTES // 2**20} MB unzipped"
    return Refusal(f"Nothing was imported: one import takes {limit}. Import fewer at a time.")


def _files_in(upload: "File[bytes]") -> list[Given]:
    name, is_zip = str(upload.name), upload.read(4) in SIGNATURES
    upload.seek(0)
    if not is_zip:
        return [Given(name, upload.size, partial(upload.read, LARGEST_FILE + 1))]
    # Opening a zip reads its whole list. This leaves room for folders and clutter.
    if sum(chunk.count(LISTING) for chunk in upload.chunks()) > 4 * MOST_FILES:
        raise _too_much()
    try:
        archive = zipfile.ZipFile(upload)
    except Exception:  # a damaged zip can raise nearly anything
        return [_refused(name, DAMAGED)]
    if OFFICE_PARTS.intersection(archive.namelist()):
        return [_refused(name, "That is an office document. Give a sheet’s JSON or PDF.")]
    # Some Windows programs write paths with backslashes.
    paths = ((each.filename.replace("\\", "/"), each) for each in archive.infolist())
    found = [
        Given(path, min(member.file_size, LARGEST_FILE), partial(_read, archive, member))
        for path, member in paths
        if _is_wanted(path)
    ]
    return found or [_refused(name, "This zip file has no files in it.")]


def _refused(name: str, reason: str) -> Given:
    def refuse() -> bytes:
        raise Refusal(reason)

    return Given(name, 0, refuse)


def _is_wanted(path: str) -> bool:
    *folders, name = path.lower().split("/")
    return bool(name) and not (name.startswith(".") or CLUTTER.intersection([*folders, name]))


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal(DAMAGED)  # other methods unpack with no bound on memory
    try:
        with archive.open(member) as file:
            return file.read(min(member.file_size, LARGEST_FILE) + 1)
    except Exception:
        raise Refusal(DAMAGED) from None


class Member(NamedTuple):
    path: str
    text: str


class Draft:
    """A zip that is being written."""

    def __init__(self) -> None:
        self.file: IO[bytes] = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115 (its reader closes it)
        self.archive = zipfile.ZipFile(self.file, "w", zipfile.ZIP_DEFLATED)
        self.count = self.zipped = self.unzipped = 0

    def add(self, path: str, content: str | bytes) -> None:
        self.archive.writestr(path, content)
        added = self.archive.getinfo(path)
        self.count += 1
        self.zipped += added.compress_size + 2 * (len(path.encode()) + 50)  # with its two headers
        self.unzipped += added.file_size

    def is_one_import_with(self, other: "Draft") -> bool:
        return (
            self.count + other.count <= MOST_FILES
            and self.unzipped + other.unzipped <= MOST_BYTES
            and self.zipped + other.zipped <= _largest_upload()
        )

    def take(self, other: "Draft") -> None:
        with other.file, other.archive:
            for path in bulk.paced(other.archive.namelist()):
                self.add(path, other.archive.read(path))

    def finished(self) -> IO[bytes]:
        self.archive.close()
        self.file.seek(0)
        return self.file


def _largest_upload() -> int:
    largest: int = settings.LARGEST_REQUEST - FORM_BYTES
    return largest


def pack(groups: Iterable[Iterable[Member]], stem: str) -> IO[bytes]:
    """A zip that one import takes, or else a zip of such files. No group is split between two."""
    drafts = list(_fill(groups))
    if len(drafts) == 1 and drafts[0].zipped <= _largest_upload():
        return drafts[0].finished()
    outer = Draft()
    outer.add("read-me.txt", ADVICE)
    for number, draft in enumerate(drafts, start=1):
        for name, content in _as_uploads(draft, f"{stem}-{number}"):
            outer.archive.writestr(name, content, zipfile.ZIP_STORED)
    return outer.finished()


def _as_uploads(draft: Draft, stem: str) -> Iterator[tuple[str, bytes]]:
    with draft.finished() as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(0)
        if size <= _largest_upload():
            yield f"{stem}.zip", file.read()
        else:
            for ending, piece in pieces.cut(file, size, _largest_upload()):
                yield f"{stem}.{ending}", piece


def _fill(groups: Iterable[Iterable[Member]]) -> Iterator[Draft]:
    current = Draft()
    for group in groups:
        alone = Draft()  # to learn its size
        for member in bulk.paced(group):
            alone.add(*member)
        if current.count and not current.is_one_import_with(alone):
            yield current
            current = Draft()
        current.take(alone)
    yield current
