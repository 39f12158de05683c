"""Recording results, applying them to sheets, and taking them back."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.checks import Side, Step
from rules.combat import Outcome, Situation, choose
from rules.dice import signed
from rules.refusal import Refusal
from sheets.access import Desk, Visitor
from sheets.models import Account, LogEntry, Sheet, Visibility

Kind = LogEntry.Kind

MOST_FACES = 24  # beyond which the log keeps only the sum


def shift(sheet: Sheet, amounts: Mapping[str, int], author: str) -> dict[str, int]:
    """Add to a sheet's tallies. Returns what was really added, which is what an undo takes off."""
    before = sheet.document.tallies()
    if any(amounts.values()):
        sheet.write(sheet.document.shifted(amounts), author)
    return {
        key: now - before[key]
        for key, now in sheet.document.tallies().items()
        if now != before[key]
    }


def write(
    by: Visitor, kind: Kind, text: str, account: Account | None = None, secret: bool = False
) -> LogEntry:
    secret = secret or (by.in_secret and kind in (Kind.ROLL, Kind.ATTACK))
    entry = LogEntry(
        kind=kind, author=by.author, text=text, secret=secret, seat=None if by.gm else by.seat
    )
    if by.seat:
        entry.campaign, entry.adventure = by.seat.campaign, by.seat.campaign.adventure
    elif isinstance(by, Desk):
        entry.sheet = by.sheet
    if account:
        entry.account = account.edit(steps=[_brief(step) for step in account.steps])
    entry.save()
    return entry


def _brief(step: Step) -> Step:
    if step.roll and len(step.roll.faces) > MOST_FACES:
        return replace(step, roll=replace(step.roll, faces=()))
    return step


def record(
    actor: Desk,
    kind: Kind,
    text: str,
    outcome: Outcome,
    target: Desk | None = None,
    secret: bool = False,
    fired: Sequence[str] = (),
) -> str:
    """Apply an outcome and log it. Returns it in words, as much as its maker may know."""
    desks: dict[Side, Desk] = {"actor": actor, "target": target} if target else {"actor": actor}
    effects, steps = {}, list(outcome.steps)
    for side, desk in desks.items():
        state = desk.sheet.document.state
        if added := shift(desk.sheet, outcome.amounts[side], actor.author):
            effects[desk.sheet.pk] = added
        if desk.sheet.document.state != state:
            steps.append(Step(str(desk.sheet), desk.sheet.document.state or "Back in action"))
    hidden = [side for side, desk in desks.items() if desk.visibility != Visibility.OPEN]
    unseen = any(desk.visibility == Visibility.UNSEEN for desk in desks.values())
    account = Account.build(
        steps=steps,
        hidden=hidden,
        effects=effects,
        target=target.sheet.pk if target else "",
        fired=fired,
        round=actor.sheet.campaign.encounter.round if fired and actor.sheet.campaign else 0,
    )
    entry = write(actor, kind, text, account, secret or unseen or (bool(hidden) and not target))
    return spoken(entry, actor.gm)


def change(desk: Desk, text: str, amounts: Mapping[str, int]) -> str:
    outcome = Outcome()
    outcome.amounts["actor"].update(amounts)
    return record(desk, Kind.CHANGE, f"{desk.sheet} {text}", outcome)


def hurt_or_heal(desk: Desk, amount: int, healing: bool) -> str:
    document = desk.sheet.document
    if document.hit_points is None:
        raise Refusal(f"{desk.sheet} has no hit points yet. Finish rolling it first.")
    if not healing:
        return change(desk, f"takes {amount:,} damage", {"damage": amount})
    if not document.damage:
        raise Refusal("Hit points are at their maximum already.")
    return change(desk, f"regains {min(amount, document.damage):,}", {"damage": -amount})


def reload(desk: Desk, key: str) -> str:
    attack = choose(desk.sheet.document.attacks(), key)
    if not (spent := desk.sheet.document.trackers().get(attack.ammunition)):
        raise Refusal(f"{attack.name} is full already.")
    return change(desk, "reloads", {attack.ammunition: -spent})


def spoken(entry: LogEntry, gm: bool) -> str:
    steps = (
        f"{step.label}: {step.verdict or (step.roll and step.roll.total)}{f' ({step.why})' if step.why else ''}."
        for step in entry.account.shown(gm)
    )
    return " ".join((entry.text.rstrip(".") + ".", *steps))


def circumstances(situation: Situation) -> str:
    """What the roller chose, so that the table can see it."""
    parts = (
        situation.difficulty and f"difficulty {signed(situation.difficulty)}",
        situation.distance is not None and f"distance {situation.distance}",
        situation.cover and f"cover {signed(-situation.cover)}",
        situation.skill not in ("", "none") and "with a skill",
    )
    listed = ", ".join(part for part in parts if isinstance(part, str))
    return f" ({listed})" if listed else ""


def find(by: Visitor, key: str) -> LogEntry:
    entry = by.log().filter(pk=int(key)).first() if key.isdecimal() and len(key) < 18 else None
    if entry is None:
        raise Refusal("That entry is not in this log.")
    return entry


def take_back(by: Visitor, entry: LogEntry, refund: bool = True) -> dict[str, Sheet]:
    """Reverse an entry's effects as changes, so that whatever has happened since still counts.

    Without `refund` the shot still counts as fired, and only its result goes.
    """
    if entry.undone:
        raise Refusal("That has already been undone.")
    account, campaign = entry.account, by.seat.campaign if by.seat else None
    keys = [*account.effects, account.target]
    sheets = {sheet.pk: sheet for sheet in campaign.sheets.filter(pk__in=keys)} if campaign else {}
    if isinstance(by, Desk):
        sheets[by.sheet.pk] = by.sheet
    for key, amounts in account.effects.items():
        if key in sheets and by.desk(sheets[key]).can_edit:
            ammunition = () if refund else [a.ammunition for a in sheets[key].document.attacks()]
            shift(
                sheets[key], {k: -n for k, n in amounts.items() if k not in ammunition}, by.author
            )
    if campaign and refund and account.round == campaign.encounter.round:
        campaign.set_encounter(campaign.encounter.unfire(account.fired))
    if campaign and entry.kind == Kind.AWARD and entry.adventure + 1 == campaign.adventure:
        campaign.log.filter(adventure=campaign.adventure).update(adventure=entry.adventure)
        campaign.set(adventure=entry.adventure)
    entry.undone = True
    entry.save(update_fields=["undone"])
    return sheets
