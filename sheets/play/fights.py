"""A campaign's fight, as one member of the table sees it and moves it on."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from rules.core.dice import Roller
from rules.core.document import Document
from rules.core.encounter import Encounter, kind_of
from rules.core.refusal import Refusal
from rules.core.steps import Step
from sheets.access import Access, SheetAccess
from sheets.campaigns.fights import save_encounter
from sheets.models import Campaign, Sheet
from sheets.play import events, waiting


def controlled(access: Access, key: str) -> SheetAccess:
    """With no key, the sheet whose page this is."""
    found = access if isinstance(access, SheetAccess) and key in ("", access.key) else None
    found = found or access.find(key)
    found.require("can_edit")
    return found


@dataclass
class FightAccess:
    """It keeps nothing, so it is still right after a change."""

    access: Access

    @property
    def campaign(self) -> Campaign:
        if self.access.seat is None:
            raise Refusal("Fights are run in a campaign.")
        return self.access.seat.campaign

    @property
    def encounter(self) -> Encounter:
        return self.campaign.encounter

    @property
    def is_on(self) -> bool:
        """Until one of its fighters is revealed, an ambush is no fight to the players."""
        order = self.encounter.order if self.access.is_seated else ()
        return any(key in self.access.sheets for key in order)

    def has(self, sheet: SheetAccess) -> bool:
        return self.is_on and sheet.key in self.encounter.order

    @property
    def fighters(self) -> list[SheetAccess]:
        """Those that they know of, in order."""
        return [
            self.access.sheets[key] for key in self.encounter.order if key in self.access.sheets
        ]

    @property
    def known(self) -> dict[str, Document]:
        return {each.key: each.sheet.playable for each in self.fighters}

    @property
    def readable(self) -> dict[str, Document]:
        return {each.key: each.sheet.playable for each in self.fighters if each.can_read}

    @property
    def everyone(self) -> dict[str, Document]:
        """At the table, seen or not: for the rules, and never to show."""
        return {key: each.sheet.document for key, each in self.access.everyone.items()}

    @property
    def npcs(self) -> set[str]:
        return {key for key, each in self.access.everyone.items() if each.sheet.is_npc}

    @property
    def idle(self) -> set[str]:
        """Those whom the turn passes by, seen or not."""
        return self.encounter.idle(self.everyone, self.npcs)

    @property
    def is_won(self) -> bool:
        return self.encounter.is_won(self.known)

    def vessel_of(self, sheet: SheetAccess) -> SheetAccess | None:
        """The vessel that it is aboard, if the reader knows of one."""
        key = self.encounter.vessel_of(sheet.key) if self.has(sheet) else ""
        return self.access.sheets.get(key)

    @property
    def as_seen(self) -> Encounter:
        """During an unseen NPC's turn, players are already at the next."""
        if self.encounter.up in self.access.sheets:  # every page asks, and `idle` is dear
            return self.encounter
        unseen = set(self.encounter.order) - self.access.sheets.keys()
        return self.encounter.past(unseen, self.idle)

    @property
    def up(self) -> SheetAccess | None:
        return self.access.sheets.get(self.as_seen.up) if self.is_on else None

    @property
    def next_up(self) -> SheetAccess | None:
        """This round, of those that they know of."""
        waiting = self.as_seen.still_to_act(self.idle)
        return next((self.access.sheets[key] for key in waiting if key in self.access.sheets), None)

    @property
    def absent(self) -> list[SheetAccess]:
        return [each for each in self.access.sheets.values() if not self.has(each)]

    @property
    def absent_kinds(self) -> dict[str, list[SheetAccess]]:
        """The NPCs who could still fight, by their kind."""
        kinds = defaultdict(list)
        for each in self.absent:
            if each.sheet.is_npc and not each.sheet.document.state:
                kinds[kind_of(each.sheet.document)].append(each)
        return kinds

    def enlist(self, newcomers: Iterable[Sheet]) -> str:
        before = self.encounter
        self.access.forget()  # some may be new to the table
        keys = [sheet.pk for sheet in newcomers]
        self.campaign.set_encounter(before.join(keys, self.everyone, self.npcs))
        names = [str(each.sheet) for each in self.fighters if each.key not in before.order]
        return f"In the fight: {', '.join(names) or 'nobody new'}."

    def roll_order(self, encounter: Encounter, roller: Roller, secret: bool) -> str:
        return self._settle(*self.campaign.game.reordered(encounter, self.idle, roller), secret)

    def move_on(self, to: Encounter, roller: Roller, secret: bool = False) -> str:
        to, order_rolls = self.campaign.game.moved_on(self.encounter, to, self.idle, roller)
        return self._settle(to, order_rolls, secret)

    def _settle(self, to: Encounter, order_rolls: list[Step], secret: bool) -> str:
        if entry := save_encounter(self.campaign, to, order_rolls, self.access.author, secret):
            return entry.spoken(self.access.is_gm)
        number = self.as_seen.round
        return f"Round {number}: {self.up.sheet} is up." if self.up else f"Round {number}."

    def end(self, roller: Roller) -> str:
        """No blow is left in the air."""
        for each in waiting.rolls(self.access):
            if each.is_block:
                each.roll(roller)
        event = events.FightEnded(rounds=self.encounter.round)
        self.campaign.set_encounter(self.encounter.ended())
        return str(self.access.record(event))
