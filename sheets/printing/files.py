"""A sheet's file, written and read."""

import base64
import io
import json
import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from rules import files as documents
from rules.core.document import Document
from rules.core.fields import Json
from rules.core.refusal import Refusal, within
from rules.games import GAMES
from sheets.printing import portraits
from sheets.printing.printable import Printable
from sheets.printing.templates import environment

ATTACHMENT = "rollwright-sheet.json"
PDF = b"%PDF-"  # how one begins
# In a pocket copy. Its JSON is ASCII with no `<`, so it outlasts being saved in any encoding.
EMBEDDED = re.compile(r"<script\s[^<>]{0,200}rollwright-sheet[^<>]{0,200}>([^<]*)</", re.IGNORECASE)
LARGEST_FILE = 30 * 1024 * 1024
KINDS = list(dict.fromkeys(kind for game in GAMES.values() for kind in game.kinds))
MISTAKES = {
    b"PK\x03\x04": "That is a zip, or an office document. Give the JSON or PDF files themselves.",
    b"SQLite format 3": "That is a backup of a whole site, which “rollwright restore” opens.",
    b"{\\rtf": "That is rich text. Save it as plain text: in TextEdit, by Format, Make Plain Text.",
}


class SheetFile(NamedTuple):
    document: Document
    portrait: bytes


def as_data(printable: Printable) -> Json:
    portrait = (
        {"portrait": base64.b64encode(printable.portrait).decode()} if printable.portrait else {}
    )
    return documents.export(printable.document) | portrait


def as_json(printable: Printable) -> str:
    return json.dumps(as_data(printable), ensure_ascii=False, indent=2) + "\n"


def as_markdown(printable: Printable) -> str:
    return environment.get_template("printing/paper/sheet.md").render(sheet=printable)


TEXT_FORMS = {"json": as_json, "md": as_markdown}


def file_name(title: str, ending: str) -> str:
    # Many scripts write their vowels as marks, which `\w` leaves out.
    kept = (each if unicodedata.category(each)[0] in "LMN" else " " for each in title.lower())
    words = re.findall(r"\w\S*", "".join(kept))
    return f"{'-'.join(words)[:50] or 'sheet'}.{ending}"


def read(content: bytes, between: Callable[[], None] = lambda: None) -> Json:
    if len(content) > LARGEST_FILE:
        raise Refusal(f"The file is larger than {LARGEST_FILE // 2**20} MB.")
    if portraits.is_picture(content):
        raise Refusal("That is a picture. To use it as a portrait, add it in a sheet’s builder.")
    for signature, advice in MISTAKES.items():
        if content.startswith(signature):
            raise Refusal(advice)
    return documents.decode(
        _attachment(content) if content.startswith(PDF) else _unwrapped(content), between
    )


def read_sheet(data: Json) -> SheetFile:
    document = documents.load({key: value for key, value in data.items() if key != "portrait"})
    documents.store(document)  # refuses one that is too large to keep
    with within("portrait"):
        return SheetFile(document, read_picture(data.get("portrait", ""), portraits.PORTRAIT))


def read_picture(encoded: str, size: portraits.Size) -> bytes:
    try:
        content = base64.b64decode(encoded or "")
    except (ValueError, TypeError):
        raise Refusal("must be a picture in base64.") from None
    return portraits.prepare(io.BytesIO(content), size) if encoded else b""


def _attachment(pdf: bytes) -> bytes:
    from pypdf import PdfReader

    try:
        found = PdfReader(io.BytesIO(pdf)).attachments.get(ATTACHMENT)
    except Exception:  # a damaged PDF can raise nearly anything
        raise Refusal("This PDF is damaged or locked with a password.") from None
    if not found:
        raise Refusal(
            "This PDF has no Rollwright sheet inside it. Only a single sheet’s PDF has, as it was "
            "downloaded: not a table pack, a blank sheet, or a copy printed to PDF."
        )
    if len(found[0]) > LARGEST_FILE:
        raise Refusal("The sheet inside this PDF is too large.")
    return found[0]


def _unwrapped(content: bytes) -> bytes:
    """The JSON inside a web page. Any other file is left as it is."""
    page = content.decode(json.detect_encoding(content), "replace")
    if not page.lstrip().startswith("<"):
        return content
    if found := EMBEDDED.search(page):
        return found[1].encode()
    raise Refusal(
        "This web page has no whole Rollwright sheet inside it. Only a pocket copy has, as it was "
        "downloaded: not a page saved from the site."
    )
