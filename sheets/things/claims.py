"""Gains from away from the site. Whatever is the GM's to hand out waits for the GM."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from rules.core.claims import Claim
from rules.core.refusal import Refusal
from rules.core.things import Thing
from sheets.access import SheetAccess
from sheets.models import Prompt, RollResult
from sheets.things import events, services
from sheets.things.forms import TradeAction
from sheets.things.holders import Pack
from sheets.web.taps import Key

E = TypeVar("E", bound=events.ClaimEvent)


@dataclass
class ClaimRow:
    pack: Pack

    @property
    def goods(self) -> str:
        return _event(events.Claimed, self.pack).goods

    @property
    def worth(self) -> str:
        worth = self.pack.sheet.claim.worth
        return self.pack.currency.words(worth) if worth else ""

    @property
    def seen(self) -> str:
        return self.pack.sheet.claim.fingerprint


def rows(sheets: Iterable[SheetAccess]) -> list[ClaimRow]:
    return [
        ClaimRow(Pack(each)) for each in sheets if each.can_edit and not each.sheet.claim.is_empty
    ]


def gain(
    pack: Pack, money: int | None, things: Sequence[Thing], recounted: Collection[str] = ()
) -> str:
    """`money` is none if the purse was not counted. Says what the GM is asked, if that is new."""
    access, sheet = pack.access, pack.sheet
    if access.can_make_money:
        _hand_out(pack, money or 0, things)
        return ""
    for thing in (each for each in things if not each.is_priced):
        services.come_by(access, pack, thing)
    claim = sheet.claim.amended(money, [thing for thing in things if thing.is_priced], recounted)
    if claim == sheet.claim:
        return ""
    _set_claim(pack, claim)
    return "Nothing waits for the GM any more." if claim.is_empty else _ask(pack)


def _set_claim(pack: Pack, claim: Claim) -> None:
    """A GM who has yet to read of the old one is no longer told."""
    pack.sheet.set(claim_data={} if claim.is_empty else claim.dump())
    Prompt.objects.filter(
        campaign=pack.sheet.campaign,
        entry__data__event__kind=events.Claimed.kind,
        entry__data__result__actor=pack.key,
    ).delete()


def _ask(pack: Pack) -> str:
    assert pack.sheet.campaign
    event, gms = _event(events.Claimed, pack), pack.sheet.campaign.gms.values_list("pk", flat=True)
    pack.access.record(event, RollResult(actor=pack.key), tell=gms)
    return f"The GM is asked for {event.goods}."


def _hand_out(pack: Pack, money: int, things: Sequence[Thing]) -> list[str]:
    paid = [services.hand_out(pack.access, [pack], [], money)] if money else []
    return [*paid, *(services.hand_out(pack.access, [pack], [thing], 0) for thing in things)]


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
        _set_claim(pack, Claim())
        return " ".join(_hand_out(pack, claim.money, claim.things))


class DropClaim(ClaimAction):
    slug = "drop_claim"

    def run(self) -> str:
        pack = self.claimant
        event = _event(events.ClaimDropped, pack)
        _set_claim(pack, Claim())
        return f"{self.access.record(event, RollResult(actor=pack.key), tell=[pack.seat_id])}."


ACTIONS = (GrantClaim, DropClaim)
