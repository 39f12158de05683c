"""What is on the game's lists and the GM's, to buy or to hand out."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.core.belongings import HasBelongings
from rules.core.direction import isolated
from rules.core.lists import Line, read_list
from rules.core.refusal import Refusal
from rules.core.things import Thing

FROM_THE_GM = "From your GM"
MOST_APART = 10
MOST_ALIKE = 4
A_SUM = re.compile(r"\$ ?[\d,]+|[\d,]+ ?(\$|dollars?|credits?|cr)", re.IGNORECASE)


class Ware(NamedTuple):
    heading: str
    thing: Thing

    @property
    def key(self) -> str:
        """It changes with the price, so that nobody pays one that they have not seen."""
        thing = self.thing
        return f"{zlib.crc32(f'{thing.id} {thing.name} {thing.prices}'.encode()):x}"

    @property
    def is_approved(self) -> bool:
        return self.heading == FROM_THE_GM

    def priced(self, each: int | None, by_gm: bool) -> tuple[Thing, int]:
        """The thing as it is bought, and what one costs: the least, unless more is asked."""
        assert self.thing.prices
        least, most = self.thing.prices
        each = least if each is None else each
        if not (by_gm or least <= each <= most):
            span = f"{least:,} to {most:,}" if least < most else f"{least:,}"
            raise Refusal(f"{self.thing.name} costs {span}. Only the GM can change that.", "price")
        return self.thing.valued_at(min(max(least, each), most)), each


@dataclass
class Shop:
    """For holders of these kinds."""

    kinds: Sequence[type[HasBelongings]]
    gm_list: HasBelongings | None = None

    @cached_property
    def wares(self) -> list[Ware]:
        return [*self._gms_own(), *self._listed()]

    def _gms_own(self) -> Iterator[Ware]:
        for thing in self.gm_list.things() if self.gm_list else ():
            if any(kind.accepts(thing) for kind in self.kinds):
                yield Ware(FROM_THE_GM, thing.handed_over().portion(1))

    def _listed(self) -> Iterator[Ware]:
        for kind in self.kinds:
            for heading, things in kind.wares().items():
                yield from (Ware(heading, thing) for thing in things)

    @property
    def for_sale(self) -> list[Ware]:
        return [ware for ware in self.wares if ware.thing.prices]

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(ware.thing.name for ware in self.wares))

    def find(self, key: str) -> Ware:
        for ware in self.for_sale:
            if ware.key == key:
                return ware
        raise Refusal("That is no longer for sale at that price.")

    def listed(self, name: str) -> Ware | None:
        return next((w for w in self.wares if w.thing.name.casefold() == name.casefold()), None)

    def read(self, text: str, held: Iterable[Thing] = ()) -> list[Line]:
        """The name of a ware, or of a thing that is `held` already, is taken whole."""
        return read_list(text, [*self.names, *(thing.name for thing in held)])

    def piles(self, text: str) -> list[Thing]:
        """Everything in a typed list."""
        return [thing for name, amount in self.read(text) for thing in self.pile(name, amount)]

    def loot(self, name: str, worth: int | None = None) -> Thing:
        """A listed thing, at its least price, or else a plain one of that name."""
        if A_SUM.fullmatch(name):
            raise Refusal(f"“{name}” is money, which has a box of its own.", "loot")
        ware = self.listed(name)
        thing = ware.thing if ware else self.kinds[0].plain_thing(name)
        if worth is None and thing.prices:
            worth = thing.prices[0]
        return thing.valued_at(worth) if worth is not None else thing

    def caveat(self, *lists: str) -> str:
        """For whoever types loot, and may expect more of it than a plain thing does."""
        names = dict.fromkeys(name for text in lists for name, _ in self.read(text))
        plain = [name for name in names if not self.listed(name)]
        if not plain:
            return ""
        said = f"Plain gear, with no attack or other effect: {', '.join(map(isolated, plain))}."
        nouns = {_last_word(name) for name in plain}
        alike = [name for name in self.names if _last_word(name) in nouns][:MOST_ALIKE]
        return f"{said} Did you mean {' or '.join(map(isolated, alike))}?" if alike else said

    def pile(self, name: str, amount: float, worth: int | None = None) -> list[Thing]:
        """So much loot: one stack, or one by one if it does not stack."""
        thing = self.loot(name, worth)
        if thing.measure or amount != int(amount):  # `portion` refuses half a sword
            return [thing.portion(amount)]
        if amount > MOST_APART:
            raise Refusal(f"{thing.name} does not stack, so give at most {MOST_APART}.", "loot")
        return [thing] * int(amount)


def _last_word(name: str) -> str:
    return name.casefold().rpartition(" ")[2]
