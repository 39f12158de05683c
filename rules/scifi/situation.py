from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.situation import Modifier, Situation

MOST_COVER = 4
MOST_DEFENCE = 99


class Cover(Modifier):
    kind = "cover"
    words = "cover −{amount}"

    amount: int


@dataclass(frozen=True)
class ScifiSituation(Situation):
    cover: int = 0
    defence: int = 10  # of a target that has no sheet

    def modifiers(self) -> Iterator[Modifier]:
        yield from super().modifiers()
        if self.cover:
            yield Cover(amount=self.cover)
