from typing import NamedTuple, Self

from django.http import HttpRequest
from django.templatetags.static import static

from sheets.web.links import absolute


class Unfurl(NamedTuple):
    """What a chat shows in place of a link, by the Open Graph tags."""

    title: str
    line: str
    picture: str
    is_wide: bool

    @classmethod
    def of(cls, request: HttpRequest, title: str, line: str, look: str, portrait: str = "") -> Self:
        picture = portrait or static(f"cards/{look}.png")
        return cls(title, line, absolute(request, picture), is_wide=not portrait)
