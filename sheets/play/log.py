"""Applying results to sheets, and recording them."""

from collections.abc import Mapping

from rules.core.combat import Outcome, choose
from rules.core.fields import MOST_POINTS
from rules.core.refusal import Refusal
from rules.core.steps import Side
from rules.core.trackers import StateChanged
from sheets.access import SheetAccess
from sheets.models import Effect, Event, RollResult, Sheet, Visibility
from sheets.play import events


def shift(sheet: Sheet, amounts: Mapping[str, int], author: str) -> list[Effect]:
    """Add to a sheet's tallies. Returns the effects, for the log to keep."""
    before = sheet.document.tallies()
    if any(amounts.values()):
        sheet.write(sheet.document.shifted(amounts), author)
    return [
        Effect(sheet=sheet, tally=tally, amount=amounts[tally], applied=now - before[tally])
        for tally, now in sheet.document.tallies().items()
        if amounts.get(tally)
    ]


def apply(
    actor: SheetAccess,
    event: Event,
    outcome: Outcome,
    target: SheetAccess | None = None,
    secret: bool = False,
    fired: tuple[str, ...] = (),
) -> str:
    """Apply an outcome and log it. Returns it in words, as much as its maker may know."""
    sides: dict[Side, SheetAccess] = (
        {"actor": actor, "target": target} if target else {"actor": actor}
    )
    effects, steps = [], list(outcome.steps)
    for side, each in sides.items():
        sheet, state = each.sheet, each.sheet.document.state
        effects += shift(sheet, outcome.amounts[side], actor.author)
        if sheet.document.state != state:
            steps.append(StateChanged.build(name=str(sheet), state=sheet.document.state.name))
    hidden = tuple(side for side, each in sides.items() if each.visibility != Visibility.OPEN)
    unseen = any(each.visibility == Visibility.UNSEEN for each in sides.values())
    result = RollResult(
        steps=tuple(steps),
        hidden=hidden,
        target=target.sheet.pk if target else "",
        fired=fired,
        round=actor.seat.campaign.encounter.round if fired and actor.seat else 0,
    )
    entry = actor.record(event, result, effects, secret or unseen or (bool(hidden) and not target))
    return entry.spoken(actor.is_gm)


def change(access: SheetAccess, event: Event, amounts: Mapping[str, int]) -> str:
    outcome = Outcome()
    outcome.amounts["actor"].update(amounts)
    return apply(access, event, outcome)


def refill(access: SheetAccess, event: Event, tracker: str) -> str:
    """To the full, however much an undo or redo of earlier entries may leave to fill."""
    return change(access, event, {tracker: -MOST_POINTS})


def hurt_or_heal(access: SheetAccess, amount: int, healing: bool) -> str:
    document = access.sheet.document
    if document.hit_points is None:
        raise Refusal(f"{document.title} has no hit points yet. Finish rolling it first.")
    if not healing:
        return change(
            access, events.Damaged(sheet=document.title, amount=amount), {"damage": amount}
        )
    if not document.damage:
        raise Refusal("Hit points are at their maximum already.")
    healed = events.Healed(sheet=document.title, amount=min(amount, document.damage))
    return change(access, healed, {"damage": -healed.amount})


def reload(access: SheetAccess, key: str) -> str:
    document = access.sheet.document
    attack = choose(document.attacks(), key)
    if not document.trackers().get(attack.ammunition):
        raise Refusal(f"{attack.name} is full already.")
    return refill(access, events.Reloaded(sheet=document.title), attack.ammunition)
