"""A fight with vessels in it: who is aboard which, at what station, and who may still fire."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field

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
    leader: Line = ""  # who directs it this round
    orders: Line = ""  # the target that they chose

    @property
    def place(self) -> str:
        return self.aboard

    def renamed(self, ids: Mapping[str, str]) -> Self:
        others = {name: ids.get(getattr(self, name), "") for name in ("aboard", "leader", "orders")}
        return super().renamed(ids).edit(**others)


class Battle(Encounter):
    fighters: Annotated[tuple[ScifiFighter, ...], Field(max_length=MOST_FIGHTERS)] = ()
    usual: dict[Line, Berth] = {}  # by person, kept from one fight to the next
    leading: dict[Line, Points] = {}  # who has tried Leadership this round, and how many follow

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
        return super().renamed(ids).edit(usual=usual, leading=leading)

    # Aboard

    def join(self, newcomers: Mapping[str, bool], sheets: Sheets) -> Self:
        """A vessel brings its crew, and people start aboard a vessel of their own side."""
        new = {key: foe for key, foe in newcomers.items() if key not in self.order}
        vessels = _vessels(new, sheets)
        for vessel in vessels:
            crew = (key for key in sheets if self._post(key, vessel, sheets) is not None)
            new = {key: new[vessel] for key in crew if not sheets[key].gone} | new
        battle = super().join({**newcomers, **new}, sheets)
        # Once the fight has begun, a vessel that arrives sweeps nobody up.
        waiting = [] if self.has_begun else [f.sheet for f in self.fighters if not f.aboard]
        battle = battle._embark(waiting, vessels, sheets)
        arrived = [key for key in new if key not in self.order]
        return battle._embark(arrived, _vessels(battle.order, sheets), sheets)

    def _post(self, person: str, vessel: str, sheets: Sheets) -> str | None:
        """Their usual station: the last that they took, or else the one in the vessel's crew list."""
        document, name = sheets[vessel], sheets[person].name.casefold()
        if not (isinstance(document, Vehicle) and isinstance(sheets[person], ScifiCharacter)):
            return None
        if (berth := self.usual.get(person)) and berth.aboard == vessel:
            return berth.station if berth.station in document.posts() else ""
        listed = (each for each in document.stations if each.name.casefold() == name)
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

    def leave(self, sheet: str, fallen: Collection[str]) -> Self:
        left = super().leave(sheet, fallen)
        ashore = [f.edit(aboard="", station="") if f.aboard == sheet else f for f in left.fighters]
        return left.edit(fighters=ashore)

    def next_turn(self, fallen: Collection[str]) -> Self:
        return super().next_turn(fallen)._relieve(fallen)

    def next_round(self, fallen: Collection[str]) -> Self:
        fresh = super().next_round(fallen)._relieve(fallen)
        return fresh.edit(
            fighters=[each.edit(leader="", orders="") for each in fresh.fighters], leading={}
        )

    def _relieve(self, fallen: Collection[str]) -> Self:
        """Until the turn passes they only stand aside, so that undoing the wound puts them back."""
        return self.edit(
            fighters=[f.edit(station="") if f.sheet in fallen else f for f in self.fighters]
        )

    def aboard(self, vessel: str) -> list[ScifiFighter]:
        return [fighter for fighter in self.fighters if fighter.aboard == vessel]

    def holder(self, vessel: str, station: str, sheets: Sheets) -> str:
        """Whoever falls leaves their post."""
        there = (f.sheet for f in self.aboard(vessel) if station and f.station == station)
        return next((key for key in there if key in sheets and not sheets[key].state), "")

    def go_to(self, person: str, berth: Berth, sheets: Sheets) -> Self:
        """On foot, aboard a vessel, or to one of its stations."""
        fighter, document, vessel = self.find(person), sheets[person], sheets.get(berth.aboard)
        if not isinstance(document, ScifiCharacter):
            raise Refusal(f"{document.title} is a vessel, and cannot board another.")
        if berth.aboard and not (isinstance(vessel, Vehicle) and berth.aboard in self.order):
            raise Refusal("That vessel is no longer in this fight.")
        is_own = bool(berth.aboard) and self.find(berth.aboard).foe == fighter.foe
        if berth.station:
            if not (isinstance(vessel, Vehicle) and is_own and berth.station in vessel.posts()):
                raise Refusal("A station must be on a vessel of their own side.")
            if document.state:
                raise Refusal(f"{document.title} is {document.state.lower()}.")
            if self.holder(berth.aboard, berth.station, sheets) not in ("", person):
                raise Refusal("Someone else holds that station.")
        there = (f for f in self.aboard(berth.aboard) if f.station == berth.station)
        moved = self._relieve({f.sheet for f in there}).update(fighter.edit(**dict(berth)))
        # To step down, or to come back from a boarding, does not cost them their usual post.
        if is_own and (berth.station or person not in self.usual):
            others = {
                k: each for k, each in self.usual.items() if not berth.station or each != berth
            }
            return moved.edit(usual=others | {person: berth})
        return moved

    def whereabouts(self, sheet: str, sheets: Sheets) -> str:
        fighter = self.find(sheet)
        if fighter.aboard not in sheets:
            return "out of reach" if fighter.aboard else ""
        vessel = sheets[fighter.aboard].title
        if not fighter.station or sheets[sheet].state:
            return f"aboard {vessel}"
        return f"{'pilot' if fighter.station == PILOT else 'gunner'} aboard {vessel}"

    # Attacks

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
        return beside or (vessels or people if fighter.station else people or vessels)

    def usual_target(self, actor: str, sheets: Sheets) -> str:
        ordered = self.find(actor).orders
        if ordered in self.order and ordered in sheets and not sheets[ordered].state:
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
        return isinstance(target, Vehicle) or not _is_mounted(shot)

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

    def lead(self, leader: str, followers: int) -> Self:
        """After the round's one roll. A failure leads none."""
        self.find(leader)
        if leader in self.leading:
            raise Refusal("Leadership has been rolled already this round.")
        return self.edit(leading=self.leading | {leader: followers})

    def direct(self, leader: str, ally: str, target: str) -> Self:
        fighter, most = self.find(ally), self.leading.get(leader, 0)
        if not most:
            raise Refusal("That takes a successful Leadership roll this round.")
        if fighter.foe != self.find(leader).foe:
            raise Refusal("Leadership directs only those on your own side.")
        if sum(f.leader == leader and f is not fighter for f in self.fighters) >= most:
            raise Refusal(f"This Leadership directs {most} at most.")
        if not self.in_reach(ally, target):
            raise Refusal("They cannot reach that target.")
        return self.update(fighter.edit(leader=leader, orders=target))


def _vessels(keys: Iterable[str], sheets: Sheets) -> list[str]:
    return [key for key in keys if isinstance(sheets.get(key), Vehicle)]


def _is_mounted(shot: Shot) -> bool:
    return isinstance(shot.attack, ScifiAttack) and shot.attack.mounted
