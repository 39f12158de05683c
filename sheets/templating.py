"""The template environment that pages, print and Markdown share."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from rules.dice import signed
from rules.memo import remembered
from sheets import paths


def percent(chance: Fraction | float) -> str:
    """Never rounded to a certainty that it is not."""
    share = float(chance)
    if 0 < share < 0.001:
        return "<0.1%"
    if 0.999 < share < 1:
        return ">99.9%"
    return f"{share * 100:.1f}".removesuffix(".0") + "%"


def number(value: int | Fraction | float | None) -> str:
    if value is None:
        return "–"
    text = f"{value:,}" if isinstance(value, int) else f"{float(value):,.1f}"
    return text.replace("-", "−")


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def pair(item: object, value: str, text: str) -> tuple[object, str]:
    """An option of a select, from two of an item's attributes."""
    return getattr(item, value), str(getattr(item, text))


def markdown(text: object) -> str:
    """Text that stays text in Markdown, and on one line of it."""
    escaped = re.sub(
        r"([\\`*_\[\]<>#|~&@$]|:(?=//)|(?<=www)\.)", r"\\\1", " ".join(str(text).split())
    )
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", escaped)


def pure(macro: Callable[..., str]) -> Callable[..., str]:
    """Caches a macro of immutable arguments. A database row is not one: see `as_text`."""
    return lru_cache(2048, typed=True)(macro)


def as_text(macro: Callable[..., str]) -> Callable[..., str]:
    """Passes every argument as text, so that a row stands for its name as it is now."""
    return lambda *args, **named: macro(*map(str, args), **{k: str(v) for k, v in named.items()})


environment = Environment(
    loader=FileSystemLoader(paths.TEMPLATES),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
environment.filters.update(
    percent=percent,
    number=number,
    signed=signed,
    plural=plural,
    label=label,
    pair=pair,
    md=markdown,
)
environment.globals.update(tuple=tuple, pure=pure, as_text=as_text, remembered=remembered)
