"""The GM's decisions. They are kept beside a sheet, never in it, and name what they cover."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from typing import Literal, Self

from rules.document import Petition
from rules.fields import Line, Model, Text
from rules.memo import remembered

Status = Literal["pending", "approved", "changes", "declined", "withdrawn"]

STATUSES: dict[Status, str] = {
    "pending": "Waiting for the GM",
    "approved": "Approved",
    "changes": "Changes requested",
    "declined": "Declined",
    "withdrawn": "Approval withdrawn",
}
THREAD_LENGTH = 40
MOST_DECISIONS = 800  # more than a sheet has entries; past it, the oldest go


class Comment(Model):
    author: Line
    status: Status
    text: Text = ""


class Decision(Model):
    status: Status
    content: dict[str, str]
    thread: tuple[Comment, ...] = ()


class Approvals(Model):
    decisions: dict[str, Decision] = {}  # by entry id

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

    def differences(self, petition: Petition) -> Iterator[tuple[str, str, str]]:
        """Name, old and new, for all that has changed since the GM last decided."""
        if decision := self.decisions.get(petition.entry.id):
            for label in {**petition.content, **decision.content}:
                old, new = decision.content.get(label, ""), petition.content.get(label, "")
                if old != new:
                    yield label, old, new

    def decide(self, petition: Petition, comment: Comment) -> Self:
        return self._record(petition, dict(petition.content), comment)

    def answer(self, petition: Petition, author: str, text: str) -> Self:
        """The player's reply, which sends the entry back to the GM."""
        decision = self.decisions.get(petition.entry.id)
        seen = decision.content if decision else dict(petition.content)
        return self._record(
            petition, seen, Comment.build(author=author, status="pending", text=text)
        )

    def renamed(self, ids: Mapping[str, str]) -> Self:
        """For entries that have new ids."""
        return self.edit(
            decisions={ids.get(key, key): each for key, each in self.decisions.items()}
        )

    def _record(self, petition: Petition, content: dict[str, str], comment: Comment) -> Self:
        thread = (*self.thread(petition), comment)[-THREAD_LENGTH:]
        decision = Decision(status=comment.status, content=content, thread=thread)
        others = [pair for pair in self.decisions.items() if pair[0] != petition.entry.id]
        return self.edit(
            decisions=dict([*others[1 - MOST_DECISIONS :], (petition.entry.id, decision)])
        )


@remembered
def fingerprint(petition: Petition) -> str:
    """Sent with a decision, so that it cannot land on text that the GM has not read."""
    return hashlib.sha256(json.dumps(dict(petition.content)).encode()).hexdigest()[:32]
