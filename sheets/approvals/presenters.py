"""What the inbox's templates lay out."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from rules.core import counteroffers
from rules.core.appraisal import Worth
from rules.core.approval import Comment, Difference, Status, fingerprint
from rules.core.building import Petition
from rules.core.counteroffers import Terms
from rules.core.matching import Match
from rules.core.provenance import HOW
from sheets.approvals.forms import Request
from sheets.models import Sheet


class Particular(NamedTuple):
    label: str
    text: str
    note: str


@dataclass
class Item:
    """An entry that needs approval, or has it."""

    sheet: Sheet
    petition: Petition
    status: Status

    @property
    def key(self) -> str:
        return f"{self.sheet.pk}.{self.petition.entry.id}"

    @cached_property
    def request(self) -> Request:
        return Request(self.sheet.pk, self.petition.entry.id, fingerprint(self.petition))

    @property
    def list_name(self) -> str:
        return self.sheet.document.find(self.petition.entry.id)[0]

    @property
    def thread(self) -> tuple[Comment, ...]:
        return self.sheet.approvals.thread(self.petition)

    @property
    def commented(self) -> bool:
        return any(comment.text for comment in self.thread[-1:])

    @property
    def differences(self) -> list[Difference]:
        return self.sheet.approvals.differences(self.petition)

    @cached_property
    def offer(self) -> Terms | None:
        return counteroffers.terms(self.sheet.document, self.sheet.approvals, self.petition)

    @property
    def offer_key(self) -> str:
        """By which the address opens its form for an offer."""
        return f"offer.{self.key}"

    @property
    def is_undecided(self) -> bool:
        return self.status in ("pending", "offered")

    @property
    def particulars(self) -> list[Particular]:
        entry, sheet = self.petition.entry, self.sheet
        scores = (score for score in sheet.document.scores() if score.slot == entry.id)
        how = "".join(HOW[origin.how] for s in scores if (origin := sheet.provenance.origin(s)))
        notes = {"rating": how}  # whether it was rolled here or typed, say
        return [
            Particular(entry.label_of(name), entry.words_for(name, value), notes.get(name, ""))
            for name, value in self.petition.content.items()
            if name != "name"
        ]


class Peer(NamedTuple):
    sheet: Sheet
    bests: list[Worth | None]  # its attack, then one for each list


class Best(NamedTuple):
    """The party's hardest-hitting attack."""

    sheet: Sheet
    name: str
    damage: Fraction


class Comparison(NamedTuple):
    """An attack beside the party's best. It tells of other sheets, so it is for GMs alone."""

    best: Best
    times: Fraction
    is_far_ahead: bool
    matches: list[Match]
    offered: Fraction | None  # the damage that the open offer would come to
