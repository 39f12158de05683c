from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from sheets.forms.action import Action
from sheets.forms.adventures import EndAdventure
from sheets.forms.entries import EntryForm
from sheets.forms.fights import Strike


class Step(NamedTuple):
    """A page of the builder. Its template is `games/<game>/<kind>/<slug>.html`."""

    slug: str
    title: str
    section: str  # of the rules page
    lists: tuple[type[EntryForm], ...] = ()
    shelved: bool = False  # whether the GM's list has this step


@dataclass(frozen=True)
class Builder:
    steps: tuple[Step, ...]
    forms: tuple[type[Action[Any]], ...]  # besides those of the steps' lists
    play: tuple[type[Action[Any]], ...] = ()


@dataclass(frozen=True)
class Kit:
    builders: Mapping[str, Builder]  # by kind of sheet
    strike: type[Strike]
    end_adventure: type[EndAdventure]
