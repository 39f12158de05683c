"""A campaign's rows, as the rules' forecast takes them. All of this is for its GM alone."""

from collections.abc import Mapping

from rules.core.document import Document
from rules.core.prepared import Band, Plan
from rules.core.tactics import Scene
from sheets.access import CampaignAccess
from sheets.models import PreparedEncounter, Sheet


def everyone(gm: CampaignAccess) -> list[Sheet]:
    """The party, and the ready-made characters who may join it."""
    return [*(each.sheet for each in gm.party), *gm.campaign.sheets.on_offer()]


def party(gm: CampaignAccess) -> list[Sheet]:
    """Those whom a prepared encounter is measured against."""
    return everyone(gm) if gm.campaign.counts_ready_made else [each.sheet for each in gm.party]


def untaken(gm: CampaignAccess) -> list[Sheet]:
    """Ready-made characters who are counted, though players have come and left them."""
    return gm.campaign.sheets.on_offer() if gm.campaign.counts_ready_made and gm.survivors else []


def plan(gm: CampaignAccess, encounter: PreparedEncounter, party: Mapping[str, Document]) -> Plan:
    """Without what play changes, so that an evening's fights do not make it a new question."""
    campaign = gm.campaign
    bands = (Band(foe.document.under(campaign.table), foe.count) for foe in encounter.foes.all())
    living = {key: each.fresh for key, each in party.items() if not each.gone}
    empty = campaign.encounter.ended().edit(number=0)
    npcs = {each.key: each.sheet.document for each in gm.npcs if not each.sheet.document.gone}
    vessels = [key for key, each in living.items() if each.is_vessel]
    aboard = empty.join(vessels, npcs | {key: living[key] for key in vessels}, npcs).order
    crew = {key: npcs[key].fresh for key in aboard if key in npcs}
    return Plan(empty, living, tuple(bands), crew)


def live(gm: CampaignAccess) -> Scene:
    encounter = gm.campaign.encounter
    fighters = [gm.everyone[key] for key in encounter.order]
    return Scene(
        encounter,
        {each.key: each.sheet.playable for each in fighters},
        {each.key: each.conditions for each in fighters},
        is_live=True,
    )
