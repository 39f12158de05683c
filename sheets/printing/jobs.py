"""What passes between the site and the process that renders PDFs."""

from typing import NamedTuple

from rules.core.refusal import Refusal


class Job(NamedTuple):
    html: str
    attachments: dict[str, str]
    forms: bool


class Pdf(NamedTuple):
    content: bytes
    missing: str  # characters that no font on this machine has

    @property
    def warning(self) -> str:
        listed = " ".join(f"{char} (U+{ord(char):04X})" for char in self.missing[:12])
        return (
            f"No font on this computer has these characters, so they print as boxes: {listed}. "
            "Install the Noto fonts (on Debian or Ubuntu: fonts-noto-core, fonts-noto-cjk and "
            "fonts-noto-color-emoji), then start Rollwright again."
        )


class NoPango(Refusal):
    def __init__(self, *_: object) -> None:
        super().__init__(
            "PDFs need the Pango library, which is not installed on the computer that runs "
            "Rollwright. On Debian or Ubuntu: sudo apt install libpango-1.0-0 libpangoft2-1.0-0 "
            "libharfbuzz-subset0. On Fedora: sudo dnf install pango. On macOS: brew install pango. "
            "On Windows, in MSYS2: pacman -S mingw-w64-x86_64-pango. Then start Rollwright again."
        )
