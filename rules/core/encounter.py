"""Who is in a fight, and in what order."""

import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import Annotated, ClassVar, NamedTuple, Self

from pydantic import Field

from rules.core.combat import Attack
from rules.core.conditions import Condition
from rules.core.dice import Dice, Roller
from rules.core.document import Document
from rules.core.fields import Json, Line, Model, Points
from rules.core.refusal import Refusal
from rules.core.steps import Step
from rules.core.stored import Stored

MOST_FIGHTERS = 60

Sheets = Mapping[str, Document]  # by id: those that whoever is asking knows of


class Fighter(Model):
    sheet: Line
    foe: bool = False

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
        return "Goes first" if self.first else "Goes second"


class KeptRound(Model):
    """A round as it was left, so that Back and Next undo each other."""

    order: tuple[Line, ...]
    state: Json  # the encounter's `round_fields`


class Encounter(Stored):
    """The order is offered and never enforced: tables act out of turn all the time."""

    round_fields: ClassVar[tuple[str, ...]] = ("earlier", "acted", "fired")  # new each round

    fighters: Annotated[tuple[Fighter, ...], Field(max_length=MOST_FIGHTERS)] = ()
    number: Points = 0  # how many fights the table has had before it
    round: Points = 1
    turn: Points = 0
    earlier: tuple[Line, ...] = ()  # who has been up this round, in order
    acted: tuple[Line, ...] = ()  # NPCs that have attacked this round, and need no turn
    fired: tuple[Line, ...] = ()  # marks for whatever acts only once a round, and has
    last_round: KeptRound | None = None
    later_round: KeptRound | None = None  # that Back has left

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

    def join(self, newcomers: Iterable[str], sheets: Sheets, npcs: Collection[str]) -> Self:
        """NPCs start as foes. `sheets` and `npcs` are all of those at the table."""
        present = self.order
        new = [{"sheet": key, "foe": key in npcs} for key in newcomers if key not in present]
        if len(present) + len(new) > MOST_FIGHTERS:
            raise Refusal(f"A fight holds at most {MOST_FIGHTERS} combatants.")
        return self.edit(fighters=[*self.fighters, *new])

    def leave(self, sheet: str, idle: Collection[str]) -> Self:
        """If it was up, the turn passes on first."""
        if self.order == [sheet]:
            return self.ended()
        passed = self.next_turn({*idle, sheet}) if sheet == self.up else self
        return passed._with(fighter for fighter in passed.fighters if fighter.sheet != sheet)

    def ended(self) -> Self:
        """With only what lasts from one fight to the next."""
        return type(self)(number=self.number + 1)

    def forget(self, sheet: str) -> Self:
        """Drop what is kept between fights about a sheet that has left the table."""
        return self

    def change_sides(self, sheets: Iterable[str]) -> Self:
        turned = [self.find(sheet) for sheet in sheets]
        return self._with(f.edit(foe=not f.foe) if f in turned else f for f in self.fighters)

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
            later_round=None,
        )

    # Turns

    @property
    def up(self) -> str:
        return self.fighters[self.turn].sheet if self.turn < len(self.fighters) else ""

    @property
    def has_begun(self) -> bool:
        return self.round > 1 or bool(self.turn or self.acted)

    def idle(self, sheets: Sheets, npcs: Collection[str]) -> set[str]:
        """Those whom the turn passes by."""
        return {key for key in self.order if key in sheets and sheets[key].state}

    def is_won(self, sheets: Sheets) -> bool:
        """Whether there are foes, and all have fallen."""
        foes = [sheets[each.sheet] for each in self.fighters if each.foe and each.sheet in sheets]
        return bool(foes) and all(each.state for each in foes)

    def still_to_act(self, idle: Collection[str]) -> list[str]:
        """This round, after whoever is up."""
        later = self.order[self.turn + 1 :]
        return [sheet for sheet in later if sheet not in idle and sheet not in self.acted]

    def next_turn(self, idle: Collection[str]) -> Self:
        if waiting := self.still_to_act(idle):
            return self._on_to(waiting[0])
        return self.next_round(idle)

    def _on_to(self, sheet: str) -> Self:
        return self.edit(turn=self.order.index(sheet), earlier=self._been_up)

    def past(self, unseen: Collection[str], idle: Collection[str]) -> Self:
        """With the turn moved past `unseen` fighters, as nobody being up would give them away."""
        if self.up not in unseen:
            return self
        passed = {*idle, *unseen}
        then = self if self.still_to_act(passed) else self.next_round(idle)
        waiting = then.still_to_act(passed) if then.up in unseen else []
        return then._on_to(waiting[0]) if waiting else then

    def next_round(self, idle: Collection[str]) -> Self:
        past = self.edit(earlier=self._been_up)._kept()
        fresh = self._resume(self.later_round or KeptRound(order=tuple(self.order), state={}))
        fresh = fresh.edit(round=self.round + 1, last_round=past, later_round=None)
        return fresh.ordered(fresh.fighters, idle)

    def _kept(self) -> KeptRound:
        state = self.model_dump(mode="json", include=set(self.round_fields), exclude_defaults=True)
        return KeptRound(order=tuple(self.order), state=state)

    def _resume(self, kept: KeptRound) -> Self:
        """Go back to the order and state of a kept round. Whoever has joined since comes last."""
        places, fields = {key: n for n, key in enumerate(kept.order)}, type(self).model_fields
        return self.edit(
            fighters=sorted(self.fighters, key=lambda each: places.get(each.sheet, len(places))),
            turn=0,
            **{name: kept.state.get(name, fields[name].default) for name in self.round_fields},
        )

    @property
    def _been_up(self) -> tuple[str, ...]:
        return (*self.earlier, self.up)[-MOST_FIGHTERS:]

    def ordered(self, fighters: Iterable[Fighter], idle: Collection[str]) -> Self:
        listed = list(fighters)
        standing = (turn for turn, fighter in enumerate(listed) if fighter.sheet not in idle)
        return self.edit(fighters=listed, turn=next(standing, 0), earlier=())

    @property
    def can_go_back(self) -> bool:
        return self.last_round is not None or any(key in self.order for key in self.earlier)

    def back(self) -> Self:
        """To whoever was up before, as far as the start of the last round."""
        if earlier := [sheet for sheet in self.earlier if sheet in self.order]:
            return self.edit(turn=self.order.index(earlier[-1]), earlier=earlier[:-1])
        if self.last_round is None:
            raise Refusal("The fight cannot go back any further.")
        then = self._resume(self.last_round)
        then = then.edit(round=max(1, self.round - 1), last_round=None, later_round=self._kept())
        return then.back() if then.can_go_back else then

    # Conditions

    def _next_acts_in(self, sheet: str) -> int:
        return self.round + (sheet in self.order[: self.turn] or sheet in self.acted)

    def timed(self, condition: Condition, sheet: str, rounds: int) -> Condition:
        """To last for so many of this sheet's turns."""
        return condition.edit(until=self._next_acts_in(sheet) + rounds - 1, fight=self.number)

    def holds(self, condition: Condition) -> bool:
        if condition.until is None:
            return True
        return condition.fight == self.number and self.round <= condition.until

    def rounds_left(self, sheet: str, condition: Condition) -> int | None:
        """The round in which it ends still counts, as its bearer may have to defend."""
        if condition.until is None:
            return None
        return max(1, condition.until - self._next_acts_in(sheet) + 1)

    # Attacks

    def whereabouts(self, sheet: str, sheets: Sheets) -> str:
        """Where it is, if that keeps it out of the thick of things."""
        return ""

    def vessel_of(self, sheet: str) -> str:
        """The fighter that it is aboard, if any."""
        return ""

    def outlook(self, actor: str) -> str:
        """A value that changes whenever the actor should choose a target afresh."""
        return ""

    def in_reach(self, actor: str, target: str) -> bool:
        return actor != target

    def likely_targets(self, actor: str, sheets: Sheets) -> list[str]:
        """The foes that it would go for unbidden. Never one of its own side."""
        side = self.find(actor).foe
        foes = (f.sheet for f in self.fighters if f.foe != side and f.sheet in sheets)
        standing = (key for key in foes if sheets[key].hit_points and not sheets[key].state)
        return [key for key in standing if self.in_reach(actor, key)]

    def usual_target(self, actor: str, sheets: Sheets) -> str:
        """For an NPC. Those of one kind take a target each in turn, and so spread out."""
        targets = self.likely_targets(actor, sheets)
        return targets[len(self.choosing_before(actor, sheets)) % len(targets)] if targets else ""

    def choosing_before(self, actor: str, sheets: Sheets) -> list[str]:
        """Its standing allies that take a target before it does."""
        side = self.find(actor).foe
        allies = (f.sheet for f in self.fighters if f.foe == side and f.sheet in sheets)
        standing = [key for key in allies if key == actor or not sheets[key].state]
        standing.sort(key=lambda key: kind_of(sheets[key]))
        return standing[: standing.index(actor)]

    def shots(self, actor: str, sheets: Sheets) -> list[Shot]:
        """`sheets` are those that the actor's player may read."""
        return [Shot(attack.key, attack, actor) for attack in sheets[actor].attacks()]

    def usual_shots(
        self, actor: str, shots: Iterable[Shot], target: str, sheets: Sheets
    ) -> list[Shot]:
        """Those of its shots that it could take now and unbidden, if need be after reloading."""
        usual = []
        for shot in shots:
            with suppress(Refusal):
                self.validate_aim(actor, shot, target)
                self.marks(actor, shot, sheets)
                can_fire = not (sheets[actor].state or sheets[shot.source].state)
                usual += [shot] if can_fire and self.is_usual(shot, sheets[target]) else []
        return usual

    def is_usual(self, shot: Shot, target: Document) -> bool:
        """Whether an NPC would use it on this target unbidden."""
        return True

    def caution(self, shot: Shot, target: Document) -> str:
        """Why a shot that is allowed is likely to be wasted, if it is."""
        return ""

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
    return unnumbered(sheet.title)


def unnumbered(name: str) -> str:
    return re.sub(r"\s+\d+$", "", name)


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
