"""Pictures, as they are put on a screen."""

from dataclasses import dataclass
from functools import cache

from django.urls import reverse
from markupsafe import Markup

from sheets.models import Sheet

ART = Markup('<svg class="art {}" aria-hidden="true"><use href="{}#art" /></svg>')


@cache
def art(name: str, tone: str = "") -> Markup:
    return ART.format(tone and f"in-{tone}", reverse("art", args=[name]))


def portrait_url(sheet: Sheet, key: str) -> str:
    return f"{reverse('portrait', args=[key])}?{portrait_tag(sheet)}" if sheet.picture else ""


def portrait_tag(sheet: Sheet) -> str:
    """For its address. It changes with the picture and its crop, so that a browser can keep it."""
    return "-".join([sheet.picture, *(str(value) for _, value in sheet.document.crop)])


@dataclass(frozen=True)
class ScreenInk:
    """Has the methods of paper's `Ink`, so that both draw a sheet from one template."""

    portrait_url: str = ""

    def colour(self, tone: str) -> str:
        return f"var(--{tone})"

    def art(self, name: str, tone: str = "trim") -> Markup:
        return art(name, tone)

    def portrait(self, printable: object) -> str:
        return self.portrait_url
