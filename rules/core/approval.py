"""The GM's decisions. They are kept beside a sheet, never in it, and name what they cover."""

import hashlib
import json
import re
from collections.abc import Mapping
from typing import Literal, NamedTuple, Self

from rules.core.building import Particulars, Petition
from rules.core.entries import Entry
from rules.core.fields import Line, Model, Text, tidy_word
from rules.core.stored import Stored

Status = Literal["pending", "approved", "changes", "offered", "declined", "withdrawn"]

STATUSES: dict[Status, str] = {
    "pending": "Waiting for the GM",
    "approved": "Approved",
    "changes": "Changes requested",
    "offered": "Offer made",
    "declined": "Declined",
    "withdrawn": "Approval withdrawn",
}
SENT_BACK: tuple[Status, ...] = ("changes", "offered", "declined", "withdrawn")
THREAD_LENGTH = 40
MOST_DECISIONS = 800  # more than a sheet has entries; past it, the oldest go


# Version 1 covered what the screen said. These are its labels, and the words for a weapon's use.
V1_FIELDS = {
    "what_it_does": "description",
    "blocked_with": "blocked_by",
    "range": "ranges",
    "shots_a_load": "shots",
}
V1_USES = {"In the hand": "hand", "In the hand or thrown": "thrown", "Aimed": "aimed"}


class Comment(Model):
    author: Line
    status: Status
    text: Text = ""
    accepts: bool = False  # the approval came by the player's taking an offer


class Counteroffer(Model):
    """What the GM would approve in place of what was asked for."""

    edits: dict[str, str | int]  # to the entry's fields
    content: dict[str, str | int | list[int]]  # what its petition would then cover


class Difference(NamedTuple):
    label: str
    old: str
    new: str


class Decision(Model):
    status: Status
    content: dict[str, str | int | list[int]]
    thread: tuple[Comment, ...] = ()
    number: int = 0  # later decisions have higher ones
    offer: Counteroffer | None = None  # in place of `content`


class Approvals(Stored):
    stored_version = 3

    decisions: dict[str, Decision] = {}  # by entry id

    def upgraded(self, version: int) -> Self:
        if version > 1:
            return self  # version 3 only adds offers
        decisions = self.decisions.items()
        return self.edit(decisions={k: d.edit(content=_values(d.content)) for k, d in decisions})

    def status(self, petition: Petition) -> Status:
        decision = self.decisions.get(petition.entry.id)
        return decision.status if decision and decision.content == petition.content else "pending"

    def refuses(self, petition: Petition) -> bool:
        """Whether the GM has turned down this very content, under any entry."""
        return any(
            d.content == petition.content and d.status != "approved"
            for d in self.decisions.values()
        )

    def thread(self, petition: Petition) -> tuple[Comment, ...]:
        decision = self.decisions.get(petition.entry.id)
        return decision.thread if decision else ()

    def differences(self, petition: Petition) -> list[Difference]:
        """All that has changed since the GM last decided."""
        decision = self.decisions.get(petition.entry.id)
        return differences(petition.entry, decision.content, petition.content) if decision else []

    def decide(
        self, petition: Petition, comment: Comment, offer: Counteroffer | None = None
    ) -> Self:
        """Record the GM's decision, which ends any earlier offer."""
        return self._record(petition, dict(petition.content), comment, offer)

    def answer(self, petition: Petition, author: str, text: str) -> Self:
        """The player's reply, which sends the entry back to the GM. An offer stays open."""
        decision = self.decisions.get(petition.entry.id)
        seen = decision.content if decision else dict(petition.content)
        comment = Comment.build(author=author, status="pending", text=text)
        return self._record(petition, seen, comment, decision.offer if decision else None)

    def renamed(self, ids: Mapping[str, str]) -> Self:
        """For entries that have new ids."""
        return self.edit(
            decisions={ids.get(key, key): each for key, each in self.decisions.items()}
        )

    def _record(
        self, petition: Petition, content: Particulars, comment: Comment, offer: Counteroffer | None
    ) -> Self:
        oldest_first = sorted(self.decisions.items(), key=lambda pair: pair[1].number)
        decision = Decision.build(
            status=comment.status,
            content=content,
            thread=(*self.thread(petition), comment)[-THREAD_LENGTH:],
            number=oldest_first[-1][1].number + 1 if oldest_first else 0,
            offer=offer,
        )
        others = [pair for pair in oldest_first if pair[0] != petition.entry.id]
        return self.edit(
            decisions=dict([*others[1 - MOST_DECISIONS :], (petition.entry.id, decision)])
        )


def differences(entry: Entry, old: Particulars, new: Particulars) -> list[Difference]:
    """In words, and in the order of the entry's fields, which a database may not keep."""
    names = dict.fromkeys([*type(entry).model_fields, *new, *old])
    return [
        Difference(
            entry.label_of(name),
            entry.words_for(name, old.get(name)),
            entry.words_for(name, new.get(name)),
        )
        for name in names
        if old.get(name) != new.get(name)
    ]


def _values(labelled: Particulars) -> Particulars:
    """Turn version 1's labels and words into field names and values."""
    values: dict[str, str | int | list[int]] = {}
    for label, shown in labelled.items():
        name, text = V1_FIELDS.get(label, label), str(shown)
        if name in ("rating", "shots", "ranges") and re.fullmatch(
            r"[0-9]{1,9}(/[0-9]{1,9})*", text
        ):
            numbers = [int(part) for part in text.split("/")]
            values[name] = numbers if name == "ranges" else numbers[0]
        elif name == "use":
            values[name] = V1_USES.get(text, text)
        elif text:
            values[name] = (
                tidy_word(text) if name in ("blocked_by", "attribute", "counts_as") else text
            )
    return values


def fingerprint(petition: Petition) -> str:
    """Sent with a decision, so that it cannot land on text that the GM has not read."""
    return hashlib.sha256(json.dumps(dict(petition.content)).encode()).hexdigest()[:16]
