"""What play changed, done as it would have been at the table: each part is in the log, to undo."""

from collections.abc import Mapping, Sequence

from rules import merging
from rules.core.document import Document
from rules.core.refusal import Refusal
from rules.core.things import Thing
from sheets.access import SheetAccess
from sheets.formatting import listed
from sheets.models import Sheet
from sheets.play import log
from sheets.things import claims, services
from sheets.things.holders import Pack
from sheets.updates.events import Recounted
from sheets.web.editing import UNCHANGED

MOST_NAMED = 8


def check_tallies(access: SheetAccess, after: Document) -> None:
    before = access.sheet.document
    for tracker in () if access.can_waive_rules else before.refilled_by_gm:
        if after.trackers()[tracker] < before.trackers()[tracker]:
            raise Refusal(f"{before.stock_label(tracker)}: only the GM can restore that.")


def set_tallies(access: SheetAccess, after: Document) -> None:
    check_tallies(access, after)
    now = access.sheet.document.tallies()
    amounts = {key: to - now[key] for key, to in after.tallies().items() if now.get(key, to) != to}
    if damage := amounts.pop("damage", 0):
        log.hurt_or_heal(access, abs(damage), healing=damage < 0)
    if amounts:
        counts = tuple(_count(access.sheet, after, tally) for tally in amounts)
        log.change(access, Recounted(sheet=str(access.sheet), counts=counts), amounts)


def _count(sheet: Sheet, after: Document, tally: str) -> tuple[str, int]:
    """The other players do not know of a weapon that is not approved."""
    if tally in after.earned:
        return after.label_of(tally), getattr(after, tally)
    is_known = tally in sheet.playable.trackers()
    return after.stock_label(tally) if is_known else "Shots", after.stocks().get(tally, 0)


def set_belongings(
    access: SheetAccess,
    balance: int | None,
    amounts: Mapping[str, float] = {},
    found: Sequence[Thing] = (),
) -> str:
    """`amounts` is how much there is now of some things, by id. Says what the GM is asked."""
    pack, gained = Pack(access), [*found]
    for key, amount in amounts.items():
        thing = pack.held.thing(key)
        if amount < thing.amount:
            services.drop(access, pack, thing.portion(thing.amount - amount))
        elif amount > thing.amount:
            gained.append(thing.portion(amount - thing.amount))
    money = None if balance is None else balance - pack.held.balance
    if money and money < 0:
        services.spend(access, pack, -money)
    return claims.gain(pack, money and max(0, money), gained, amounts.keys())


def summary(before: Document, after: Document, also: str) -> str:
    keys = merging.differing(before, after)
    named = [merging.difference(before, after, key).subject for key in keys[:MOST_NAMED]]
    more = [f"{len(keys) - MOST_NAMED} more"] if keys[MOST_NAMED:] else []
    updated = f"Updated: {listed([*named, *more])}." if keys else ""
    return f"{updated} {also}".strip() or UNCHANGED
