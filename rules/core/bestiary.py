"""A game's stock of creatures, people and vessels. Each game keeps its own in a TOML file."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from rules.core.document import Document
from rules.core.fields import Json

Sort = Literal["monster", "animal", "person", "machine", "vessel"]


@dataclass(frozen=True)
class Figures:
    """Built when first asked for, so that starting up does not wait for a hundred sheets."""

    kind: type[Document]
    figures: Json  # as a sheet's file has them

    @cached_property
    def document(self) -> Document:
        return self.kind.build(**self.figures)


@dataclass(frozen=True)
class Beast(Figures):
    sort: Sort
    looks: tuple[str, ...]  # that it suits, its own first


@dataclass(frozen=True)
class Yardstick(Figures):
    """What the threat of its kind of sheet is counted in."""

    noun: str
    about: str


def read(path: Path, kinds: Mapping[type[Document], Json]) -> dict[str, Beast]:
    """Each kind comes with what the file leaves out of it. Most entries are of the first."""
    named = {kind.model_fields["kind"].default: kind for kind in kinds}
    found = {}
    for key, entry in tomllib.loads(path.read_text("utf-8")).items():
        sort, looks = entry.pop("sort"), tuple(entry.pop("looks"))
        kind = named[entry.setdefault("kind", next(iter(named)))]
        found[key] = Beast(kind, kinds[kind] | entry, sort, looks)
    return dict(sorted(found.items()))
