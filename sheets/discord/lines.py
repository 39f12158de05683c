"""Text as Discord takes it. Whatever users wrote stays plain text, and no line is too long."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from typing import NamedTuple

MESSAGE_LENGTH = 2000  # Discord's limit, counted here in UTF-16 units to be safe
PIECE_LENGTH = 470  # a line has two pieces, and a character may take two units, or a backslash
# Markdown, mentions, emoji by name, and what would become a link. A line's start is always ours.
MARKUP = re.compile(r"[\\`*_~|<>\[\]#@]|[:/](?=\S)")


class Line(NamedTuple):
    mark: str  # an emoji
    headline: str
    detail: str = ""
    link: str = ""  # an address of ours

    def pieces(self) -> Iterator[str]:
        """One, unless it is long or has a link."""
        headlines, details = _wrapped(self.headline), _wrapped(self.detail)
        texts = [*(f"**{_escaped(each)}**" for each in headlines), *map(_escaped, details)]
        if headlines and details:
            seam = len(headlines) - 1
            texts[seam : seam + 2] = [" ".join(texts[seam : seam + 2])]
        for place, text in enumerate(texts):
            yield f"{'…' if place else self.mark} {text}"
        if self.link:
            yield f"<{self.link}>"


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(" ".join(text.split()), PIECE_LENGTH)


def _escaped(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", text)


def length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def fitting(texts: Iterable[str]) -> list[str]:
    """As many from the start as make one message, each on a line."""
    taken, total = list[str](), -1
    for text in texts:
        if (total := total + 1 + length(text)) > MESSAGE_LENGTH:
            break
        taken.append(text)
    return taken
