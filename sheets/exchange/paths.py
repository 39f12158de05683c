"""What an export calls its files, and what an import reads from those names."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from sheets.models import Campaign, Folder, Sheet
from sheets.models.base import ALPHABET, ID_LENGTH
from sheets.printing.files import file_name

EXPORTED = re.compile(
    r"(?:^|/)(?:(?P<folder>archive|trash|trash/archive)/)?"
    rf"[^/]+\.(?P<id>[{ALPHABET}]{{{ID_LENGTH}}})\.json$"
)


class Place(NamedTuple):
    """Where a sheet or campaign was among its user's work."""

    id: str
    folder: Folder
    deleted_from: Folder


def of_sheet(sheet: Sheet) -> str:
    name = file_name(str(sheet), f"{sheet.pk}.json")
    return str(PurePosixPath(sheet.folder or "sheets", sheet.deleted_from, name))


def of_campaign(campaign: Campaign) -> str:
    return f"campaigns/{file_name(campaign.name, f'{campaign.pk}.json')}"


def of_part(first: str, number: int) -> str:
    return first if number == 1 else f"{first.removesuffix('.json')}.part-{number}.json"


def first_part(path: str) -> str:
    return re.sub(r"\.part-\d+\.json$", ".json", path)


def is_later_part(path: str) -> bool:
    return first_part(path) != path


def place_of(path: str) -> Place | None:
    """Of a file from a whole account's export, even if it was unzipped or zipped again."""
    found = EXPORTED.search(path)
    if not found:
        return None
    folder, _, deleted_from = (found["folder"] or "").partition("/")
    return Place(found["id"], Folder(folder), Folder(deleted_from))
