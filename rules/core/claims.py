"""What a player gained away from the site, and only a GM may add to a sheet."""

import zlib
from collections.abc import Collection, Sequence
from typing import Annotated, Self

from rules.core.fields import Listed
from rules.core.money import Money
from rules.core.stored import Stored
from rules.core.things import AnyThing, Thing


class Claim(Stored):
    money: Money = 0
    things: Annotated[tuple[AnyThing, ...], Listed] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.money or self.things)

    @property
    def worth(self) -> int:
        """Of its things, which a name alone would not tell a GM."""
        return sum(round(thing.worth * thing.amount) for thing in self.things)

    @property
    def fingerprint(self) -> str:
        """So that a GM grants only what was on show."""
        return f"{zlib.crc32(self.model_dump_json().encode()):x}"

    def amended(
        self, money: int | None, things: Sequence[Thing], recounted: Collection[str]
    ) -> Self:
        """What is counted or listed again replaces what was claimed of it before."""
        names = {thing.name.casefold() for thing in things}
        kept = (t for t in self.things if t.id not in recounted and t.name.casefold() not in names)
        return self.edit(money=self.money if money is None else money, things=[*kept, *things])
