"""What a GM may offer in place of an entry, and what comes of accepting it."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol, runtime_checkable

from rules.core.approval import Approvals, Counteroffer, Difference, differences, fingerprint
from rules.core.building import Petition
from rules.core.document import Document
from rules.core.entries import Entry
from rules.core.fields import Json
from rules.core.provenance import Origin
from rules.core.refusal import Refusal
from rules.core.things import Thing

# An offer can change these fields, where an entry has them, and no others.
WORDING = ("name", "field", "description", "origin", "rating", "damage", "blocked_by", "attribute")


@runtime_checkable
class Petitioner(Protocol):
    def petition(self) -> Petition: ...


class Reworded(NamedTuple):
    document: Document
    petition: Petition  # even if the entry no longer needs approval


class Terms(NamedTuple):
    """An offer, as it stands now."""

    differences: list[Difference]
    obstacle: str = ""  # to accepting it
    document: Document | None = None  # as it would be
    fingerprint: str = ""
    edits: Mapping[str, object] = {}

    @property
    def is_open(self) -> bool:
        return not self.obstacle


def wording(petition: Petition) -> Json:
    """The values that an offer starts from. A weapon's damage may be its table's."""
    values = {name: value for name, value in petition.entry if name in WORDING}
    if "damage" in petition.content:
        values["damage"] = petition.content["damage"]
    return {name: values[name] for name in WORDING if name in values}


def reworded(document: Document, petition: Petition, edits: Mapping[str, object]) -> Reworded:
    old = petition.entry
    if edits.keys() - wording(petition).keys():
        raise Refusal(f"An offer cannot change that about a {old.noun}.")
    new = old.edit(**edits)
    # With its damage cleared, a weapon that is named after a listed one would become that one.
    if _cost(old) != _cost(new):
        raise Refusal(
            f"An offer cannot change what a {old.noun} costs. Give it a damage.", "damage"
        )
    after = document.replace(new)
    document.validate_change(after)
    assert isinstance(new, Petitioner)
    return Reworded(after, new.petition())


def make(document: Document, petition: Petition, edits: Mapping[str, object]) -> Counteroffer:
    offered = reworded(document, petition, edits).petition
    if offered.content == petition.content:
        raise Refusal("That offer changes nothing. Change something, or approve it as it is.")
    return Counteroffer.build(edits=edits, content=offered.content)


def terms(document: Document, approvals: Approvals, petition: Petition) -> Terms | None:
    """Of the offer that the GM last made for an entry, unless they have decided since."""
    decision = approvals.decisions.get(petition.entry.id)
    if not (decision and decision.offer):
        return None
    changed = differences(petition.entry, decision.content, decision.offer.content)
    try:
        after, offered = _taken(document, approvals, petition)
    except Refusal as refusal:
        return Terms(changed, str(refusal))
    return Terms(changed, "", after, fingerprint(offered), decision.offer.edits)


def accept(document: Document, approvals: Approvals, petition: Petition, seen: str) -> Reworded:
    """Provided that the offer is still the one whose fingerprint was `seen`."""
    taken = _taken(document, approvals, petition)
    if fingerprint(taken.petition) != seen:
        raise Refusal("The GM has made another offer since. Read that one first.")
    return taken


def given(before: Document, after: Document) -> dict[str, Origin]:
    """The origins of new scores that the GM has offered. They are no rerolls, and break no rule."""
    scores = set(after.scores()) - set(before.scores())
    return {score.slot: Origin.build(value=score.value, how="given") for score in scores}


def _cost(entry: Entry) -> object:
    return (entry.worth, entry.prices) if isinstance(entry, Thing) else None


def _taken(document: Document, approvals: Approvals, petition: Petition) -> Reworded:
    """It is checked afresh, as the sheet may have changed, or the offer have come from a file."""
    decision = approvals.decisions.get(petition.entry.id)
    if not (decision and decision.offer):
        raise Refusal("That offer has been withdrawn.")
    if decision.content != petition.content:
        raise Refusal(f"{petition.entry.title} has been edited since, which ended the offer.")
    try:
        taken = reworded(document, petition, decision.offer.edits)
    except Refusal as refusal:
        raise Refusal(f"The offer does not fit the sheet. {refusal.on_screen()}") from None
    if taken.petition.content != decision.offer.content:
        raise Refusal("The offer does not fit the sheet. The GM can make another.")
    return taken
