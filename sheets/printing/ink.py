"""Pictures, as they are put on paper."""

import base64
from dataclasses import dataclass

from markupsafe import Markup

from sheets.art.paths import path
from sheets.looks import palette
from sheets.printing import portraits
from sheets.printing.printable import Printable

ART = Markup(
    '<svg class="art" viewBox="0 0 512 512" aria-hidden="true"><path fill="{}" d="{}"/></svg>'
)


def data_url(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


@dataclass(frozen=True)
class Ink:
    """`ScreenInk` has the same methods, so screen and paper draw a sheet from one template."""

    look: str

    def colour(self, tone: str) -> str:
        return palette(self.look)[tone]

    def art(self, name: str, tone: str = "trim") -> Markup:
        return ART.format(self.colour(tone), path(name))

    def portrait(self, printable: Printable) -> str:
        """Its address, if the sheet has one."""
        if not printable.portrait:
            return ""
        jpeg = portraits.cropped(printable.portrait, printable.document.crop)
        return data_url(jpeg, "image/jpeg")
