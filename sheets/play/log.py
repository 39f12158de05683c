"""Applying results to sheets, and recording them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from rules.core.combat import Outcome, choose
from rules.core.fields import MOST_POINTS
from rules.core.refusal import Refusal
from rules.core.steps import OTHER, Side, Step
from rules.core.trackers import StateChanged
from sheets.access import Access, SheetAccess
from sheets.models import Effect, Event, LogEntry, Operation, RollResult, Sheet, Visibility
from sheets.play import events

# Refills a tracker, however much an undo or redo of earlier entries may leave to fill.
FULL = -MOST_POINTS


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


def _land(
    outcome: Outcome, sides: Mapping[Side, SheetAccess], author: str
) -> tuple[list[Step], list[Effect]]:
    """Change the sheets. The steps gain one for each who falls or gets up."""
    effects, steps = [], list(outcome.steps)
    for side, each in sides.items():
        sheet, state = each.sheet, each.sheet.document.state
        effects += shift(sheet, outcome.amounts[side], author)
        if sheet.document.state != state:
            steps.append(StateChanged.build(name=str(sheet), state=sheet.document.state.name))
    return steps, effects


def is_unseen(*sheets: SheetAccess) -> bool:
    return any(each.visibility == Visibility.UNSEEN for each in sheets)


def is_foe(access: SheetAccess) -> bool:
    """Outside a fight, any NPC counts as one."""
    if not (access.sheet.is_npc and access.seat):
        return False
    encounter = access.seat.campaign.encounter
    return access.key not in encounter.order or encounter.find(access.key).foe


def enter(
    actor: SheetAccess,
    event: Event,
    outcome: Outcome,
    target: SheetAccess | None = None,
    secret: bool = False,
    fired: tuple[str, ...] = (),
    operations: Sequence[Operation] = (),
    parent: LogEntry | None = None,
) -> LogEntry:
    """Apply an outcome, and log it. A blow that waits is put before its defender."""
    sides: dict[Side, SheetAccess] = (
        {"actor": actor, "target": target} if target else {"actor": actor}
    )
    steps, effects = _land(outcome, sides, actor.author)
    hidden = tuple(side for side, each in sides.items() if each.visibility != Visibility.OPEN)
    result = RollResult(
        steps=tuple(steps),
        hidden=hidden,
        actor=actor.sheet.pk,
        target=target.sheet.pk if target else "",
        by_foe=is_foe(actor),
        waiting=outcome.waiting,
    )
    if fired and actor.seat:
        encounter = actor.seat.campaign.encounter
        result = result.edit(fired=fired, fight=encounter.number, round=encounter.round)
    secret = secret or is_unseen(*sides.values()) or (bool(hidden) and not target)
    entry = actor.record(event, result, effects, secret, operations=operations, parent=parent)
    if outcome.waiting and entry.campaign:
        entry.prompts.create(campaign=entry.campaign, sheet=sides[OTHER[outcome.waiting.by]].sheet)
    return entry


def apply(
    actor: SheetAccess,
    event: Event,
    outcome: Outcome,
    target: SheetAccess | None = None,
    secret: bool = False,
) -> str:
    """As `enter`. Returns the entry in words, as much as its maker may know."""
    return enter(actor, event, outcome, target, secret).spoken(actor.is_gm)


def complete(entry: LogEntry, outcome: Outcome, side: Side, defender: SheetAccess) -> None:
    """The rest of an attack that waited goes in its own entry, so that one undo takes all back."""
    steps, effects = _land(outcome, {side: defender}, defender.author)
    entry.amend(entry.result.edit(steps=[*entry.result.steps, *steps]))
    for effect in effects:
        effect.entry = entry
    Effect.objects.bulk_create(effects)


@contextmanager
def together(access: Access, event: events.GroupEvent) -> Iterator[LogEntry]:
    """A parent for several entries. Players see it only if they see one of those."""
    parent = access.record(event)
    yield parent
    parent.secret = not parent.parts.filter(secret=False).exists()
    parent.reversible = parent.parts.filter(reversible=True).exists()
    parent.save(update_fields=["secret", "reversible"])


def change(
    access: SheetAccess, event: Event, amounts: Mapping[str, int], parent: LogEntry | None = None
) -> str:
    outcome = Outcome()
    outcome.amounts["actor"].update(amounts)
    return enter(access, event, outcome, parent=parent).spoken(access.is_gm)


def hurt_or_heal(
    access: SheetAccess, amount: int, healing: bool, parent: LogEntry | None = None
) -> str:
    document = access.sheet.document
    if document.hit_points is None:
        raise Refusal(f"{document.title} has no hit points yet. Finish rolling it first.")
    if not healing:
        damaged = events.Damaged(sheet=document.title, amount=amount)
        return change(access, damaged, {"damage": amount}, parent)
    if not document.damage:
        raise Refusal(f"{document.title}’s hit points are at their maximum already.")
    healed = events.Healed(sheet=document.title, amount=min(amount, document.damage))
    return change(access, healed, {"damage": -healed.amount}, parent)


def reload(
    access: SheetAccess, key: str, parent: LogEntry | None = None, secret: bool = False
) -> str:
    document = access.sheet.document
    attack = choose(document.attacks(), key)
    if not document.trackers().get(attack.ammunition):
        raise Refusal(f"{attack.name} is full already.")
    outcome = Outcome()
    outcome.amounts["actor"][attack.ammunition] = FULL
    event = events.Reloaded(sheet=document.title)
    return str(enter(access, event, outcome, secret=secret, parent=parent))
