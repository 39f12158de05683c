"""What a player gained away from the site, and only a GM may add to a sheet."""

import re
import zlib
from collections.abc import Collection, Sequence
from typing import Annotated, Self

from rules.core.fields import Listed, Model, Name, tidy_line
from rules.core.money import Money
from rules.core.refusal import Refusal
from rules.core.stored import Stored
from rules.core.things import AnyThing, Thing

MOST_LINES = 30
# A bare number is no count: see "10 ft pole".
COUNTED = re.compile(
    r"(\d{1,6}) ?[x×] (.+)|(.+?) (?:[x×] ?|\((?=\d+\)))(\d{1,6})\)?", re.IGNORECASE
)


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


class Listing(Model):
    name: Name
    count: int = 1


def read_list(text: str) -> list[Listing]:
    """A thing on each line, as in `Rope`, `Torch ×3`, `Torch (3)` or `3x Torch`."""
    lines = [tidy for line in text.splitlines() if (tidy := str(tidy_line(line)).lstrip("-•* "))]
    if len(lines) > MOST_LINES:
        raise Refusal(f"List at most {MOST_LINES} things at a time.")
    return [_listing(line) for line in lines]


def _listing(line: str) -> Listing:
    found = COUNTED.fullmatch(line)
    if found is None:
        return Listing.build(name=line)
    if not (count := int(found[1] or found[4])):
        raise Refusal(f"“{line}” is none at all. Leave it out.")
    return Listing.build(name=found[2] or found[3], count=count)
