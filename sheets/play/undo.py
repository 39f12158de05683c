"""Taking a log entry back, and bringing it back again. Whatever has happened since still counts."""

from rules.core.refusal import Refusal
from rules.core.trackers import replay
from sheets.access import Access
from sheets.models import PARTY, Campaign, Category, Effect, LogEntry, PackChange, RollResult, Sheet
from sheets.play import events


def find(access: Access, key: int) -> LogEntry:
    entry = access.log().filter(pk=key).first()
    if entry is None:
        raise Refusal("That entry is not in this log.")
    if entry.parent and entry.parent.undone:
        raise Refusal("That is part of an entry that has been undone. Redo that first.")
    return entry


def undo(access: Access, entry: LogEntry) -> str:
    if entry.undone or not access.can_reverse(entry):
        raise Refusal("That has been undone already, or only the GM can undo it.")
    return _turn(access, entry, events.Undone, undone=True)


def redo(access: Access, entry: LogEntry) -> str:
    if not (entry.undone and access.can_reverse(entry)):
        raise Refusal("That has been redone already, or only the GM can redo it.")
    return _turn(access, entry, events.Redone, undone=False)


def overrule(access: Access, entry: LogEntry) -> None:
    """Its result goes for good, but a shot still counts as fired."""
    if not entry.is_roll:
        raise Refusal("Only a roll can be overruled.")
    if entry.undone:
        raise Refusal("That has already been undone.")
    for effect in entry.effects.all():
        if reached := access.company.get(str(effect.sheet_id)):
            ammunition = {attack.ammunition for attack in reached.sheet.document.attacks()}
            if effect.tally not in ammunition:
                _replay_from(effect, reached.sheet, access.author, undone=True)
    entry.prompts.all().delete()
    entry.undone, entry.reversible = True, False
    entry.save(update_fields=["undone", "reversible"])


def _turn(access: Access, entry: LogEntry, kind: type[events.Undone], undone: bool) -> str:
    is_group = isinstance(entry.event, events.GroupEvent)
    # A part's own mark is left alone, so that one which was undone for itself stays undone.
    parts = entry.parts.filter(reversible=True, undone=False) if is_group else ()
    entries = sorted([entry, *parts], key=lambda each: each.pk, reverse=undone)
    skipped, over_limit = [], []
    for effect in Effect.objects.filter(entry__in=entries).exclude(undone=undone).order_by("pk"):
        reached = access.company.get(str(effect.sheet_id))
        if reached is None:
            skipped.append(effect.left_as)
            continue
        if not reached.can_edit:
            raise Refusal(f"{reached.sheet} is no longer yours to change. Ask the GM.")
        sheet, were_over = reached.sheet, _over_limit(reached.sheet)
        # Replaying an earlier one may have changed this.
        effect.refresh_from_db(fields=["applied"])
        _replay_from(effect, sheet, access.author, undone)
        over_limit += [(str(sheet), noun) for noun in sorted(_over_limit(sheet) - were_over)]
    numbers_stay = False
    if access.seat and entry.is_award:
        if _drop_spoils_of_the_departed(access, entry) and not skipped:
            skipped.append("")
        _turn_spoils(access, entry, undone)
        numbers_stay = not _turn_adventure(access.seat.campaign, entry, undone)
    else:
        for each in entries:
            _turn_operations(access, each, undone)
    entry.undone = undone
    entry.save(update_fields=["undone"])
    event = kind(
        event=entry.event,
        skipped=tuple(dict.fromkeys(skipped)),
        over_limit=tuple(over_limit),
        numbers_stay=numbers_stay and undone,
    )
    # Players were told of an adventure's rewards, and so hear of this too.
    tell = [seat.pk for seat in access.players] if entry.is_award else []
    result = RollResult(actor=entry.result.actor)
    return str(access.record(event, result, secret=entry.secret, tell=tell))


def _turn_operations(access: Access, entry: LogEntry, undone: bool) -> None:
    operations = entry.happening.operations
    for operation in [each.inverse() for each in reversed(operations)] if undone else operations:
        operation.apply(access.reach)
    if access.seat:
        _turn_marks(access.seat.campaign, entry, undone)


def _drop_spoils_of_the_departed(access: Access, award: LogEntry) -> bool:
    """Rewrite the entry without the pay and loot of sheets that have left, and say if any had.

    No later undo or redo then moves those, so a sheet that comes back is never paid twice.
    """
    here, operations = {PARTY, *access.company}, award.happening.operations
    kept = [each for each in operations if isinstance(each, PackChange) and each.holder in here]
    if len(kept) == len(operations):
        return False
    award.happening = award.happening.edit(operations=kept)
    award.data = award.happening.dump()
    award.save(update_fields=["data"])
    return True


def _turn_spoils(access: Access, award: LogEntry, undone: bool) -> None:
    try:
        _turn_operations(access, award, undone)
    except Refusal as refusal:
        advice = " Undo what was done with it first, or hand out as much again, under Stash."
        raise Refusal(f"{refusal}{advice if undone else ''}") from None


def _over_limit(sheet: Sheet) -> set[str]:
    return {each.noun for each in sheet.document.limits(sheet.table) if each.used > each.allowed}


def _replay_from(effect: Effect, sheet: Sheet, author: str, undone: bool) -> None:
    """Leave the tally as it would be had this effect never happened, or never been undone."""
    document, tally = sheet.document, effect.tally
    later = sheet.effects.filter(tally=tally, pk__gt=effect.pk).order_by("pk")
    effect.undone, chain = undone, [effect, *later]
    was = sum(each.applied for each in chain)
    amounts = (0 if each.undone else each.amount for each in chain)
    applied = replay(document.tallies().get(tally, 0) - was, amounts, document.ceiling(tally))
    sheet.write(document.shifted({tally: sum(applied) - was}), author)
    for each, amount in zip(chain, applied, strict=True):
        if each is effect or each.applied != amount:
            each.applied = amount
            each.save(update_fields=["applied", "undone"])


def _turn_marks(campaign: Campaign, entry: LogEntry, undone: bool) -> None:
    result, marks, encounter = entry.result, entry.result.fired, campaign.encounter
    if marks and (result.fight, result.round) == (encounter.number, encounter.round):
        if not undone and set(marks) & set(encounter.fired):
            raise Refusal("That weapon or its gunner has fired again since.")
        campaign.set_encounter(encounter.unfire(marks) if undone else encounter.fire(marks))


def _turn_adventure(campaign: Campaign, award: LogEntry, undone: bool) -> bool:
    """Reopen the adventure, or end it again. False if later ones keep that from happening."""
    endings = campaign.log.filter(category=Category.AWARD, adventure=award.adventure, undone=False)
    if not undone and endings.exists():
        raise Refusal(f"Adventure {award.adventure} has been ended again since. Undo that first.")
    ended, following = award.adventure, award.adventure + 1
    now, then = (following, ended) if undone else (ended, following)
    if campaign.adventure != now:
        return False
    campaign.log.filter(adventure=now, pk__gt=award.pk).update(adventure=then)
    campaign.set(adventure=then)
    return True
