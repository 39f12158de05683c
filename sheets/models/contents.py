"""What a sheet's columns hold, as the rules see it.

Every page at a table reads every sheet there, and a change alters one or two. So a process keeps the
contents that it has lately worked out, and uses them for as long as the columns are the same.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from threading import Lock

from cachetools import LRUCache

from rules import files
from rules.core.approval import Approvals, Status
from rules.core.building import Petition
from rules.core.document import Document
from rules.core.fields import Json
from sheets.models.base import digest
from sheets.outline import Outline, emblem, outline

MOST_KEPT = 3_000_000  # characters of JSON, or about 200 tables


@dataclass(frozen=True)
class Contents:
    build_data: Json
    trackers: Json
    approvals_data: Json
    needs_approval: bool

    @cached_property
    def document(self) -> Document:
        return files.load(self.build_data).with_trackers(self.trackers)

    @cached_property
    def approvals(self) -> Approvals:
        return Approvals.load(self.approvals_data)

    @cached_property
    def petitions(self) -> Mapping[str, Petition]:
        asked = self.document.petitions() if self.needs_approval else ()
        return {petition.entry.id: petition for petition in asked}

    @cached_property
    def statuses(self) -> Mapping[str, Status]:
        return {key: self.approvals.status(each) for key, each in self.petitions.items()}

    @cached_property
    def playable(self) -> Document:
        """The document without whatever the GM has not approved."""
        return self.playable_with("")

    def playable_with(self, entry_id: str) -> Document:
        """As if the GM had approved this entry too."""
        unapproved = {key for key, status in self.statuses.items() if status != "approved"}
        return self.document.without(unapproved - {entry_id})

    @cached_property
    def outline(self) -> Outline:
        return outline(self.document)

    @cached_property
    def playable_outline(self) -> Outline:
        return self.outline if self.playable is self.document else outline(self.playable)

    @cached_property
    def emblem(self) -> str:
        return emblem(self.document)

    @cached_property
    def emblem_by_name(self) -> str:
        return emblem(self.document, name_only=True)

    @cached_property
    def _text(self) -> str:
        return json.dumps([self.build_data, self.approvals_data, self.needs_approval])

    @cached_property
    def digest(self) -> str:
        """Of all but the trackers."""
        return digest(self._text.encode())

    @cached_property
    def open_digest(self) -> str:
        """The same, without what only its owner and the GM read."""
        return digest(self.playable.fresh.model_dump_json(exclude={"notes"}).encode())


_kept = LRUCache[str, Contents](MOST_KEPT, getsizeof=lambda contents: len(contents._text))
_lock = Lock()


def remembered(key: str, contents: Contents) -> Contents:
    """The equal of these that was last read for this sheet, or else these."""
    with _lock:
        if (earlier := _kept.get(key)) == contents:
            return earlier
        if len(contents._text) <= MOST_KEPT:
            _kept[key] = contents
    return contents
