"""Printing has a template environment of its own, since `convert` runs without Django."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from sheets import paths
from sheets.formatting import FILTERS

environment = Environment(
    loader=FileSystemLoader(paths.TEMPLATES),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
environment.filters.update(FILTERS)
