"""Making sheets, and a user's edits to them."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from rules.core import consequences
from rules.core.dealing import Dealer, Made
from rules.core.document import Document
from rules.core.fields import NAME_LENGTH
from rules.core.game import Game
from rules.core.provenance import Origin, Provenance
from rules.core.refusal import Refusal
from rules.core.table import Table
from sheets.access import SheetAccess
from sheets.approvals import services as approvals
from sheets.builder.events import Copied, Created, Restored, Undone
from sheets.models import Campaign, Revision, Sheet, User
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
    dealer, look = (
        Dealer(dice.roller(), table, others),
        table.look or look or game.usual_look,
    )
    if look not in game.looks or concept not in ("", *game.concepts[look]):
        raise Refusal("That is no longer among the choices. Choose again.")
    if what == next(iter(game.kinds)):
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
    access.validate_change(document)
    access.validate_no_gain(document)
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
    if said and not sheet.is_gm_list:  # which is no character, and has no limits
        return consequences.explained(summary or said, before, sheet.document, sheet.table)
    return said or UNCHANGED


def undo(access: SheetAccess, seen: int) -> str:
    """The latest edit, unless it is someone else's and later than the revision that was `seen`."""
    sheet = access.sheet
    since = (
        sheet.revisions.filter(number__gte=seen)
        .order_by("number")
        .only("sheet", "author", "undo_to")
    )
    for before, after in pairwise(since):
        if after.undo_to != before.undo_to and after.author != access.author:
            raise Refusal(f"{after.author} has just changed this sheet. Check it, then undo again.")
    number = sheet.undo_to
    while number is not None:
        revision = sheet.revisions.get(number=number)
        # Release 1.0 also stopped at changes of house rules, which leave nothing to take back.
        if (_as_of(access, revision), revision.picture) != (sheet.document, sheet.picture):
            return _go_back(access, revision, undoing=True)
        number = revision.undo_to
    raise Refusal("There is nothing left to undo.")


def just_rewarded(access: SheetAccess) -> list[str]:
    """The labels of what this GM's latest change gave the sheet, which Undo would pass by."""
    sheet = access.sheet
    latest = list(sheet.revisions.order_by("-number")[:2]) if access.is_gm else []
    if len(latest) < 2 or latest[0].author != access.author:
        return []
    after, before = (revision.document for revision in latest)
    changed = (name for name in after.earned if getattr(after, name) != getattr(before, name))
    return [after.label_of(name) for name in changed]


def restore(access: SheetAccess, number: int) -> str:
    revision = access.sheet.revisions.filter(number=number).first()
    if revision is None:
        raise Refusal("There is no such revision.")
    return _go_back(access, revision, undoing=False)


def _as_of(access: SheetAccess, revision: Revision) -> Document:
    """What play has moved or used up, and what a campaign has set or awarded, stay as they are."""
    sheet, now = access.sheet, access.sheet.document
    document = revision.document.with_fields_of(now, [now.purse])
    if _keeps_things(access, revision):
        document = document.with_fields_of(now, now.belongings())
    if not sheet.is_being_made:
        document = document.with_fields_of(now, now.starting_fields).with_balance(now.balance)
    document = document.with_trackers(now.trackers())
    return document.under(sheet.table).with_earnings(now) if sheet.campaign else document


def _keeps_things(access: SheetAccess, revision: Revision) -> bool:
    """Whether going back to it would take back a trade, or a player would overrule the GM."""
    sheet = access.sheet
    if revision.document.has_same_things(sheet.document.fresh) or sheet.is_being_made:
        return False
    if sheet.things_since is None or revision.number < sheet.things_since:
        return True
    by_others = sheet.revisions.filter(number__gt=revision.number).exclude(author=access.author)
    return not access.can_waive_rules and by_others.exists()


def _go_back(access: SheetAccess, revision: Revision, undoing: bool) -> str:
    """An old revision as a new one."""
    sheet = access.sheet
    document, keeps_things = _as_of(access, revision), _keeps_things(access, revision)
    access.validate_change(document, restoring=True)
    then = revision.provenance
    if revision.campaign_id != sheet.campaign_id:
        then = then.unvouched()
        access.validate_no_gain(document)
    if not access.can_waive_rules:
        then.validate_restore(sheet.document, document, sheet.table)
    provenance = sheet.provenance.edit(origins=sheet.provenance.origins | then.origins)
    lost = bool(revision.picture) and not sheet.portraits.filter(digest=revision.picture).exists()
    how = (
        Undone()
        if undoing and not lost
        else Restored(number=revision.number, without_portrait=lost)
    )
    picture = None if lost else revision.picture
    said = sheet.write(
        document, access.author, provenance, how, revision if undoing else None, picture
    )
    return f"{said}. Things and money stay as play has left them." if keeps_things else said
