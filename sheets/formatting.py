"""Figures and text as pages, paper and Markdown all show them."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from fractions import Fraction

from anyascii import anyascii

from rules.core.dice import signed
from rules.core.direction import direction


def percent(chance: Fraction | float) -> str:
    """Never rounded to a certainty that it is not."""
    share = float(chance)
    if 0 < share < 0.001:
        return "<0.1%"
    if 0.999 < share < 1:
        return ">99.9%"
    return f"{share * 100:.1f}".removesuffix(".0") + "%"


def roughly(chance: float) -> str:
    """For what is simulated, and so is good to a point and never certain."""
    points = round(round(chance, 2) * 100)
    return "<1%" if points < 1 else ">99%" if points > 99 else f"{points}%"


def threat(figure: float | None) -> str:
    if figure is None:
        return "Threat unknown"
    return f"Threat {max(0.1, figure):,.1f}" if figure else "Harmless"


def number(value: int | Fraction | float | None) -> str:
    if value is None:
        return "–"
    text = f"{value:,}" if isinstance(value, int) else f"{float(value):,.1f}"
    return text.replace("-", "−")


def exact(value: float) -> str:
    """A figure that someone typed, such as 2.25, with no place added or lost."""
    return f"{value:,}".replace("-", "−")


def plural(count: float, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def markdown(text: object) -> str:
    """Text that stays text in Markdown, and on one line of it."""
    escaped = re.sub(
        r"([\\`*_\[\]<>#|~&@$]|:(?=//)|(?<=www)\.)", r"\\\1", " ".join(str(text).split())
    )
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", escaped)


def counted(name: str, quantity: int) -> str:
    return f"{name} ×{quantity}" if quantity != 1 else name


def searchable(text: str) -> str:
    """As anyone could type it: without case, accents, apostrophes or hyphens."""
    plain = anyascii(unicodedata.normalize("NFKC", text).casefold()).lower()
    return re.sub("['`]", "", plain).replace("-", " ")


def matches(typed: str, keywords: str) -> bool:
    """Whether every word of a search is in text that is `searchable` already."""
    return all(word in keywords for word in searchable(typed).split())


FILTERS: dict[str, Callable[..., str]] = {
    "percent": percent,
    "roughly": roughly,
    "threat": threat,
    "number": number,
    "exact": exact,
    "signed": signed,
    "plural": plural,
    "md": markdown,
    "direction": direction,
}
