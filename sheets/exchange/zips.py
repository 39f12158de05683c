"""Zips of files: anyone's, and the one that holds all of a user's work."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from rules.core.refusal import Refusal
from sheets.exchange import bestiaries
from sheets.exchange.archives import export_campaign
from sheets.models import Folder, Sheet, User
from sheets.models.base import ALPHABET, ID_LENGTH
from sheets.printing import files
from sheets.printing.printable import Printable

SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")  # the second is an empty zip's
# What macOS and Windows add to a folder unasked, besides names that begin with a dot.
CLUTTER = {"__macosx", "thumbs.db", "desktop.ini", "icon\r"}
OFFICE_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml"}  # such documents are zips too
EXPORTED = re.compile(
    r"(?:^|/)(?:(?P<folder>archive|trash|trash/archive)/)?"
    rf"[^/]+\.(?P<id>[{ALPHABET}]{{{ID_LENGTH}}})\.json$"
)


class Place(NamedTuple):
    """Where a sheet or campaign was among its user's work."""

    id: str
    folder: Folder
    deleted_from: Folder


def export_everything(user: User) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for sheet in user.sheets.order_by("updated").iterator():
            archive.writestr(
                _path(sheet), files.as_json(Printable(sheet.document, sheet.portrait()))
            )
        for seat in user.seats.filter(gm=True).select_related("campaign").order_by("id"):
            name = files.file_name(seat.campaign.name, f"{seat.campaign_id}.json")
            archive.writestr(f"campaigns/{name}", export_campaign(seat))
        if creatures := [row.document for row in user.creatures.order_by("slug", "id")]:
            archive.writestr("bestiary.json", bestiaries.export(creatures))
    return buffer.getvalue()


def _path(sheet: Sheet) -> str:
    name = files.file_name(str(sheet), f"{sheet.pk}.json")
    return str(PurePosixPath(sheet.folder or "sheets", sheet.deleted_from, name))


def place_of(path: str) -> Place | None:
    """Of a file that `export_everything` named, even if it was unzipped or zipped again."""
    found = EXPORTED.search(path)
    if not found:
        return None
    folder, _, deleted_from = (found["folder"] or "").partition("/")
    return Place(found["id"], Folder(folder), Folder(deleted_from))


def unpack(name: str, content: bytes) -> Iterator[tuple[str, bytes | Refusal]]:
    """The files in a zip, or else the file itself."""
    if not content.startswith(SIGNATURES):
        yield name, content
        return
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if OFFICE_PARTS.intersection(archive.namelist()):
                yield name, Refusal("That is an office document. Give a sheet’s JSON or PDF.")
                return
            # Some Windows programs write paths with backslashes.
            paths = ((each.filename.replace("\\", "/"), each) for each in archive.infolist())
            members = [(path, member) for path, member in paths if _is_wanted(path)]
            if not members:
                yield name, Refusal("This zip file has no files in it.")
            for path, member in members:
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise zipfile.BadZipFile  # other methods unpack with no bound on memory
                with archive.open(member) as file:
                    yield path, file.read(files.LARGEST_FILE + 1)
    except Exception:  # a damaged zip can raise nearly anything
        yield name, Refusal("This zip file is damaged, locked, or packed in an unusual way.")


def _is_wanted(path: str) -> bool:
    *folders, name = path.lower().split("/")
    return bool(name) and not (name.startswith(".") or CLUTTER.intersection([*folders, name]))
