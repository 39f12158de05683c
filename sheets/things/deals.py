"""Haggling, and prices that the GM names. A deal moves nothing until it is taken."""

from contextlib import suppress

from rules.core.checks import Offer
from rules.core.dice import Roller
from rules.core.haggling import Deal
from rules.core.refusal import Refusal
from rules.core.situation import Situation
from rules.core.things import Thing
from sheets.access import Access, SheetAccess
from sheets.builder.entry_forms import new_id
from sheets.models import Prompt, RollResult, Visibility
from sheets.things import events, services
from sheets.things.holders import Pack

DEAL_NEWS = (events.Haggled, events.AskedForPrice, events.NamedPrice)


def draft(
    pack: Pack, thing: Thing, usual: int | None, selling: bool, approved: bool = False
) -> Deal:
    campaign = pack.sheet.campaign
    return Deal.build(
        id=new_id(),
        thing=thing,
        selling=selling,
        approved=approved,
        usual=usual,
        adventure=campaign.adventure if campaign else 0,
    )


def haggler(pack: Pack, difficulty: int = 0) -> tuple[SheetAccess, Situation, Offer]:
    """The sheet itself, or for a vessel whichever of their own characters is best at it."""
    crew = (each for each in pack.access.player_characters if each.can_edit)
    speakers = [pack.access] if pack.sheet.document.earned else [*crew] or [pack.access]
    able, reason = [], Refusal("")
    for each in speakers:
        situation = Situation(difficulty, conditions=each.conditions)
        try:
            able.append((each, situation, each.sheet.playable.haggling(situation)))
        except Refusal as refusal:
            reason = refusal
    if not able:
        raise reason
    return max(able, key=lambda found: (not found[0].sheet.document.state, found[2].check.chance))


def haggling_offer(pack: Pack) -> Offer | None:
    with suppress(Refusal):
        return haggler(pack)[2]
    return None


def haggle(access: Access, pack: Pack, deal: Deal, difficulty: int, roller: Roller) -> str:
    speaker, situation, offer = haggler(pack, difficulty)
    if state := speaker.sheet.document.state:
        raise Refusal(f"{speaker.sheet} is {state.lower()}, and cannot haggle.")
    deal = deal.haggled(offer, roller)
    pack.sheet.set_deals(pack.sheet.deals.opened(deal))
    event = events.Haggled(
        sheet=str(speaker.sheet), lot=deal.thing.lot, modifiers=tuple(situation.modifiers())
    )
    entry = access.record(
        event,
        RollResult.build(steps=[deal.roll], actor=speaker.sheet.pk),
        secret=pack.visibility != Visibility.OPEN or access.rolls_in_secret,
        tell=() if deal.fell_through else _gms(pack),
    )
    return entry.spoken(to_gm=True)


def ask(access: Access, pack: Pack, deal: Deal) -> str:
    pack.sheet.set_deals(pack.sheet.deals.opened(deal))
    event = events.AskedForPrice(who=str(pack), lot=deal.thing.lot, currency=pack.currency)
    secret = pack.visibility != Visibility.OPEN
    access.record(event, RollResult(actor=pack.key), secret=secret, tell=_gms(pack))
    return f"The GM has been asked what {deal.thing.lot} would fetch."


def name_price(access: Access, pack: Pack, key: str, price: int) -> str:
    deal = pack.sheet.deals.find(key).edit(price=price)
    pack.sheet.set_deals(pack.sheet.deals.replace(deal))
    _stop_telling(pack, deal)
    kind = events.NamedSalePrice if deal.selling else events.NamedPrice
    event = kind(who=str(pack), lot=deal.thing.lot, money=price, currency=pack.currency)
    secret = pack.visibility != Visibility.OPEN
    entry = access.record(event, RollResult(actor=pack.key), secret=secret, tell=[pack.seat_id])
    return f"{entry}."


def take(access: Access, pack: Pack, key: str, seen: int) -> str:
    deal = pack.sheet.deals.find(key)
    if deal.price != seen:
        raise Refusal(f"The price of {deal.thing.name} has changed. Check it, then decide again.")
    _close(pack, deal)
    if deal.selling:
        return services.sell(access, pack, deal.thing, seen)
    return services.buy(access, pack, deal.thing, seen, deal.approved)


def leave(access: Access, pack: Pack, key: str) -> str:
    deal = pack.sheet.deals.find(key)
    if deal.fell_through and not access.can_make_money:
        raise Refusal("Only the GM can allow another try.")
    _close(pack, deal)
    return f"No price is under way for {deal.thing.name} now."


def _close(pack: Pack, deal: Deal) -> None:
    pack.sheet.set_deals(pack.sheet.deals.without(deal.id))
    _stop_telling(pack, deal)


def _stop_telling(pack: Pack, deal: Deal) -> None:
    """News of a deal is stale once that has moved on."""
    unread = Prompt.objects.filter(seat__in=[pack.seat_id, *_gms(pack)]).select_related("entry")
    for prompt in unread:
        event, actor = prompt.entry.event, prompt.entry.result.actor
        if isinstance(event, DEAL_NEWS) and (actor, event.lot) == (pack.key, deal.thing.lot):
            prompt.delete()


def _gms(pack: Pack) -> list[int]:
    campaign = pack.sheet.campaign
    return [*campaign.gms.values_list("pk", flat=True)] if campaign else []
