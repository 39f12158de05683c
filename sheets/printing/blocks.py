"""Stat blocks: the GM's overview of the party, and the NPCs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, TypeVar

from rules.core.encounter import kind_of
from sheets.outline import Figure, Track
from sheets.printing import brief
from sheets.printing.brief import Excerpt
from sheets.printing.printable import Printable

LONG_BLOCK = 1600  # characters; such a block takes the page's width, and may run over its end
TRACK = 60  # the characters that a track counts as
BLOCKS_A_PART, LENGTH_A_PART = 20, 14_000  # about two pages


class HasLength(Protocol):
    @property
    def length(self) -> int: ...


B = TypeVar("B", bound=HasLength)


@dataclass(frozen=True)
class StatBlock:
    """Sheets that differ in name alone, with a track for each."""

    group: list[Printable]
    remarks: Sequence[str] = ()
    about: str = ""  # in place of the sheet's own byline
    is_of_party: bool = False

    @property
    def sheet(self) -> Printable:
        return self.group[0]

    @property
    def title(self) -> str:
        first, *others = (each.document for each in self.group)
        if not others:
            return first.title
        if all(kind_of(each) == kind_of(first) for each in others):
            return f"{kind_of(first)} × {len(self.group)}"
        rest = others[0].title if len(others) == 1 else f"{len(others)} more"
        return f"{first.title} and {rest}"

    @property
    def behaviour(self) -> str:
        """Of an NPC. A character's story is on its own sheet."""
        return "" if self.is_of_party else brief.behaviour(self.sheet)

    @property
    def strips(self) -> list[list[Figure]]:
        return brief.strips(self.sheet)

    @cached_property
    def excerpts(self) -> list[Excerpt]:
        return brief.excerpts(self.sheet)

    @property
    def tracks(self) -> list[tuple[str, Track]]:
        """Each with what to call it."""
        first, *others = self.sheet.outline.tracks
        if len(self.group) == 1:
            return [(track.label, track) for track in (first, *others)]
        return [
            (label, track)
            for each in self.group
            for label, track in ((each.document.title, first), *((t.label, t) for t in others))
        ]

    @cached_property
    def length(self) -> int:
        phrases = (phrase for excerpt in self.excerpts for phrase in excerpt.phrases)
        words = sum(len(phrase.name) + len(phrase.rest) for phrase in phrases)
        return words + TRACK * len(self.tracks)

    @property
    def is_long(self) -> bool:
        return self.length > LONG_BLOCK


def party(sheets: Sequence[Printable]) -> list[StatBlock]:
    return [StatBlock([each], each.remarks, is_of_party=True) for each in sheets]


def npcs(sheets: Sequence[Printable]) -> list[StatBlock]:
    groups: dict[tuple[str, bytes], list[Printable]] = {}
    for each in sheets:
        build = each.document.edit(name="").fresh.model_dump_json()
        groups.setdefault((build, each.portrait), []).append(each)
    return [StatBlock(group) for group in groups.values()]


def batches(blocks: Sequence[B]) -> Iterator[list[B]]:
    """Each short enough that nobody else's sheet waits long for it."""
    batch: list[B] = []
    for block in blocks:
        length = sum(each.length for each in (*batch, block))
        if batch and (len(batch) == BLOCKS_A_PART or length > LENGTH_A_PART):
            yield batch
            batch = []
        batch.append(block)
    if batch:
        yield batch


def rows(blocks: Sequence[StatBlock]) -> Iterator[list[StatBlock]]:
    """Two abreast, and then the long ones, each alone."""
    short = [block for block in blocks if not block.is_long]
    yield from (short[start : start + 2] for start in range(0, len(short), 2))
    yield from ([block] for block in blocks if block.is_long)
