"""An uploaded file beside its sheet: what differs, what its user may take, and taking it."""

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
from sheets.models import Sheet, SheetUpload
from sheets.updates import services

NAMESAKES_SHOWN = 3


class Choice(NamedTuple):
    difference: Difference
    is_newer: bool
    obstacle: str


class Comparison:
    def __init__(self, access: SheetAccess, upload: SheetUpload) -> None:
        self.access, self.upload, self.sheet = access, upload, access.sheet
        self.ours = self.sheet.document
        self.theirs = uploads.comparable(self.sheet, upload.document)
        self.keys = uploads.differing(self.sheet, self.theirs, bytes(upload.portrait))

    @property
    def namesakes(self) -> list[Sheet]:
        """The other sheets that the file may be meant for."""
        found = uploads.namesakes(self.upload.user, self.upload.document)
        return [sheet for sheet in found if sheet != self.sheet][:NAMESAKES_SHOWN]

    @cached_property
    def differences(self) -> list[Difference]:
        picture = Difference(
            PORTRAIT, "Portrait", self.sheet.picture and "A picture", "A new picture"
        )
        return [
            picture if key == PORTRAIT else merging.difference(self.ours, self.theirs, key)
            for key in self.keys
        ]

    @cached_property
    def choices(self) -> list[Choice]:
        taken: list[str] = []
        obstacles = self._sift(self.keys, taken)
        if taken:  # some parts fit only after others, as a weapon does after its skill
            obstacles = self._sift(list(obstacles), taken)
        return [
            Choice(each, each.key in self.upload.newer, obstacles.get(each.key, ""))
            for each in self.differences
        ]

    def _sift(self, keys: list[str], taken: list[str]) -> dict[str, str]:
        """Adds to `taken` those that can go with it, by halves. Returns why the others cannot."""
        try:
            self._merged([*taken, *keys])
        except Refusal as refusal:
            if len(keys) <= 1:
                return dict.fromkeys(keys, refusal.on_screen())
            half = len(keys) // 2
            return self._sift(keys[:half], taken) | self._sift(keys[half:], taken)
        taken += keys
        return {}

    def _merged(self, keys: Collection[str]) -> Document:
        """Or a refusal, if its user may not take these parts together."""
        after = merging.merged(self.ours, self.theirs, keys)
        services.check_tallies(self.access, after)
        saved, _ = builder.check(self.access, self._build(after), self._origins(after))
        if BALANCE in keys and self.sheet.is_the_partys:
            raise Refusal("The party’s vessel trades from the party’s purse.")
        if self._counts_money(keys) and after.balance < -saved.debt:
            raise Refusal(f"That would leave {after.title} in debt.")
        return after

    def _counts_money(self, keys: Collection[str]) -> bool:
        """Unless it was left unticked, the sheet ends with as much as the file has."""
        return BALANCE in keys or BALANCE not in self.keys

    def _build(self, after: Document) -> Document:
        """What is an edit in the builder. Money and wounds are play, for a sheet that can play."""
        if not self.sheet.can_play:
            return after
        ours = self.ours
        unhurt = after.with_trackers(after.trackers() | ours.trackers())
        return unhurt.with_fields_of(ours, [ours.purse])

    def _origins(self, after: Document) -> dict[str, Origin]:
        old = {score.slot: score.value for score in self.ours.scores()}
        return {
            score.slot: Origin(value=score.value, how="imported")
            for score in after.scores()
            if score.value is not None and score.value != old.get(score.slot)
        }

    def take(self, keys: Collection[str]) -> str:
        """Update the sheet, and say what happened."""
        access, sheet, also = self.access, self.sheet, ""
        after = self._merged(keys)
        builder.save(access, self._build(after), self._origins(after))
        services.set_tallies(access, after)
        if self._counts_money(keys) and after.balance != sheet.document.balance:
            also = services.set_belongings(access, after.balance)
        if PORTRAIT in keys:
            picture = sheet.keep_portrait(bytes(self.upload.portrait))
            also += f" {sheet.write(sheet.document, access.author, picture=picture)}."
        return services.summary(self.ours, sheet.document, also.strip())
