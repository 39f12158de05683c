"""Who is in a fight, in what order, and at which station."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Self

from pydantic import Field

from rules.checks import Step
from rules.dice import Dice, Roller
from rules.fields import Line, Model, Points
from rules.refusal import Refusal

MOST_FIGHTERS = 60
PILOT = "pilot"


class Fighter(Model):
    sheet: Line
    foe: bool = False
    aboard: Line = ""  # the sheet of the vessel whose station this fighter holds
    station: Line = ""  # PILOT, or the key of one of its weapons


class Encounter(Model):
    """The order is offered and never enforced: tables act out of turn all the time."""

    fighters: Annotated[tuple[Fighter, ...], Field(max_length=MOST_FIGHTERS)] = ()
    round: Points = 1
    turn: Points = 0
    fired: tuple[Line, ...] = ()  # gunners and mounted weapons, this round

    @property
    def up(self) -> str:
        return self.fighters[self.turn].sheet if self.turn < len(self.fighters) else ""

    def find(self, sheet: str) -> Fighter:
        for fighter in self.fighters:
            if fighter.sheet == sheet:
                return fighter
        raise Refusal("They are no longer in this fight.")

    def _with(self, fighters: Iterable[Fighter]) -> Self:
        """With other fighters, and still the same one's turn."""
        listed = list(fighters)
        order = [fighter.sheet for fighter in listed]
        turn = order.index(self.up) if self.up in order else self.turn
        return self.edit(fighters=listed, turn=turn if turn < len(order) else 0)

    def join(self, newcomers: Iterable[Fighter]) -> Self:
        present = {fighter.sheet for fighter in self.fighters}
        fighters = [*self.fighters, *(new for new in newcomers if new.sheet not in present)]
        if len(fighters) > MOST_FIGHTERS:
            raise Refusal(f"A fight holds at most {MOST_FIGHTERS} combatants.")
        return self._with(fighters)

    def leave(self, sheet: str) -> Self:
        staying = (fighter for fighter in self.fighters if fighter.sheet != sheet)
        return self._with(
            f.edit(aboard="", station="") if f.aboard == sheet else f for f in staying
        )

    def update(self, fighter: Fighter) -> Self:
        return self._with(fighter if f.sheet == fighter.sheet else f for f in self.fighters)

    def move(self, sheet: str, by: int) -> Self:
        fighters = list(self.fighters)
        place = fighters.index(self.find(sheet))
        fighters.insert(max(0, place + by), fighters.pop(place))
        return self.edit(fighters=fighters) if self.turn == 0 else self._with(fighters)

    def next_turn(self, fallen: Collection[str]) -> Self:
        for turn in range(self.turn + 1, len(self.fighters)):
            if self.fighters[turn].sheet not in fallen:
                return self.edit(turn=turn)
        return self.next_round(fallen)

    def next_round(self, fallen: Collection[str]) -> Self:
        return self.edit(round=self.round + 1, fired=()).ordered(self.fighters, fallen)

    def ordered(self, fighters: Iterable[Fighter], fallen: Collection[str]) -> Self:
        listed = list(fighters)
        standing = (turn for turn, fighter in enumerate(listed) if fighter.sheet not in fallen)
        return self.edit(fighters=listed, turn=next(standing, 0))

    def take_station(self, sheet: str, vessel: str, station: str) -> Self:
        if vessel and self.holder(vessel, station) not in ("", sheet):
            raise Refusal("Someone else holds that station.")
        return self.update(self.find(sheet).edit(aboard=vessel, station=station))

    def holder(self, vessel: str, station: str) -> str:
        holders = (f.sheet for f in self.fighters if (f.aboard, f.station) == (vessel, station))
        return next(holders, "")

    def fire(self, vessel: str, weapon: str, gunners: Iterable[str]) -> Self:
        """Each weapon fires once a round, by one of these people who has not fired yet."""
        if f"{vessel}.{weapon}" in self.fired:
            raise Refusal("That weapon has already fired this round.")
        gunner = next((each for each in gunners if each not in self.fired), None)
        if gunner is None:
            raise Refusal("One weapon a person a round, and no gunner is free.")
        return self.edit(fired=(*self.fired, f"{vessel}.{weapon}", gunner))

    def renamed(self, ids: Mapping[str, str]) -> Self:
        """For sheets that have new ids. A fighter who has none is left out."""
        known = (fighter for fighter in self.fighters if fighter.sheet in ids)
        fighters = [f.edit(sheet=ids[f.sheet], aboard=ids.get(f.aboard, "")) for f in known]
        marks = (mark.partition(".") for mark in self.fired)
        return self.edit(fighters=fighters, fired=[ids.get(a, a) + dot + b for a, dot, b in marks])

    def unfire(self, marks: Collection[str]) -> Self:
        return self.edit(fired=[mark for mark in self.fired if mark not in marks])


def contest(dice: Dice, roller: Roller, low_wins: bool) -> tuple[bool, list[Step]]:
    """Whether the opposition goes first. Ties are rolled again."""
    ours, theirs = roller.roll(dice, "party"), roller.roll(dice, "opposition")
    if ours.total == theirs.total:
        return contest(dice, roller, low_wins)
    foes_first = (theirs.total < ours.total) == low_wins
    return foes_first, [
        Step("The party", "" if foes_first else "Goes first", roll=ours),
        Step("The opposition", "Goes first" if foes_first else "", roll=theirs),
    ]
