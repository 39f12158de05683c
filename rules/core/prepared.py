"""A fight that has not begun: who would be in it, and how many foes would suit the party."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count
from typing import NamedTuple, Self

from rules.core.document import Document
from rules.core.encounter import MOST_FIGHTERS, Encounter, Sheets
from rules.core.fields import NAME_LENGTH
from rules.core.forecast import MARGIN, ROUGH, Forecast, forecast
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.search import nearest
from rules.core.tactics import Scene

MOST_FOES = 40  # in one encounter, which leaves room in a fight for the party
AIMS = (0.95, 0.5, 0.15)  # the party's chance to win a fight that is easy, even or deadly


class Band(NamedTuple):
    """So many foes of one kind."""

    document: Document
    size: int


class Suggestion(NamedTuple):
    size: int
    forecast: Forecast


def names(name: str, size: int, taken: Collection[str]) -> list[str]:
    """For new NPCs. They are numbered, unless there is one and nobody has its name."""
    name = name[: NAME_LENGTH - 5]
    if size == 1 and name not in taken:
        return [name]
    free = (each for n in count(1) if (each := f"{name} {n}".strip()) not in taken)
    return [next(free) for _ in range(size)]


def turning_out(party: Sheets, foes: Sequence[Document]) -> list[str]:
    """Those of the party who fight. Its vessels do so only against vessels."""
    afloat = any(foe.is_vessel for foe in foes)
    return [key for key, each in party.items() if not each.gone and (afloat or not each.is_vessel)]


@dataclass(frozen=True)
class Plan:
    encounter: Encounter  # with nobody in it, but with the crews' usual posts
    party: Sheets
    bands: tuple[Band, ...]
    crew: Sheets = field(default_factory=dict)  # NPCs who have posts on the party's vessels

    def with_band(self, place: int, band: Band) -> Self:
        return replace(self, bands=(*self.bands[:place], band, *self.bands[place + 1 :]))

    @property
    def scene(self) -> Scene:
        """With everyone at full health."""
        foes = {
            f"foe {place} {number}": band.document
            for place, band in enumerate(self.bands)
            for number in range(band.size)
        }
        if not foes:
            raise Refusal("Add some foes, and their forecast appears here.")
        if not (party := turning_out(self.party, [*foes.values()])):
            raise Refusal("A forecast needs a party. Invite players, or add ready-made characters.")
        party.sort(key=lambda key: self.party[key].title)  # however they came to the table
        sheets = {key: self.party[key].fresh for key in party} | foes
        everyone = {**sheets, **self.crew}
        return Scene(self.encounter.join(sheets, everyone, {*foes, *self.crew}), everyone)


def forecast_plan(game: Game, plan: Plan, margin: float = MARGIN) -> Forecast:
    return forecast(game, plan.scene, margin)


def suggest(game: Game, plan: Plan, place: int) -> list[Suggestion]:
    """The sizes of one band that come nearest to each aim, with the others as they are."""
    band = plan.bands[place]
    others = sum(each.size for each in plan.bands) - band.size
    sizes = range(1, min(MOST_FOES, MOST_FIGHTERS - len(plan.party) - len(plan.crew)) - others + 1)

    @cache
    def tried(size: int, margin: float) -> Forecast:
        return forecast_plan(game, plan.with_band(place, band._replace(size=size)), margin)

    def size_for(aim: float) -> int:
        def excess(size: int) -> float:
            return aim - tried(size, ROUGH).wins

        reach = 1  # it grows from the start, as the fights far beyond take longest
        while reach < len(sizes) and excess(sizes[reach - 1]) < 0:
            reach *= 2
        return nearest(sizes, excess, reach // 2, min(reach, len(sizes)))

    if not sizes:
        raise Refusal("The fight has no room for any of them.")
    return [Suggestion(size, tried(size, MARGIN)) for size in dict.fromkeys(map(size_for, AIMS))]
