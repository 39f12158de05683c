"""Trades. Each is one log entry, whose operations move everything or nothing."""

from collections.abc import Sequence

from rules.core.refusal import Refusal
from rules.core.things import Thing
from sheets.access import Access
from sheets.builder.entry_forms import new_id
from sheets.models import PackChange, RollResult, Visibility
from sheets.things import events, holders
from sheets.things.events import Trade
from sheets.things.holders import Holder, Pack, Party


def give(
    access: Access,
    source: Holder,
    to: Holder,
    thing: Thing | None = None,
    money: int = 0,
    note: str = "",
) -> str:
    if source.key == to.key:
        raise Refusal(f"{source} has that already.")
    if thing and thing.worth and source.held.debt and not access.can_make_money:
        # Or a character made to overspend could enrich another.
        debt = source.currency.words(source.held.debt)
        raise Refusal(f"{source} owes {debt}, so only the GM can give away what has a price.")
    approved = access.is_gm or bool(thing and source.has_approval(thing))
    changes = [
        source.change(-money, thing),
        to.change(money, thing and thing.handed_over(), arrives=True, approved=approved),
    ]
    kind: type[Trade] = events.Gave
    if isinstance(to, Party):
        kind = events.Stashed
    elif isinstance(source, Party) and to.is_theirs:
        kind = events.Took
    return _perform(access, [source, to], changes, kind, thing, money, note)


def use(access: Access, holder: Holder, thing: Thing) -> str:
    if not (thing.can_be_used_up and thing.amount):
        raise Refusal(f"{thing.name} cannot be used up." if thing.amount else "None is left.")
    one = thing.part(1)
    return _perform(access, [holder], [holder.change(thing=one)], events.Used, one)


def drop(access: Access, holder: Holder, thing: Thing) -> str:
    return _perform(access, [holder], [holder.change(thing=thing)], events.Dropped, thing)


def come_by(access: Access, holder: Holder, thing: Thing) -> str:
    """It costs nothing, so callers allow it only for a thing that has no price."""
    change = holder.change(thing=thing.edit(id=new_id()), arrives=True)
    return _perform(access, [holder], [change], events.Found, thing)


def buy(access: Access, holder: Holder, thing: Thing, price: int, approved: bool = False) -> str:
    thing, approved = thing.edit(id=new_id()), approved or access.is_gm
    changes = _exchange(holder, -price, thing, arrives=True, approved=approved)
    return _perform(access, [holder], changes, events.Bought, thing, price)


def sell(access: Access, holder: Holder, thing: Thing, price: int) -> str:
    check_saleable(access, holder, thing)
    return _perform(access, [holder], _exchange(holder, price, thing), events.Sold, thing, price)


def check_saleable(access: Access, holder: Holder, thing: Thing) -> None:
    statuses = holder.sheet.statuses if isinstance(holder, Pack) else {}
    if statuses.get(holder.held.match(thing).id, "approved") != "approved" and not access.is_gm:
        raise Refusal(f"The GM has not approved {thing.name}, so it cannot be sold.")


def spend(access: Access, holder: Holder, money: int, note: str = "") -> str:
    return _perform(access, [holder], [holder.change(-money)], events.Spent, None, money, note)


def share_out(access: Access, party: Holder, money: int, note: str = "") -> str:
    """In equal shares. What will not divide stays in the party's purse."""
    packs = holders.everyone(access)
    if not (share := money // len(packs)):
        raise Refusal(f"That is too little to share among {len(packs)}.", "amount")
    changes = [party.change(-share * len(packs)), *(pack.change(share) for pack in packs)]
    return _perform(access, [party, *packs], changes, events.SharedOut, None, share, note)


def hand_out(
    access: Access, to: Sequence[Holder], pile: Sequence[Thing], money: int, note: str = ""
) -> str:
    """The same to each. A pile is one stack, or copies of a thing that does not stack."""
    changes = [change for holder in to for change in _gains(holder, pile, money)]
    kind = events.HandedOut if len(to) == 1 else events.HandedToEach
    return _perform(access, to, changes, kind, next(iter(pile), None), money, note, len(pile))


def _gains(holder: Holder, pile: Sequence[Thing], money: int) -> list[PackChange]:
    """The money comes with a thing where it can, so that History has them as one change."""
    changes, payer = [PackChange.gain(holder.key, holder.held, each) for each in pile], holder.payer
    if changes and payer is holder:
        changes[0] = changes[0].edit(money=money)
    elif money:
        changes.append(PackChange.gain(payer.key, payer.held, money=money))
    return changes


def _exchange(
    holder: Holder, money: int, thing: Thing, arrives: bool = False, approved: bool = False
) -> list[PackChange]:
    if holder.payer is holder:
        return [holder.change(money, thing, arrives, approved)]
    return [holder.payer.change(money), holder.change(0, thing, arrives, approved)]


def _perform(
    access: Access,
    sides: Sequence[Holder],
    changes: Sequence[PackChange],
    kind: type[Trade],
    thing: Thing | None,
    money: int = 0,
    note: str = "",
    copies: int = 1,
) -> str:
    """`sides` runs from whoever gives to whoever gets.

    What passes among hidden NPCs is secret. Where the players see one side, an unseen NPC on the
    other is only "someone".
    """
    is_secret = all(side.visibility != Visibility.OPEN for side in sides)
    who, to = (str(side) if is_secret else side.public_name for side in (sides[0], sides[-1]))
    lot = thing.lot.edit(amount=thing.amount * copies) if thing else None
    event = kind(who=who, to=to, lot=lot, money=money, currency=sides[0].currency, note=note)
    seen = [side for side in sides if isinstance(side, Pack) and (is_secret or side.public_name)]
    result = RollResult(
        actor=seen[0].key if 0 < len(seen) <= 2 else "",
        # What has reached another's hands is not for the giver to take back.
        target=next((side.key for side in sides if not side.is_theirs), ""),
    )
    tell = [side.seat_id for side in sides]
    if kind is events.HandedOut and isinstance(party := sides[0].payer, Party):
        tell += party.campaign.players.values_list("pk", flat=True)
    spares = [(side, side.spares) for side in sides if side.is_theirs]
    said = f"{access.perform(event, changes, result, is_secret, tell)}."
    if any(side.spares > before for side, before in spares):
        return f"{said} It is carried, not worn: to change, tap Wear in the pack."
    return said
