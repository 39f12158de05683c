"""Making sheets, and a user's edits to them."""

from collections.abc import Mapping
from random import SystemRandom
from typing import Any

from rules.approval import Comment
from rules.dice import Roller
from rules.document import Document
from rules.fields import NAME_LENGTH
from rules.game import Game, Made
from rules.provenance import Origin, Provenance
from rules.refusal import Refusal
from rules.table import Table
from sheets.access import Desk
from sheets.models import Campaign, Role, Sheet, User

MOST_SHEETS = 2000  # for a user
MOST_AT_A_TABLE = 300
UNCHANGED = "Nothing has changed."


def roller(typed: Mapping[str, str] | None = None) -> Roller:
    return Roller(SystemRandom(), typed)


def check_room(owner: User | None = None, campaign: Campaign | None = None) -> None:
    if owner and owner.sheets.count() >= MOST_SHEETS:
        raise Refusal(
            f"You have {MOST_SHEETS:,} sheets, the most allowed. Empty some from the trash."
        )
    if campaign and campaign.sheets.count() >= MOST_AT_A_TABLE:
        raise Refusal(f"A campaign holds at most {MOST_AT_A_TABLE} sheets.")


def make(game: Game, choice: str, table: Table, level: int | None = None) -> Made:
    """A blank sheet of some kind, or one from a recipe."""
    if choice in game.kinds:
        return Made(game.kinds[choice].blank())
    if choice not in game.recipes:
        raise Refusal("Choose what to make.")
    if level is not None and level not in game.levels:
        raise Refusal(f"Choose a level from {game.levels[0]} to {game.levels[-1]}.", "level")
    return game.recipes[choice].make(roller(), table, game.levels[0] if level is None else level)


def create(made: Made, author: str, **columns: Any) -> Sheet:
    check_room(columns.get("owner"), columns.get("campaign"))
    provenance = Provenance.all(made.sheet, "typed", made.rolls)
    return Sheet.start(made.sheet, provenance, author, "Created", **columns)


def duplicate(sheet: Sheet, document: Document, author: str, **columns: Any) -> Sheet:
    """It keeps the record of its dice, rerolls and all, but no approval."""
    dice, summary = sheet.provenance.unvouched(), f"Copied from {sheet}"
    return Sheet.start(document, dice, author, summary, sheet.portrait(), **columns)


def named_as_copy(document: Document) -> Document:
    return document.edit(name=f"{document.title[: NAME_LENGTH - 7]} (copy)")


def shelf(campaign: Campaign) -> Sheet:
    return campaign.sheets.get(role=Role.SHELF)


def save(desk: Desk, document: Document, origins: Mapping[str, Origin] = {}) -> str:
    """A user's edit, with the origins of any new scores in it."""
    sheet = desk.sheet
    desk.vet(document)
    if not desk.judges:
        for slot, origin in origins.items():
            if origin.how != "given":
                sheet.provenance.vet(slot, origin, sheet.table)
    elif desk.gm:
        origins = {s: o if o.roll else o.edit(how="given") for s, o in origins.items()}
    known = sheet.document.entries
    said = sheet.write(document, desk.author, sheet.provenance.record(origins) if origins else None)
    if sheet.gm_waiting and (new := document.entries.keys() - known.keys()):
        _approve_from_shelf(sheet, new)
    return said or UNCHANGED


def _approve_from_shelf(sheet: Sheet, new: set[str]) -> None:
    """What matches the GM's own list to the letter is approved already."""
    assert sheet.campaign
    ready = [(p.entry.noun, p.content) for p in shelf(sheet.campaign).document.petitions()]
    comment = Comment(author="The GM", status="approved")
    for petition in sheet.document.petitions():
        undecided = petition.entry.id in new and not sheet.approvals.refuses(petition)
        if undecided and (petition.entry.noun, petition.content) in ready:
            sheet.set_approvals(sheet.approvals.decide(petition, comment))


def restore(desk: Desk, number: int, undoing: bool) -> str:
    """An old revision as a new one. What play has used up stays as it is now."""
    sheet = desk.sheet
    revision = sheet.revisions.filter(number=number).first()
    if revision is None:
        raise Refusal("There is no such revision.")
    document = revision.document.with_trackers(sheet.document.trackers())
    if sheet.campaign:
        document = document.under(sheet.campaign.table).with_earnings(sheet.document)
    desk.vet(document, restoring=True)
    then = revision.provenance
    if revision.campaign_id != sheet.campaign_id:
        then = then.unvouched()
    if not desk.judges:
        then.vet_return(sheet.document, document, sheet.table)
    provenance = sheet.provenance.edit(origins=sheet.provenance.origins | then.origins)
    summary = "Undone" if undoing else f"Restored revision {number}"
    return sheet.write(
        document, desk.author, provenance, summary, revision if undoing else None, revision.picture
    )
