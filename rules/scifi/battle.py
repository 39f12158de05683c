"""A fight with vessels in it: who is aboard which, at what station, and who may still fire."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field

from rules.core.attempts import cannot_attack
from rules.core.document import Document
from rules.core.encounter import MOST_FIGHTERS, Encounter, Fighter, Sheets, Shot
from rules.core.fields import Line, Model, Points
from rules.core.refusal import Refusal
from rules.scifi.attack import ScifiAttack
from rules.scifi.character import ScifiCharacter
from rules.scifi.vehicle import PILOT, Vehicle


class Berth(Model):
    aboard: Line = ""  # the vessel's sheet; none is on foot
    station: Line = ""  # PILOT, or the id of one of its weapons; none is a passenger or boarder


class ScifiFighter(Fighter, Berth):
    def renamed(self, ids: Mapping[str, str]) -> Self:
        return super().renamed(ids).edit(aboard=ids.get(self.aboard, ""))


class Orders(Model):
    leader: Line
    target: Line


class Battle(Encounter):
    round_fields = (*Encounter.round_fields, "leading", "orders")

    fighters: Annotated[tuple[ScifiFighter, ...], Field(max_length=MOST_FIGHTERS)] = ()
    usual: dict[Line, Berth] = {}  # by person, kept from one fight to the next
    leading: dict[Line, Points] = {}  # who has tried Leadership this round, and how many follow
    orders: dict[Line, Orders] = {}  # by the ally who has them

    def find(self, sheet: str) -> ScifiFighter:
        fighter = super().find(sheet)
        assert isinstance(fighter, ScifiFighter)
        return fighter

    def ended(self) -> Self:
        return super().ended().edit(usual=self.usual)

    def forget(self, sheet: str) -> Self:
        kept = {key: each for key, each in self.usual.items() if sheet not in (key, each.aboard)}
        return self.edit(usual=kept)

    def renamed(self, ids: Mapping[str, str]) -> Self:
        usual = {
            ids[key]: berth.edit(aboard=ids[berth.aboard])
            for key, berth in self.usual.items()
            if key in ids and berth.aboard in ids
        }
        leading = {ids[key]: count for key, count in self.leading.items() if key in ids}
        orders = {
            ids[key]: Orders(leader=ids[each.leader], target=ids[each.target])
            for key, each in self.orders.items()
            if {key, each.leader, each.target} <= ids.keys()
        }
        return super().renamed(ids).edit(usual=usual, leading=leading, orders=orders)

    # Aboard

    def join(self, newcomers: Iterable[str], sheets: Sheets, npcs: Collection[str]) -> Self:
        """A vessel brings its crew, and people start aboard a vessel of their own side."""
        new = [key for key in newcomers if key not in self.order]
        vessels, battle = _vessels(new, sheets), super().join(new, sheets, npcs)
        for vessel in vessels:
            # The party's vessel may have NPCs in its crew, but an NPC's brings no player along.
            is_npc = vessel in npcs
            crew = [
                key
                for key in sheets
                if (key in npcs or not is_npc) and not sheets[key].gone
                if self._post(key, vessel, sheets) is not None
            ]
            battle = super(Battle, battle).join(crew, sheets, crew if is_npc else ())
        # Once the fight has begun, a vessel that arrives sweeps nobody up.
        waiting = [] if self.has_begun else [f.sheet for f in self.fighters if not f.aboard]
        battle = battle._embark(waiting, vessels, sheets)
        arrived = [key for key in battle.order if key not in self.order]
        return battle._embark(arrived, _vessels(battle.order, sheets), sheets)

    def _post(self, person: str, vessel: str, sheets: Sheets) -> str | None:
        """Their usual station: the last that they took, or else the one in the vessel's crew list."""
        document, name = sheets[vessel], sheets[person].title
        if not (isinstance(document, Vehicle) and isinstance(sheets[person], ScifiCharacter)):
            return None
        if (berth := self.usual.get(person)) and berth.aboard == vessel:
            return berth.station if berth.station in document.posts() else ""
        listed = (each for each in document.stations if each.is_held_by(name))
        return next((PILOT if each.post == PILOT else each.weapon for each in listed), None)

    def _embark(self, people: Iterable[str], vessels: list[str], sheets: Sheets) -> Self:
        battle = self
        for person in sorted(people, key=lambda key: key not in self.usual):
            fighter = self.find(person)
            own = [key for key in vessels if self.find(key).foe == fighter.foe]
            if own and isinstance(sheets.get(person), ScifiCharacter):
                posts = {key: self._post(person, key, sheets) for key in own}
                vessel = next((key for key, post in posts.items() if post is not None), own[0])
                station = posts[vessel] or ""
                if battle.holder(vessel, station, sheets) or sheets[person].state:
                    station = ""
                battle = battle.update(fighter.edit(aboard=vessel, station=station))
        return battle

    def leave(self, sheet: str, idle: Collection[str]) -> Self:
        left = super().leave(sheet, idle)
        ashore = [f.edit(aboard="", station="") if f.aboard == sheet else f for f in left.fighters]
        return left.edit(fighters=ashore)

    def idle(self, sheets: Sheets, npcs: Collection[str]) -> set[str]:
        """The players' vessel too, once they can fire all of its weapons from their stations."""
        players = {key: each for key, each in sheets.items() if key not in npcs}
        manned = (key for key in _vessels(self.order, players) if self._is_manned(key, players))
        return super().idle(sheets, npcs) | set(manned)

    def _is_manned(self, vessel: str, sheets: Sheets) -> bool:
        """A pilot can make up for one gunner."""
        stations = [PILOT, *(each.key for each in sheets[vessel].attacks())]
        held = sum(bool(self.holder(vessel, each, sheets)) for each in stations)
        return held >= max(1, len(stations) - 1)

    def next_turn(self, idle: Collection[str]) -> Self:
        """The fallen lose their stations only now, so that undoing a wound at once restores one."""
        return super().next_turn(idle)._relieve(idle)

    def next_round(self, idle: Collection[str]) -> Self:
        return super().next_round(idle)._relieve(idle)

    def change_sides(self, sheets: Iterable[str]) -> Self:
        """Nobody holds a post on a vessel of the other side."""
        turned = super().change_sides(sheets)
        sides = {each.sheet: each.foe for each in turned.fighters}
        return turned._relieve({f.sheet for f in turned.fighters if sides.get(f.aboard) != f.foe})

    def _relieve(self, people: Collection[str]) -> Self:
        return self.edit(
            fighters=[f.edit(station="") if f.sheet in people else f for f in self.fighters]
        )

    def aboard(self, vessel: str) -> list[ScifiFighter]:
        return [fighter for fighter in self.fighters if fighter.aboard == vessel]

    def holder(self, vessel: str, station: str, sheets: Sheets) -> str:
        """Whoever falls leaves their post."""
        there = (f.sheet for f in self.aboard(vessel) if station and f.station == station)
        return next((key for key in there if key in sheets and not sheets[key].state), "")

    def free_stations(self, person: str, vessel: str, sheets: Sheets) -> dict[str, str]:
        """The stations that this person could take, with their names."""
        document = sheets[vessel]
        is_own = self.find(vessel).foe == self.find(person).foe
        posts = document.posts() if isinstance(document, Vehicle) and is_own else {}
        free = {key: name for key, name in posts.items() if not self.holder(vessel, key, sheets)}
        return {} if sheets[person].state else free

    def go_to(self, person: str, berth: Berth, sheets: Sheets) -> Self:
        """On foot, aboard a vessel, or to one of its stations."""
        fighter, document, vessel = self.find(person), sheets[person], sheets.get(berth.aboard)
        if not isinstance(document, ScifiCharacter):
            raise Refusal(f"{document.title} is a vessel, and cannot board another.")
        if berth.aboard and not (isinstance(vessel, Vehicle) and berth.aboard in self.order):
            raise Refusal("That vessel is no longer in this fight.")
        is_own = bool(berth.aboard) and self.find(berth.aboard).foe == fighter.foe
        if berth.station and not is_own:
            raise Refusal("A station must be on a vessel of their own side.")
        if berth.station and berth.station not in self.free_stations(person, berth.aboard, sheets):
            raise Refusal(
                cannot_attack(document) or "Someone else holds that station, or it has gone."
            )
        there = (f for f in self.aboard(berth.aboard) if f.station == berth.station)
        moved = self._relieve({f.sheet for f in there}).update(fighter.edit(**dict(berth)))
        has_post = person in self.usual or (is_own and self._post(person, berth.aboard, sheets))
        # To step down, or to come back from a boarding, does not cost them their usual post.
        if is_own and (berth.station or not has_post):
            others = {
                k: each for k, each in self.usual.items() if not berth.station or each != berth
            }
            return moved.edit(usual=others | {person: berth})
        return moved

    def vessel_of(self, sheet: str) -> str:
        return self.find(sheet).aboard

    def whereabouts(self, sheet: str, sheets: Sheets) -> str:
        fighter = self.find(sheet)
        if fighter.aboard not in sheets:
            return "out of reach" if fighter.aboard else ""
        vessel = sheets[fighter.aboard].title
        if not fighter.station or sheets[sheet].state:
            return f"aboard {vessel}"
        return f"{'pilot' if fighter.station == PILOT else 'gunner'} aboard {vessel}"

    # Attacks

    def outlook(self, actor: str) -> str:
        return f"{self.find(actor).aboard}.{self.ordered_target(actor)}"

    def in_reach(self, actor: str, target: str) -> bool:
        """Those aboard cannot be targeted from outside."""
        inside = self.find(target).aboard
        return super().in_reach(actor, target) and inside in ("", self.find(actor).aboard)

    def likely_targets(self, actor: str, sheets: Sheets) -> list[str]:
        """Foes in the same place come first. A vessel aims only at vessels, and so do its gunners."""
        fighter, foes = self.find(actor), super().likely_targets(actor, sheets)
        vessels = [key for key in _vessels(foes, sheets) if key != fighter.aboard]
        if isinstance(sheets[actor], Vehicle):
            return vessels
        people = [key for key in foes if not isinstance(sheets[key], Vehicle)]
        beside = [key for key in people if self.find(key).aboard == fighter.aboard]
        is_passenger = fighter.aboard and not fighter.station
        return beside or ([] if is_passenger else vessels)

    def usual_target(self, actor: str, sheets: Sheets) -> str:
        ordered = self.ordered_target(actor)
        if ordered in sheets and not sheets[ordered].state and self.in_reach(actor, ordered):
            return ordered
        return super().usual_target(actor, sheets)

    def shots(self, actor: str, sheets: Sheets) -> list[Shot]:
        """A gunner fires their station's weapon, and a pilot any, with their own bonus."""
        fighter, own = self.find(actor), super().shots(actor, sheets)
        gunner, vessel = sheets[actor], sheets.get(fighter.aboard)
        if not (isinstance(gunner, ScifiCharacter) and isinstance(vessel, Vehicle)) or gunner.state:
            return own
        mounted = (
            Shot(f"{fighter.aboard}.{each.key}", replace(each, bonus=gunner.ranged), fighter.aboard)
            for each in vessel.mounted_attacks()
            if fighter.station in (PILOT, each.key)
        )
        return [*mounted, *own]

    def is_usual(self, shot: Shot, target: Document) -> bool:
        """A vessel's weapons are for vessels, and nobody aboard one fires their own at another."""
        if isinstance(target, Vehicle):
            return _is_mounted(shot) or not self.find(shot.source).aboard
        return not _is_mounted(shot)

    def caution(self, shot: Shot, target: Document) -> str:
        return "seldom harms a hull" if target.is_vessel and not _is_mounted(shot) else ""

    def validate_aim(self, actor: str, shot: Shot, target: str) -> None:
        inside = self.find(target).aboard
        if _is_mounted(shot) and shot.source in (target, inside):
            raise Refusal("No vessel fires into itself.")
        if inside and not self.in_reach(actor, target) and actor != target:
            raise Refusal("They are aboard a vessel, and cannot be hit from outside it.")
        super().validate_aim(actor, shot, target)

    def marks(self, actor: str, shot: Shot, sheets: Sheets) -> tuple[str, ...]:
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

    # Leadership

    def lead(self, leader: str, followers: int, again: bool = False) -> Self:
        """After the round's one roll, which a GM may make `again`. A failure leads none."""
        self.find(leader)
        if leader in self.leading and not again:
            raise Refusal("Leadership has been rolled already this round.")
        return self.edit(leading=self.leading | {leader: followers})

    def direct(
        self, leader: str, ally: str, target: str, sheets: Sheets, npcs: Collection[str]
    ) -> Self:
        if reason := cannot_attack(sheets[leader]):
            raise Refusal(reason)
        if ally not in npcs:
            raise Refusal("Leadership does not work on a fellow player character.")
        if not (most := self.leading.get(leader, 0)):
            raise Refusal("That takes a successful Leadership roll this round.")
        if self.find(ally).foe != self.find(leader).foe:
            raise Refusal("Leadership directs only those on your own side.")
        if sum(each.leader == leader for key, each in self.orders.items() if key != ally) >= most:
            raise Refusal(f"This Leadership directs {most} at most.")
        if not self.in_reach(ally, target):
            raise Refusal("They cannot reach that target.")
        return self.edit(orders=self.orders | {ally: Orders(leader=leader, target=target)})

    def ordered_target(self, ally: str) -> str:
        target = self.orders[ally].target if ally in self.orders else ""
        return target if target in self.order else ""


def _vessels(keys: Iterable[str], sheets: Sheets) -> list[str]:
    return [key for key in keys if isinstance(sheets.get(key), Vehicle)]


def _is_mounted(shot: Shot) -> bool:
    return isinstance(shot.attack, ScifiAttack) and shot.attack.mounted
