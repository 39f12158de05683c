"""What a fight shows of its vessels, and of whom a leader directs."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, cast

from rules.core.situation import Situation
from rules.scifi import feats
from rules.scifi.battle import Battle, ScifiFighter
from rules.scifi.character import ScifiCharacter
from rules.scifi.vehicle import PILOT, Vehicle
from sheets.access import SheetAccess
from sheets.play.fights import FightAccess


class Occupant(NamedTuple):
    access: SheetAccess
    post: str


class Deck(NamedTuple):
    vessel: SheetAccess
    occupants: list[Occupant]
    # For the fighter whose page or turn it is.
    free_stations: dict[str, str]
    way_aboard: str  # the label of going there with no station, unless they are there already


class Follower(NamedTuple):
    access: SheetAccess
    target: SheetAccess | None


@dataclass
class BattlePresenter:
    fight: FightAccess
    actor: SheetAccess | None

    @property
    def battle(self) -> Battle:
        return cast(Battle, self.fight.encounter)

    @cached_property
    def mover(self) -> ScifiFighter | None:
        """The actor, if that is a person in this fight whom the reader can move."""
        actor = self.actor
        if not (
            actor and self.fight.has(actor) and isinstance(actor.sheet.document, ScifiCharacter)
        ):
            return None
        return (
            self.battle.find(actor.key) if actor.is_gm or not actor.sheet.document.state else None
        )

    @cached_property
    def decks(self) -> list[Deck]:
        vessels = (each for each in self.fight.fighters if isinstance(each.sheet.document, Vehicle))
        return [self._deck(each) for each in sorted(vessels, key=lambda each: each.sheet.created)]

    def _deck(self, vessel: SheetAccess) -> Deck:
        battle, mover, known = self.battle, self.mover, self.fight.known
        posts = cast(Vehicle, vessel.sheet.document).posts()
        side = battle.find(vessel.key).foe

        def post(fighter: ScifiFighter) -> str:
            if battle.holder(vessel.key, fighter.station, known) != fighter.sheet:
                return known[fighter.sheet].state or (
                    "Passenger" if fighter.foe == side else "Boarder"
                )
            is_named = vessel.can_read or fighter.station == PILOT
            return posts.get(fighter.station, "Gunner") if is_named else "Gunner"

        seen = (fighter for fighter in battle.aboard(vessel.key) if fighter.sheet in known)
        occupants = [Occupant(self.fight.access.sheets[each.sheet], post(each)) for each in seen]
        if mover is None:
            return Deck(vessel, occupants, {}, "")
        free = battle.free_stations(mover.sheet, vessel.key, known) if vessel.can_read else {}
        if mover.aboard == vessel.key:
            return Deck(vessel, occupants, free, "Leave the post" if mover.station else "")
        return Deck(vessel, occupants, free, "Go aboard" if mover.foe == side else "Board it")

    @property
    def comes_first(self) -> bool:
        """A passenger with nobody to fight is shown the free stations before any attack."""
        mover = self.mover
        if not mover or mover.station or self.battle.likely_targets(mover.sheet, self.fight.known):
            return False
        return any(deck.free_stations for deck in self.decks if deck.vessel.key == mover.aboard)

    # Leadership

    @cached_property
    def followers(self) -> list[Follower]:
        """The allied NPCs that the actor could direct."""
        if not (self.mover and self.actor and not self.actor.sheet.is_npc):
            return []
        sheets = self.fight.access.sheets
        return [
            Follower(each, sheets.get(self.battle.ordered_target(each.key)))
            for each in self.fight.fighters
            if each.sheet.is_npc and not each.sheet.document.state
            if self.battle.find(each.key).foe == self.mover.foe
        ]

    @property
    def leads(self) -> int | None:
        """How many allies the actor directs, once this round's roll has been made."""
        return self.battle.leading.get(self.actor.key) if self.actor else None

    @property
    def can_roll_to_lead(self) -> bool:
        """Once a round, though a GM may roll a failure again."""
        return self.leads is None or (self.fight.access.is_gm and not self.leads)

    def chance_to_lead(self, situation: Situation) -> Fraction | None:
        assert self.actor
        character = cast(ScifiCharacter, self.actor.sheet.playable)
        return dict(feats.chances(character, ["Leadership"], situation.ease)).get("Leadership")
