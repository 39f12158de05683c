"""Making sheets, and a user's edits to them."""

from collections.abc import Mapping, Sequence

from rules.core import consequences
from rules.core.dealing import Dealer, Made
from rules.core.document import Document
from rules.core.fields import NAME_LENGTH
from rules.core.game import Game
from rules.core.provenance import Origin, Provenance
from rules.core.refusal import Refusal
from rules.core.table import Table
from sheets.access import SheetAccess, validate_change, validate_no_gain
from sheets.approvals import services as approvals
from sheets.builder.events import Copied, Created
from sheets.models import Campaign, Sheet, User, Visibility
from sheets.web import dice
from sheets.web.editing import UNCHANGED

MOST_SHEETS = 2000  # for a user
MOST_AT_A_TABLE = 300


def check_room(owner: User | None = None, campaign: Campaign | None = None) -> None:
    if owner:
        check_count(owner.sheets.count())
    if campaign and campaign.sheets.count() >= MOST_AT_A_TABLE:
        raise Refusal(f"A campaign holds at most {MOST_AT_A_TABLE} sheets.")


def check_count(owned: int) -> None:
    if owned >= MOST_SHEETS:
        raise Refusal(
            f"You have {MOST_SHEETS:,} sheets, the most allowed. Empty some from the trash."
        )


def make(
    game: Game,
    table: Table,
    what: str,
    *,
    look: str = "",
    concept: str = "",
    level: int | None = None,
    others: Sequence[Document] = (),
) -> Made:
    """A sheet of some kind, begun from a concept or blank, or a whole one from a recipe."""
    dealer = Dealer(dice.roller(), table, others)
    look = table.look or look or game.usual_look
    if look not in game.looks or concept not in ("", *game.concepts[look]):
        raise Refusal("That is no longer among the choices. Choose again.")
    if what == game.usual_kind:
        return game.begin(look, concept, dealer)
    if what in game.kinds:
        return Made(game.kinds[what].blank())
    if what not in game.recipes:
        raise Refusal("Choose what to make.")
    if level is not None and level not in game.levels:
        raise Refusal(f"Choose a level from {game.levels[0]} to {game.levels[-1]}.", "level")
    return game.recipes[what].make(dealer, game.levels[0] if level is None else level)


def create(
    made: Made,
    author: str,
    owner: User | None = None,
    campaign: Campaign | None = None,
    **columns: object,
) -> Sheet:
    check_room(owner, campaign)
    provenance = Provenance.all(made.sheet, "typed", made.origins)
    return Sheet.start(
        made.sheet, provenance, author, Created(), b"", owner=owner, campaign=campaign, **columns
    )


def duplicate(sheet: Sheet, document: Document, author: str, **columns: object) -> Sheet:
    """It keeps the record of its dice, rerolls and all, but no approval."""
    provenance, how = sheet.provenance.unvouched(), Copied(original=str(sheet))
    return Sheet.start(document, provenance, author, how, sheet.portrait(), **columns)


def named_as_copy(document: Document) -> Document:
    return document.edit(name=f"{document.title[: NAME_LENGTH - 7]} (copy)")


def check(
    access: SheetAccess, document: Document, origins: Mapping[str, Origin] = {}
) -> tuple[Document, Provenance]:
    """What a user's edit would write, given the origins of any new scores. Or else a refusal."""
    sheet, before = access.sheet, access.sheet.document
    if _moves_things_in_play(sheet, document):
        document = document.at_no_cost(before)
    validate_change(access, document)
    validate_no_gain(access, document)
    provenance = sheet.provenance.replacing(before, document)
    if not access.can_waive_rules:
        for slot, origin in origins.items():
            provenance.validate_score(slot, origin, sheet.table)
    elif access.is_gm:
        origins = {s: o if o.roll else o.edit(how="given") for s, o in origins.items()}
    return document, provenance.record(origins)


def _moves_things_in_play(sheet: Sheet, document: Document) -> bool:
    return not document.has_same_things(sheet.document) and not sheet.is_being_made


def save(
    access: SheetAccess, document: Document, origins: Mapping[str, Origin] = {}, summary: str = ""
) -> str:
    """A user's edit. A `summary` is said in place of each change."""
    sheet, before = access.sheet, access.sheet.document
    document, provenance = check(access, document, origins)
    if _moves_things_in_play(sheet, document):
        sheet.mark_things_in_play()
    said = sheet.write(document, access.author, provenance)
    approvals.approve_from_gm_list(sheet, document.entries.keys() - before.entries.keys())
    follow_new_name(access, before.title)
    if said and not sheet.is_gm_list:  # which is no character, and has no limits
        return consequences.explained(summary or said, before, sheet.document, sheet.table)
    return said or UNCHANGED


def follow_new_name(access: SheetAccess, old: str) -> None:
    """In the crew lists that they may edit, so that a renamed character keeps their post."""
    new = access.sheet.document.title  # which it has even while its name is being retyped
    if old == new or access.sheet.document.is_vessel:
        return
    others = [each for each in access.sheets.values() if each is not access]
    if any(each.sheet.document.title.casefold() == old.casefold() for each in others):
        return  # the post may be a namesake's
    is_secret = access.visibility == Visibility.UNSEEN
    for other in others:
        if other.can_edit_part and not (is_secret and other.visibility == Visibility.OPEN):
            listed = other.sheet.document
            if (renamed := listed.with_crew_renamed(old, new)) != listed:
                other.sheet.write(renamed, access.author)
