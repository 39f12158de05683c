"""What play changed, done as it would have been at the table: each part is in the log, to undo."""

from collections.abc import Mapping, Sequence

from rules.core.document import Document
from rules.core.refusal import Refusal
from rules.core.things import Thing
from sheets.access import SheetAccess
from sheets.play import log
from sheets.things import claims, services
from sheets.things.holders import Pack
from sheets.updates.events import Recounted


def check_tallies(access: SheetAccess, after: Document) -> None:
    before = access.sheet.document
    for tracker in () if access.can_waive_rules else before.refilled_by_gm:
        if after.trackers()[tracker] < before.trackers()[tracker]:
            raise Refusal(f"{before.stock_label(tracker)}: only the GM can restore that.")


def set_tallies(access: SheetAccess, after: Document) -> list[str]:
    """Each of these says what happened, a sentence at a time."""
    check_tallies(access, after)
    before, said = access.sheet.document, []
    now = before.tallies()
    amounts = {key: to - now[key] for key, to in after.tallies().items() if now.get(key, to) != to}
    if damage := amounts.pop("damage", 0):
        said.append(log.hurt_or_heal(access, abs(damage), healing=damage < 0))
    if amounts:
        log.change(access, Recounted(sheet=before.title), amounts)
        said += [_count(access.sheet.document, tally) for tally in amounts]
    return said


def _count(document: Document, tally: str) -> str:
    if tally in document.earned:
        return f"{document.label_of(tally)} {getattr(document, tally):,}."
    return f"{document.stock_label(tally)} {document.stocks().get(tally, 0):,}."


def set_belongings(
    access: SheetAccess,
    balance: int | None,
    amounts: Mapping[str, float] = {},
    found: Sequence[Thing] = (),
) -> list[str]:
    """`amounts` is how much there is now of some of its things, by id."""
    pack, said, gained = Pack(access), [], [*found]
    for key, amount in amounts.items():
        thing = pack.held.thing(key)
        if amount < thing.amount:
            said.append(services.drop(access, pack, thing.portion(thing.amount - amount)))
        elif amount > thing.amount:
            gained.append(thing.portion(amount - thing.amount))
    money = None if balance is None else balance - pack.held.balance
    if money and money < 0:
        said.append(services.spend(access, pack, -money))
    return [*said, *claims.gain(pack, money and max(0, money), gained, amounts.keys())]
