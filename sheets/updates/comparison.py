"""An uploaded file beside its sheet: what differs, what is newer, and what its user may take."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from rules import merging
from rules.core.document import Document
from rules.core.provenance import Origin
from rules.core.refusal import Refusal
from rules.merging import BALANCE, Difference
from sheets.access import SheetAccess
from sheets.builder import services as builder
from sheets.exchange import uploads
from sheets.exchange.uploads import PORTRAIT
from sheets.models import SheetUpload
from sheets.models.base import digest
from sheets.updates import services

REVISIONS_COMPARED = 40


class Choice(NamedTuple):
    difference: Difference
    is_news: bool  # or else the sheet has moved on since the file was made
    obstacle: str


class Comparison:
    def __init__(self, access: SheetAccess, upload: SheetUpload) -> None:
        self.access, self.upload, self.sheet = access, upload, access.sheet
        self.ours = self.sheet.document
        self.theirs = uploads.comparable(self.sheet, upload.document)
        self.keys = uploads.differing(self.sheet, self.theirs, bytes(upload.portrait))

    @cached_property
    def differences(self) -> list[Difference]:
        return [
            Difference(
                key, "Portrait", "A picture" if self.sheet.picture else "", "Another picture"
            )
            if key == PORTRAIT
            else merging.difference(self.ours, self.theirs, key)
            for key in self.keys
        ]

    @cached_property
    def choices(self) -> list[Choice]:
        news, obstacles = self._news, self._obstacles
        return [
            Choice(each, each.key in news, obstacles.get(each.key, "")) for each in self.differences
        ]

    @cached_property
    def _news(self) -> set[str]:
        """What was typed into a PDF, or else how the file departs from the revision most like it."""
        if self.upload.typed:
            return set(self.upload.typed)
        revisions = list(self.sheet.revisions.order_by("-number")[:REVISIONS_COMPARED])
        build = self.theirs.fresh
        departures = (
            merging.differing(uploads.comparable(self.sheet, each.document), build)
            for each in revisions
        )
        news = min(departures, key=len)
        is_merely_old = not news and any(not merging.is_tracker(k) for k in self._document_keys)
        trackers = () if is_merely_old else filter(merging.is_tracker, self.keys)
        is_new_picture = not self.sheet.revisions.filter(picture=self._picture).exists()
        return {*news, *trackers, *([PORTRAIT] if is_new_picture else [])}

    @property
    def _document_keys(self) -> list[str]:
        return [key for key in self.keys if key != PORTRAIT]

    @property
    def _picture(self) -> str:
        return digest(bytes(self.upload.portrait))

    @cached_property
    def _obstacles(self) -> dict[str, str]:
        """Some parts fit only with others, such as gear and its price, so each is tried again."""
        left = dict.fromkeys(self._document_keys, "")
        if not self._refusal(left):
            return {}
        taken: list[str] = []
        for key in [*left, *left]:
            if key in left:
                left[key] = self._refusal([*taken, key])
                if not left[key]:
                    taken.append(key)
                    del left[key]
        return left

    def _refusal(self, keys: Collection[str]) -> str:
        try:
            after = merging.merged(self.ours, self.theirs, keys)
            builder.check(self.access, *self._edit(after))
        except Refusal as refusal:
            return refusal.on_screen(beside_field=False)
        return ""

    def _edit(self, after: Document) -> tuple[Document, dict[str, Origin]]:
        """The part that is an edit to the build, with the origins of its new scores."""
        ours = self.ours
        services.check_tallies(self.access, after)
        for name in () if self.access.can_waive_rules else ours.set_by_gm:
            if getattr(after, name, None) != getattr(ours, name, None):
                raise Refusal(f"{ours.label_of(name)}: only the GM can change that.")
        # Starting gear is paid for with the edit. Any other money moves as a trade.
        balance = min(ours.balance, after.balance) if self.sheet.is_being_made else ours.balance
        build = after.with_trackers(after.trackers() | ours.trackers()).with_balance(balance)
        old = {score.slot: score.value for score in ours.scores()}
        origins = {
            score.slot: Origin(value=score.value, how="imported")
            for score in after.scores()
            if score.value not in (None, old.get(score.slot))
        }
        return build, origins

    def take(self, keys: Collection[str]) -> list[str]:
        """Update the sheet. Says what happened, a sentence at a time."""
        access, sheet = self.access, self.sheet
        after = merging.merged(self.ours, self.theirs, keys)
        build, origins = self._edit(after)
        said = (
            [builder.save(access, build, origins).rstrip(".") + "."] if build != self.ours else []
        )
        if PORTRAIT in keys:
            picture = sheet.keep_portrait(bytes(self.upload.portrait))
            said.append(f"{sheet.write(sheet.document, access.author, picture=picture)}.")
        said += services.set_tallies(access, after)
        return said + (services.set_belongings(access, after.balance) if BALANCE in keys else [])
