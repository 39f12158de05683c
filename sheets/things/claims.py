"""Gains from away from the site. Whatever is the GM's to hand out waits for the GM."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, TypeVar

from rules.core.refusal import Refusal
from rules.core.things import Thing
from sheets.access import SheetAccess
from sheets.models import RollResult
from sheets.play.fight_stories import listed
from sheets.things import events, services
from sheets.things.forms import TradeAction
from sheets.things.holders import Pack
from sheets.web.taps import Key

E = TypeVar("E", bound=events.ClaimEvent)


class ClaimRow(NamedTuple):
    pack: Pack
    goods: str
    seen: str


def rows(sheets: Iterable[SheetAccess]) -> list[ClaimRow]:
    packs = (Pack(each) for each in sheets if each.can_edit and not each.sheet.claim.is_empty)
    return [
        ClaimRow(pack, _event(events.Claimed, pack).goods, pack.sheet.claim.fingerprint)
        for pack in packs
    ]


def gain(
    pack: Pack, money: int | None, things: Sequence[Thing], recounted: Collection[str] = ()
) -> list[str]:
    """`money` is none if the purse was not counted. Says what happened, a sentence for each."""
    access, sheet = pack.access, pack.sheet
    if access.can_make_money:
        return _hand_out(pack, money or 0, things)
    free = [thing for thing in things if not thing.is_priced]
    for thing in free:
        services.come_by(access, pack, thing)
    said = [f"New: {listed(str(thing.lot) for thing in free)}."] if free else []
    claim = sheet.claim.amended(money, [thing for thing in things if thing.is_priced], recounted)
    if claim != sheet.claim:
        sheet.set(claim_data={} if claim.is_empty else claim.dump())
        said.append(_ask(pack) if sheet.claim_data else "Nothing waits for the GM any more.")
    return said


def _ask(pack: Pack) -> str:
    assert pack.sheet.campaign
    event, gms = _event(events.Claimed, pack), pack.sheet.campaign.gms.values_list("pk", flat=True)
    pack.access.record(event, RollResult(actor=pack.key), tell=gms)
    return f"The GM is asked for {event.goods}."


def _hand_out(pack: Pack, money: int, things: Sequence[Thing]) -> list[str]:
    paid = [services.hand_out(pack.access, [pack], None, money)] if money else []
    return [*paid, *(services.hand_out(pack.access, [pack], thing, 0) for thing in things)]


def _event(kind: type[E], pack: Pack) -> E:
    claim = pack.sheet.claim
    lots = tuple(thing.lot for thing in claim.things)
    return kind(who=str(pack), lots=lots, money=claim.money, currency=pack.currency)


class ClaimAction(TradeAction):
    class Args(TradeAction.Args):
        seen: Key

    args: Args

    @property
    def claimant(self) -> Pack:
        pack = self.pack
        if pack.sheet.claim.is_empty or pack.sheet.claim.fingerprint != self.args.seen:
            raise Refusal(f"What {pack} asks for has changed, or is settled. Look again.")
        return pack


class GrantClaim(ClaimAction):
    slug = "grant_claim"
    needs = "can_make_money"

    def run(self) -> str:
        pack = self.claimant
        claim = pack.sheet.claim
        pack.sheet.set(claim_data={})
        return " ".join(_hand_out(pack, claim.money, claim.things))


class DropClaim(ClaimAction):
    slug = "drop_claim"

    def run(self) -> str:
        pack = self.claimant
        event = _event(events.ClaimDropped, pack)
        pack.sheet.set(claim_data={})
        return f"{self.access.record(event, RollResult(actor=pack.key), tell=[pack.seat_id])}."


ACTIONS = (GrantClaim, DropClaim)
