"""The printed sheet's twin on screen, where a tap on any part edits that part."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from sheets.outline import Section
from sheets.printing.sheet import PlayedSheet
from sheets.web.pictures import ScreenInk


@dataclass(frozen=True)
class ScreenSheet(PlayedSheet):
    ink: ScreenInk = field(default_factory=ScreenInk)
    editors: Mapping[str, str] = field(default_factory=dict)  # by part, the address of its step

    @property
    def remarks(self) -> list[str]:
        """Whoever can edit it has them beside it, as links."""
        return [] if self.editors else super().remarks

    @property
    def has_story(self) -> bool:
        return super().has_story or "identity" in self.editors

    def spare(self, section: Section) -> int:
        """A line to tap, where there is nothing else."""
        return int(bool(section.spare) and not section.all_rows and section.field in self.editors)

    def link(self, part: str) -> str:
        if part not in self._lists:
            return self.editors.get(part, "")
        step = self.editors.get(self._lists[part])
        return f"{step}?edit={part}" if step else ""

    @cached_property
    def _lists(self) -> dict[str, str]:
        return {key: name for key, (name, _) in self.printable.document.entries.items()}
