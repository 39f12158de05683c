"""Printing has a template environment of its own, since `convert` runs without Django."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape
from jinja2.filters import do_truncate

from sheets import paths
from sheets.formatting import FILTERS


def boxes(count: int) -> str:
    """In fives, which are easy to count."""
    return " ".join("□" * min(5, count - done) for done in range(0, count, 5))


def shorten(text: str, length: int) -> str:
    return do_truncate(environment, text, length)


environment = Environment(
    loader=FileSystemLoader(paths.TEMPLATES),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
environment.filters.update(FILTERS, boxes=boxes)
