"""What is done to a fighter in its own row, or to all of those that are ticked."""

from collections.abc import Callable, Sequence

from rules.core import conditions
from rules.core.conditions import Condition
from rules.core.fields import MOST_POINTS, Line, Name
from rules.core.refusal import Refusal
from sheets.access import Access, SheetAccess
from sheets.campaigns import seating
from sheets.models import Event, LogEntry, RollResult, Visibility
from sheets.play import events, fights, log, situations
from sheets.play.fights import FightAccess
from sheets.play.forms import Rolling
from sheets.web.actions import Action
from sheets.web.fields import Number, Text
from sheets.web.taps import Arguments, Key


class FighterAction(Action[Access]):
    needs = "is_gm"
    keyed_by = ("sheet",)

    class Args(Arguments):
        sheet: Line = ""  # or else the ticked ones, or the sheet whose page it is

    args: Args

    @property
    def fight(self) -> FightAccess:
        return FightAccess(self.access)

    @property
    def chosen(self) -> list[SheetAccess]:
        if self.args.sheet or isinstance(self.access, SheetAccess):
            return [fights.controlled(self.access, self.args.sheet)]
        if ticked := dict.fromkeys(self.request.POST.getlist("picked")):
            return [fights.controlled(self.access, key) for key in ticked]
        raise Refusal("Tick some fighters first.")

    def log_each(
        self, sheets: Sequence[SheetAccess], enter: Callable[[SheetAccess, LogEntry | None], str]
    ) -> str:
        """Several changes go under one entry, so that one undo takes them all back."""
        if len(sheets) == 1:
            return enter(sheets[0], None)
        with log.together(self.access, events.ChangedSeveral()) as parent:
            return " ".join(f"{enter(each, parent).rstrip('.')}." for each in sheets)


def names(sheets: Sequence[SheetAccess]) -> str:
    return ", ".join(str(each.sheet) for each in sheets)


class HitPoints(FighterAction):
    slug = "hit_points"
    needs = "can_roll"
    repeats = True

    class Args(FighterAction.Args):
        heal: bool = False

    args: Args

    amount = Number("Amount", 1, MOST_POINTS, blank=1)

    def run(self) -> str:
        amount, heal, chosen = self.cleaned_data["amount"], self.args.heal, self.chosen
        if heal:
            chosen = [each for each in chosen if each.sheet.document.damage] or chosen
        return self.log_each(chosen, lambda it, parent: log.hurt_or_heal(it, amount, heal, parent))


class ConditionAction(FighterAction):
    def change(
        self,
        it: SheetAccess,
        event: Event,
        name: str,
        to: Condition | None,
        parent: LogEntry | None,
    ) -> str:
        change = events.ChangeCondition(
            sheet=it.key, name=name, before=it.sheet.conditions.named(name), after=to
        )
        result, secret = RollResult(actor=it.key), it.visibility != Visibility.OPEN
        return str(self.access.perform(event, [change], result, secret, parent=parent))


class AddCondition(ConditionAction):
    slug = "add_condition"
    closes_editor = True

    name = Text("Condition", required=True, hints=conditions.USUAL, most=40)
    rounds = Number("Rounds", 1, conditions.MOST_ROUNDS, placeholder="Any")
    difficulty = situations.difficulty()

    def run(self) -> str:
        return self.log_each(self.chosen, self.add)

    def add(self, it: SheetAccess, parent: LogEntry | None) -> str:
        name, rounds, difficulty = map(self.cleaned_data.get, ("name", "rounds", "difficulty"))
        condition = Condition.build(name=name, difficulty=difficulty)
        if rounds:
            condition = self.fight.encounter.timed(condition, it.key, rounds)
        event = events.Tagged(sheet=str(it.sheet), condition=condition, rounds=rounds)
        return self.change(it, event, condition.name, condition, parent)


class RemoveCondition(ConditionAction):
    slug = "remove_condition"
    closes_editor = True

    class Args(Arguments):
        sheet: Key
        name: Name

    args: Args  # type: ignore[assignment]

    def run(self) -> str:
        (it,), name = self.chosen, self.args.name
        if not it.sheet.conditions.named(name):
            raise Refusal(f"{it.sheet} is no longer {name}.")
        return self.change(it, events.Untagged(sheet=str(it.sheet), name=name), name, None, None)


class RevealFighters(FighterAction):
    slug = "reveal"

    class Args(FighterAction.Args):
        visibility: Visibility

    args: Args

    def run(self) -> str:
        return seating.reveal([each.sheet for each in self.chosen], self.args.visibility)


class ChangeSides(FighterAction):
    slug = "change_sides"

    def run(self) -> str:
        turned = self.fight.encounter.change_sides(each.key for each in self.chosen)
        self.fight.campaign.set_encounter(turned)
        return f"{names(self.chosen)} changed sides."


class MoveFighter(FighterAction):
    slug = "move_fighter"
    repeats = True

    class Args(Arguments):
        sheet: Key
        up: bool

    args: Args  # type: ignore[assignment]

    def run(self) -> str:
        moved = self.fight.encounter.move(self.args.sheet, -1 if self.args.up else 1)
        self.fight.campaign.set_encounter(moved)
        return f"{names(self.chosen)} moved."


class RemoveFighters(FighterAction, Rolling[Access]):
    slug = "remove_fighter"
    closes_editor = True

    def run(self) -> str:
        fight, chosen = self.fight, self.chosen
        encounter, leaving = fight.encounter, {each.key for each in chosen}
        for each in chosen:
            encounter.find(each.key)
        if leaving == set(encounter.order):
            return fight.end(self.roller())
        # Whoever is up goes last, so that the turn passes only once.
        for key in sorted(leaving, key=fight.encounter.up.__eq__):
            encounter = encounter.leave(key, fight.idle)
        fight.move_on(encounter, self.roller(), self.is_secret)
        return f"Out of the fight: {names(chosen)}."


ACTIONS = (
    HitPoints,
    AddCondition,
    RemoveCondition,
    RevealFighters,
    ChangeSides,
    MoveFighter,
    RemoveFighters,
)
