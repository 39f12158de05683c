from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rules.core.situation import Modifier, Situation

NO_SKILL = "none"


class WithSkill(Modifier):
    kind = "with_skill"
    words = "with a skill"


@dataclass(frozen=True)
class BasicSituation(Situation):
    skill: str = ""  # the id of one that helps, or NO_SKILL
    block: Literal["", "skilled", "unskilled"] = ""

    def modifiers(self) -> Iterator[Modifier]:
        yield from super().modifiers()
        if self.skill not in ("", NO_SKILL):
            yield WithSkill()
