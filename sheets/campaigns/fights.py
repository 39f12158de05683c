"""What a change to the table does to its fight. Callers hold the campaign's lock."""

from collections.abc import Sequence

from rules.core.encounter import Encounter
from rules.core.steps import Step
from sheets.campaigns.events import OrderRolled
from sheets.models import Campaign, LogEntry, RollResult, Sheet, record
from sheets.web import dice


def save_encounter(
    campaign: Campaign,
    encounter: Encounter,
    order_rolls: Sequence[Step],
    author: str,
    secret: bool = False,
) -> LogEntry | None:
    """Store it, and log the rolls for a new order if there were any."""
    campaign.set_encounter(encounter)
    if not order_rolls:
        return None
    event, result = OrderRolled(round=encounter.round), RollResult.build(steps=order_rolls)
    return record(campaign, author, event, result, secret=secret)


def leave(campaign: Campaign, sheet: Sheet, author: str) -> None:
    """If it was up, the turn passes to the next who stands, which may begin a round."""
    before = campaign.encounter
    fighters = campaign.sheets.filter(pk__in=before.order) if sheet.pk == before.up else ()
    npcs = {each.pk for each in fighters if each.is_npc}
    idle = before.idle({each.pk: each.document for each in fighters}, npcs)
    left = before.leave(sheet.pk, idle).forget(sheet.pk)
    after, order_rolls = campaign.game.moved_on(before, left, idle, dice.roller())
    save_encounter(campaign, after, order_rolls, author)
