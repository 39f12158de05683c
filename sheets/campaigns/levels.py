"""Who at a table is far below its level."""

from rules.core import parity
from rules.core.document import Document
from sheets.access import CampaignAccess
from sheets.models import Sheet


def standard(member: CampaignAccess) -> Document | None:
    """A character of the level that this table plays at."""
    party = (each.sheet.document for each in member.survivors)
    ready_made = (each.document for each in member.campaign.sheets.on_offer())
    return parity.typical(member.campaign.game, party, ready_made)


def stragglers(member: CampaignAccess, usual: Document | None) -> list[Sheet]:
    party = (each.sheet for each in member.survivors)
    return [each for each in party if usual and parity.is_far_behind(each.document, usual)]


def warning(gm: CampaignAccess) -> str:
    """For a GM who is about to start a prepared fight. It is empty if nobody is far behind."""
    usual = standard(gm)
    if not (usual and (behind := stragglers(gm, usual))):
        return ""
    who = ", ".join(f"{each} (level {each.document.level})" for each in behind)
    return (
        f"Far below this table’s level {usual.level}: {who}. One tap under Party puts that right."
    )
