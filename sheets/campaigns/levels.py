"""Characters who are far below the rest, as one is who starts afresh beside ready-made ones."""

from collections.abc import Iterable, Sequence

from rules.core.document import Document
from sheets.access import CampaignAccess
from sheets.models import Campaign, Sheet

FAR = 2  # levels


def typical(campaign: Campaign, *groups: Iterable[Sheet]) -> Document | None:
    """The middle character of the group where that is highest, if a new one is far below it.

    A game whose characters cannot be made at a higher level has none, as levels matter little.
    """
    ranked = [sorted((each.document for each in group), key=_level) for group in groups]
    found = max((each[len(each) // 2] for each in ranked if each), key=_level, default=None)
    levels = campaign.game.levels
    return found if found and len(levels) > 1 and found.level >= levels[0] + FAR else None


def _level(document: Document) -> int:
    return document.level


def standard(member: CampaignAccess) -> Document | None:
    """A character of the level that this table plays at."""
    campaign, party = member.campaign, (each.sheet for each in member.survivors)
    return typical(campaign, party, campaign.sheets.on_offer())


def stragglers(member: CampaignAccess, usual: Document | None) -> Sequence[Sheet]:
    party = (each.sheet for each in member.survivors)
    return [each for each in party if usual and each.document.level <= usual.level - FAR]


def warning(gm: CampaignAccess) -> str:
    """For a GM who is about to start a prepared fight. It is empty if nobody is far behind."""
    usual = standard(gm)
    if not (usual and (behind := stragglers(gm, usual))):
        return ""
    who = ", ".join(f"{each} (level {each.document.level})" for each in behind)
    return (
        f"Far below this table’s level {usual.level}: {who}. One tap under Party puts that right."
    )


def caught_up(document: Document, usual: Document) -> Document:
    """With as much experience. What its levels buy is still for its player to choose."""
    own, theirs = document.tallies(), usual.tallies()
    return document.shifted({key: max(0, theirs[key] - own[key]) for key in usual.earned})
