"""What passes between the site and the process that renders PDFs."""

import hashlib
from typing import NamedTuple

from rules.core.refusal import Refusal

STYLESHEETS = ("looks.css", "sheet.css", "print.css", "print-table.css")
STILL = 1.5  # seconds that a sheet must go unchanged before its PDF is made ahead


class Job(NamedTuple):
    html: str
    attachments: dict[str, str]
    forms: bool

    @property
    def key(self) -> str:
        """A digest of all that goes into the PDF, so that a kept one can never be stale."""
        return hashlib.sha256(repr(self).encode()).hexdigest()


class PictureJob(NamedTuple):
    """One page of a PDF, to be drawn as a WebP."""

    pdf: bytes
    page: int
    width: int  # pixels


class Pdf(NamedTuple):
    content: bytes
    missing: str  # characters that no font on this machine has
    pages: int = 1


def missing_warning(missing: str) -> str:
    listed = " ".join(f"{char} (U+{ord(char):04X})" for char in missing[:12])
    return (
        f"No font on this computer has these characters, so they print as boxes: {listed}. "
        "Install the Noto fonts (on Debian or Ubuntu: fonts-noto-core and fonts-noto-cjk), "
        "then start Rollwright again."
    )


GIVE_WAY = "give way"  # sent after a job, to have it dropped for a more urgent one


class GaveWay(Exception):
    """The answer to a job that was dropped."""


class NoPango(Refusal):
    def __init__(self, *_: object) -> None:
        super().__init__(
            "PDFs need the Pango library, which is not installed on the computer that runs "
            "Rollwright. On Debian or Ubuntu: sudo apt install libpango-1.0-0 libpangoft2-1.0-0 "
            "libharfbuzz-subset0. On Fedora: sudo dnf install pango. On macOS: brew install pango. "
            "On Windows, or anywhere, install Rollwright with conda, which brings Pango along: "
            "conda env create -f environment.yml. Then start Rollwright again."
        )
