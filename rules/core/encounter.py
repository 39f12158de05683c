"""Who is in a fight, and in what order."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, NamedTuple, Self

from pydantic import Field

from rules.core.combat import Attack
from rules.core.dice import Dice, Roller
from rules.core.document import Document
from rules.core.fields import Line, Model, Points
from rules.core.refusal import Refusal
from rules.core.steps import Step
from rules.core.stored import Stored

MOST_FIGHTERS = 60


class Fighter(Model):
    sheet: Line
    foe: bool = False

    def whereabouts(self, titles: Mapping[str, str]) -> str:
        """Where it is, if that keeps it out of the thick of things."""
        return ""

    def renamed(self, ids: Mapping[str, str]) -> Self:
        return self.edit(sheet=ids[self.sheet])


class Shot(NamedTuple):
    """An attack that a fighter could make, and the sheet whose weapon it is."""

    key: str
    attack: Attack
    source: str


class OrderRoll(Step):
    kind = "order_roll"

    foes: bool
    first: bool

    def __str__(self) -> str:
        return "The opposition" if self.foes else "The party"

    @property
    def verdict(self) -> str:
        return "Goes first" if self.first else ""


class Encounter(Stored):
    """The order is offered and never enforced: tables act out of turn all the time."""

    fighters: Annotated[tuple[Fighter, ...], Field(max_length=MOST_FIGHTERS)] = ()
    round: Points = 1
    turn: Points = 0
    fired: tuple[Line, ...] = ()  # marks for whatever acts only once a round, and has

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

    def join(self, newcomers: Mapping[str, bool]) -> Self:
        """Each sheet comes with whether it is a foe."""
        present = {fighter.sheet for fighter in self.fighters}
        new = [{"sheet": key, "foe": foe} for key, foe in newcomers.items() if key not in present]
        if len(present) + len(new) > MOST_FIGHTERS:
            raise Refusal(f"A fight holds at most {MOST_FIGHTERS} combatants.")
        return self.edit(fighters=[*self.fighters, *new])

    def leave(self, sheet: str) -> Self:
        return self._with(fighter for fighter in self.fighters if fighter.sheet != sheet)

    def change_sides(self, sheet: str) -> Self:
        fighter = self.find(sheet)
        return self.update(fighter.edit(foe=not fighter.foe))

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

    def shots(self, actor: str, sheets: Mapping[str, Document]) -> list[Shot]:
        """`sheets` are those that the actor's player may read."""
        return [Shot(attack.key, attack, actor) for attack in sheets[actor].attacks()]

    def marks(self, actor: str, shot: Shot, sheets: Mapping[str, Document]) -> tuple[str, ...]:
        """What this shot uses up for the round. It is refused if that is gone already."""
        return ()

    def renamed(self, ids: Mapping[str, str]) -> Self:
        """For sheets that have new ids. A fighter who has none is left out."""
        fighters = [fighter.renamed(ids) for fighter in self.fighters if fighter.sheet in ids]
        marks = (mark.partition(".") for mark in self.fired)
        return self.edit(fighters=fighters, fired=[ids.get(a, a) + dot + b for a, dot, b in marks])

    def fire(self, marks: Collection[str]) -> Self:
        return self.edit(fired=[*self.unfire(marks).fired, *marks])

    def unfire(self, marks: Collection[str]) -> Self:
        return self.edit(fired=[mark for mark in self.fired if mark not in marks])


def contest(dice: Dice, roller: Roller, low_wins: bool) -> tuple[bool, list[Step]]:
    """Whether the opposition goes first. Ties are rolled again."""
    ours, theirs = roller.roll(dice, "party"), roller.roll(dice, "opposition")
    if ours.total == theirs.total:
        return contest(dice, roller, low_wins)
    foes_first = (theirs.total < ours.total) == low_wins
    return foes_first, [
        OrderRoll(foes=False, first=not foes_first, roll=ours),
        OrderRoll(foes=True, first=foes_first, roll=theirs),
    ]
