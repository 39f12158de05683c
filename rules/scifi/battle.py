"""A fight with vessels in it: who holds which station, and who may still fire."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field

from rules.core.document import Document
from rules.core.encounter import MOST_FIGHTERS, Encounter, Fighter, Shot
from rules.core.fields import Line
from rules.core.refusal import Refusal
from rules.scifi.character import ScifiCharacter
from rules.scifi.vehicle import PILOT, Vehicle


class ScifiFighter(Fighter):
    aboard: Line = ""  # the sheet of the vessel whose station this fighter holds
    station: Line = ""  # PILOT, or the id of one of its weapons

    def whereabouts(self, titles: Mapping[str, str]) -> str:
        return f"aboard {titles[self.aboard]}" if self.aboard in titles else ""

    def renamed(self, ids: Mapping[str, str]) -> Self:
        return super().renamed(ids).edit(aboard=ids.get(self.aboard, ""))


class Battle(Encounter):
    fighters: Annotated[tuple[ScifiFighter, ...], Field(max_length=MOST_FIGHTERS)] = ()

    def find(self, sheet: str) -> ScifiFighter:
        fighter = super().find(sheet)
        assert isinstance(fighter, ScifiFighter)
        return fighter

    def leave(self, sheet: str) -> Self:
        left = super().leave(sheet)
        ashore = [f.edit(aboard="", station="") if f.aboard == sheet else f for f in left.fighters]
        return left.edit(fighters=ashore)

    def take_station(self, sheet: str, vessel: str, station: str) -> Self:
        holders = {f.sheet for f in self.fighters if (f.aboard, f.station) == (vessel, station)}
        if vessel and holders - {sheet}:
            raise Refusal("Someone else holds that station.")
        return self.update(self.find(sheet).edit(aboard=vessel, station=station))

    def shots(self, actor: str, sheets: Mapping[str, Document]) -> list[Shot]:
        """A gunner fires their station's weapon, and a pilot any, with their own bonus."""
        fighter, own = self.find(actor), super().shots(actor, sheets)
        gunner, vessel = sheets[actor], sheets.get(fighter.aboard)
        if not (isinstance(gunner, ScifiCharacter) and isinstance(vessel, Vehicle)):
            return own
        mounted = (
            Shot(f"{fighter.aboard}.{each.key}", replace(each, bonus=gunner.ranged), fighter.aboard)
            for each in vessel.mounted_attacks()
            if fighter.station in (PILOT, each.key)
        )
        return [*mounted, *own]

    def marks(self, actor: str, shot: Shot, sheets: Mapping[str, Document]) -> tuple[str, ...]:
        """A vessel's weapon fires once a round, by someone who has not fired yet."""
        vessel, weapon = sheets[shot.source], f"{shot.source}.{shot.attack.key}"
        if not isinstance(vessel, Vehicle):
            return ()
        if weapon in self.fired:
            raise Refusal("That weapon has already fired this round.")
        own_crew = (f"{actor}.crew{number}" for number in range(vessel.gunners))
        for gunner in own_crew if shot.source == actor else [actor]:
            if gunner not in self.fired:
                return weapon, gunner
        raise Refusal("One weapon a person a round, and no gunner is free.")
