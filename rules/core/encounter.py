"""Who is in a fight, and in what order."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, NamedTuple, Self

from pydantic import Field

from rules.core.combat import Attack
from rules.core.conditions import Condition
from rules.core.dice import Dice, Roller
from rules.core.document import Document
from rules.core.fields import Line, Model, Points
from rules.core.refusal import Refusal
from rules.core.steps import Step
from rules.core.stored import Stored

MOST_FIGHTERS = 60

Sheets = Mapping[str, Document]  # by id: those that whoever is asking knows of


class Fighter(Model):
    sheet: Line
    foe: bool = False

    @property
    def place(self) -> str:
        """It changes when the fighter moves to where it would choose other targets."""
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


class PastRound(Model):
    """A round as it ended, for Back."""

    order: tuple[Line, ...]
    earlier: tuple[Line, ...]
    acted: tuple[Line, ...]
    fired: tuple[Line, ...]


class Encounter(Stored):
    """The order is offered and never enforced: tables act out of turn all the time."""

    fighters: Annotated[tuple[Fighter, ...], Field(max_length=MOST_FIGHTERS)] = ()
    round: Points = 1
    turn: Points = 0
    earlier: tuple[Line, ...] = ()  # who has been up this round, in order
    acted: tuple[Line, ...] = ()  # NPCs that have attacked this round, and need no turn
    fired: tuple[Line, ...] = ()  # marks for whatever acts only once a round, and has
    last_round: PastRound | None = None

    # Who is in it

    @property
    def order(self) -> list[str]:
        return [fighter.sheet for fighter in self.fighters]

    def find(self, sheet: str) -> Fighter:
        for fighter in self.fighters:
            if fighter.sheet == sheet:
                return fighter
        raise Refusal("They are no longer in this fight.")

    def _with(self, fighters: Iterable[Fighter]) -> Self:
        """With other fighters, and still the same one's turn."""
        listed = list(fighters)
        order = [fighter.sheet for fighter in listed]
        return self.edit(fighters=listed, turn=order.index(self.up) if self.up in order else 0)

    def join(self, newcomers: Mapping[str, bool], sheets: Sheets) -> Self:
        """Each sheet comes with whether it is a foe. `sheets` are all of those at the table."""
        present = self.order
        new = [{"sheet": key, "foe": foe} for key, foe in newcomers.items() if key not in present]
        if len(present) + len(new) > MOST_FIGHTERS:
            raise Refusal(f"A fight holds at most {MOST_FIGHTERS} combatants.")
        return self.edit(fighters=[*self.fighters, *new])

    def leave(self, sheet: str, fallen: Collection[str]) -> Self:
        """If it was up, the turn passes on first."""
        if self.order == [sheet]:
            return self.ended()
        passed = self.next_turn({*fallen, sheet}) if sheet == self.up else self
        return passed._with(fighter for fighter in passed.fighters if fighter.sheet != sheet)

    def ended(self) -> Self:
        """With only what lasts from one fight to the next."""
        return type(self)()

    def forget(self, sheet: str) -> Self:
        """Without what lasts, of a sheet that has left the table."""
        return self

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

    def renamed(self, ids: Mapping[str, str]) -> Self:
        """For sheets that have new ids. A fighter who has none is left out."""
        marks = (mark.partition(".") for mark in self.fired)
        return self.edit(
            fighters=[fighter.renamed(ids) for fighter in self.fighters if fighter.sheet in ids],
            earlier=[ids[key] for key in self.earlier if key in ids],
            acted=[ids[key] for key in self.acted if key in ids],
            fired=[ids.get(key, key) + dot + rest for key, dot, rest in marks],
            last_round=None,
        )

    # Turns

    @property
    def up(self) -> str:
        return self.fighters[self.turn].sheet if self.turn < len(self.fighters) else ""

    @property
    def has_begun(self) -> bool:
        return self.round > 1 or bool(self.turn or self.acted)

    def still_to_act(self, fallen: Collection[str]) -> list[str]:
        """This round, after whoever is up."""
        later = self.order[self.turn + 1 :]
        return [sheet for sheet in later if sheet not in fallen and sheet not in self.acted]

    def next_turn(self, fallen: Collection[str]) -> Self:
        if waiting := self.still_to_act(fallen):
            return self.edit(turn=self.order.index(waiting[0]), earlier=self._been_up)
        return self.next_round(fallen)

    def next_round(self, fallen: Collection[str]) -> Self:
        past = PastRound(
            order=tuple(self.order), earlier=self._been_up, acted=self.acted, fired=self.fired
        )
        fresh = self.edit(round=self.round + 1, acted=(), fired=(), last_round=past)
        return fresh.ordered(self.fighters, fallen)

    @property
    def _been_up(self) -> tuple[str, ...]:
        return (*self.earlier, self.up)[-MOST_FIGHTERS:]

    def ordered(self, fighters: Iterable[Fighter], fallen: Collection[str]) -> Self:
        listed = list(fighters)
        standing = (turn for turn, fighter in enumerate(listed) if fighter.sheet not in fallen)
        return self.edit(fighters=listed, turn=next(standing, 0), earlier=())

    @property
    def can_go_back(self) -> bool:
        return self.last_round is not None or any(key in self.order for key in self.earlier)

    def back(self) -> Self:
        """To whoever was up before, as far as the start of the last round."""
        if earlier := [sheet for sheet in self.earlier if sheet in self.order]:
            return self.edit(turn=self.order.index(earlier[-1]), earlier=earlier[:-1])
        if (past := self.last_round) is None:
            raise Refusal("The fight cannot go back any further.")
        places = {sheet: place for place, sheet in enumerate(past.order)}
        then = self.edit(
            fighters=sorted(self.fighters, key=lambda each: places.get(each.sheet, len(places))),
            round=max(1, self.round - 1),
            turn=0,
            last_round=None,
            **past.model_dump(exclude={"order"}),
        )
        return then.back() if then.can_go_back else then

    def _next_acts_in(self, sheet: str) -> int:
        return self.round + (sheet in self.order[: self.turn])

    def last_round_of(self, sheet: str, rounds: int) -> int:
        """For a condition that is to last for so many of this sheet's turns."""
        return self._next_acts_in(sheet) + rounds - 1

    def rounds_left(self, sheet: str, condition: Condition) -> int | None:
        """The round in which it ends still counts, as its bearer may have to defend."""
        if condition.until is None:
            return None
        return max(1, condition.until - self._next_acts_in(sheet) + 1)

    # Attacks

    def whereabouts(self, sheet: str, sheets: Sheets) -> str:
        """Where it is, if that keeps it out of the thick of things."""
        return ""

    def in_reach(self, actor: str, target: str) -> bool:
        return actor != target

    def likely_targets(self, actor: str, sheets: Sheets) -> list[str]:
        """The foes that it would go for unbidden. Never one of its own side."""
        side = self.find(actor).foe
        foes = (f.sheet for f in self.fighters if f.foe != side and f.sheet in sheets)
        return [key for key in foes if not sheets[key].state and self.in_reach(actor, key)]

    def usual_target(self, actor: str, sheets: Sheets) -> str:
        """For an NPC. Those of one kind take a target each in turn, and so spread out."""
        targets, side = self.likely_targets(actor, sheets), self.find(actor).foe
        allies = (f.sheet for f in self.fighters if f.foe == side and f.sheet in sheets)
        standing = [key for key in allies if key == actor or not sheets[key].state]
        standing.sort(key=lambda key: kind_of(sheets[key]))
        return targets[standing.index(actor) % len(targets)] if targets else ""

    def shots(self, actor: str, sheets: Sheets) -> list[Shot]:
        """`sheets` are those that the actor's player may read."""
        return [Shot(attack.key, attack, actor) for attack in sheets[actor].attacks()]

    def is_usual(self, shot: Shot, target: Document) -> bool:
        """Whether an NPC would use it on this target unbidden."""
        return True

    def validate_aim(self, actor: str, shot: Shot, target: str) -> None:
        if not self.in_reach(actor, target):
            raise Refusal("Choose another target.")

    def marks(self, actor: str, shot: Shot, sheets: Sheets) -> tuple[str, ...]:
        """What this shot uses up for the round. It is refused if that is gone already."""
        return ()

    def fire(self, marks: Collection[str]) -> Self:
        return self.edit(fired=[*self.unfire(marks).fired, *marks])

    def unfire(self, marks: Collection[str]) -> Self:
        return self.edit(fired=[mark for mark in self.fired if mark not in marks])

    def with_acted(self, sheet: str, has_acted: bool = True) -> Self:
        others = [key for key in self.acted if key != sheet]
        return self.edit(acted=[*others, sheet] if has_acted else others)


def kind_of(sheet: Document) -> str:
    """Zombie 1 and Zombie 2 are of one kind."""
    return re.sub(r"\s+\d+$", "", sheet.title)


def contest(dice: Dice, roller: Roller, low_wins: bool) -> tuple[bool, list[Step]]:
    """Whether the opposition goes first. A tie is rolled again, by whoever rolled it."""
    ours, theirs = roller.roll(dice, "party"), roller.roll(dice, "opposition")
    if ours.total == theirs.total:
        if ours.typed or theirs.typed:
            raise Refusal(f"A tie, at {ours.total} each. Roll again, and type the new dice.")
        return contest(dice, roller, low_wins)
    foes_first = (theirs.total < ours.total) == low_wins
    return foes_first, [
        OrderRoll(foes=False, first=not foes_first, roll=ours),
        OrderRoll(foes=True, first=foes_first, roll=theirs),
    ]
