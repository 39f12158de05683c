"""Attacks in a fight: one fighter's, or a whole group's."""

from dataclasses import replace
from typing import NamedTuple

from rules.core.attempts import cannot_attack
from rules.core.combat import Odds
from rules.core.dice import Roller
from rules.core.encounter import Shot, kind_of
from rules.core.refusal import Refusal
from rules.core.situation import Situation
from rules.core.steps import Side
from sheets.access import SheetAccess
from sheets.models import LogEntry, Visibility
from sheets.play import events, log
from sheets.play.fights import FightAccess


class Attacker:
    """A fighter whom this member controls, as things stand when it is made."""

    def __init__(self, fight: FightAccess, access: SheetAccess) -> None:
        self.fight, self.access, self.encounter = fight, access, fight.encounter
        self.encounter.find(access.key)
        self.readable = fight.readable
        self.shots = self.encounter.shots(access.key, self.readable)

    def obstacle(self, shot: Shot, target: SheetAccess | None, situation: Situation) -> str:
        for key in (self.access.key, shot.source):
            if reason := cannot_attack(self.readable[key]):
                return reason
        if target is None:
            return "Choose a target."
        if target.sheet.document.hit_points is None:
            return f"{target.sheet} has no hit points yet."
        try:
            self.encounter.validate_aim(self.access.key, shot, target.key)
            self.encounter.marks(self.access.key, shot, self.readable)
        except Refusal as refusal:
            return str(refusal)
        return shot.attack.obstacle(situation.distance)

    def against(self, target: SheetAccess, situation: Situation) -> Situation:
        return replace(
            situation, conditions=self.access.conditions, target_conditions=target.conditions
        )

    def odds(self, shot: Shot, target: SheetAccess, situation: Situation) -> Odds:
        """They give the target's figures away."""
        sheet, situation = self.access.sheet, self.against(target, situation)
        return sheet.game.odds(sheet.playable, shot.attack, target.sheet.playable, situation)

    def best_shot(self, target: SheetAccess) -> Shot | None:
        """Of those that could do any harm, if need be after reloading."""
        sheet, victim = self.access.sheet, target.sheet.playable
        if victim.hit_points is None:
            return None
        sheets = self.readable | {target.key: victim}
        shots = self.encounter.usual_shots(self.access.key, self.shots, target.key, sheets)
        situation = self.against(target, Situation())
        return sheet.game.best_shot(sheet.playable, shots, victim, situation)

    def strike(
        self,
        key: str,
        target: SheetAccess | None,
        situation: Situation,
        roller: Roller,
        secret: bool,
        parent: LogEntry | None = None,
    ) -> LogEntry:
        sheet, campaign = self.access.sheet, self.fight.campaign
        shot = next((shot for shot in self.shots if shot.key == key), None)
        if shot is None:
            raise Refusal("That attack is not on the sheet, or the GM has not approved it.")
        if reason := self.obstacle(shot, target, situation):
            raise Refusal(reason)
        assert target
        self._validate_dice(shot, target, roller)
        weapon_is_open = self.fight.access.find(shot.source).visibility == Visibility.OPEN
        secret = secret or (shot.source != self.access.key and not weapon_is_open)
        situation = self.against(target, situation)
        present = () if secret else self._present(target)
        outcome = sheet.game.strike(
            sheet.playable, shot.attack, target.sheet.playable, situation, roller, present
        )
        marks = self.encounter.marks(self.access.key, shot, self.readable)
        campaign.set_encounter(self.encounter.fire(marks))
        operations = []
        if sheet.is_npc and sheet.pk not in self.encounter.acted:
            operations.append(
                events.SpendTurn(
                    sheet=sheet.pk, fight=self.encounter.number, round=self.encounter.round
                )
            )
            operations[0].apply(self.fight.access.reach)
        if self.access.visibility != Visibility.OPEN:
            # Its conditions are among its figures, so they go with the roll's reason.
            outcome.steps[0] = outcome.steps[0].edit(affected_by=situation.conditions)
            situation = replace(situation, conditions=())
        event = events.Attacked(
            sheet=str(sheet),
            target=str(target.sheet),
            weapon=shot.attack.name if weapon_is_open else "",
            modifiers=tuple(shot.attack.modifiers(situation)),
        )
        return log.enter(self.access, event, outcome, target, secret, marks, operations, parent)

    def _validate_dice(self, shot: Shot, target: SheetAccess, roller: Roller) -> None:
        """Before anything is rolled: a later refusal would tell how the hidden dice fell."""
        if "damage" in roller.typed:
            roller.read(shot.attack.damage, "damage")
        if not target.can_read and (theirs := roller.typed.keys() - {"roll", "damage"}):
            raise Refusal(f"{target.sheet}’s dice are rolled here. Leave this blank.", min(theirs))

    def _present(self, target: SheetAccess) -> list[Side]:
        """Who rolls their own defence. Nobody, if asking them would give an unseen foe away."""
        if log.is_unseen(self.access, target) or not self.fight.campaign.table.players_defend:
            return []
        sides: dict[Side, SheetAccess] = {"actor": self.access, "target": target}
        return [side for side, each in sides.items() if each.sheet.is_player_character]


class Group(NamedTuple):
    """NPCs of one side that can attack together."""

    members: list[SheetAccess]
    name: str  # of their kind, if they are of one
    is_rest: bool  # others of them have attacked already

    @classmethod
    def around(cls, fight: FightAccess, actor: SheetAccess, alike: bool) -> "Group":
        """Those who have yet to attack this round."""
        encounter, kind = fight.encounter, kind_of(actor.sheet.document)
        side = encounter.find(actor.key).foe
        standing = [
            each
            for each in fight.fighters
            if each.sheet.is_npc and not each.sheet.document.state
            if encounter.find(each.key).foe == side
            if not alike or kind_of(each.sheet.document) == kind
        ]
        members = [each for each in standing if each.key not in encounter.acted]
        return cls(members, kind if alike else "", len(members) < len(standing))

    @property
    def label(self) -> str:
        if self.is_rest:
            return (
                f"The other {len(self.members)} {'like it' if self.name else 'on its side'} attack"
            )
        return f"Every {self.name} attacks, spread out" if self.name else "Its whole side attacks"

    def has_target(self, fight: FightAccess) -> bool:
        known = fight.known
        return any(fight.encounter.usual_target(each.key, known) for each in self.members)

    def attack(self, fight: FightAccess, roller: Roller, secret: bool) -> LogEntry:
        if not self.members:
            raise Refusal("They have all attacked this round.")
        with log.together(fight.access, events.GroupAttacked(name=self.name)) as parent:
            for member in self.members:
                _take_turn(fight, member, roller, secret, parent)
            if not parent.parts.exists():
                raise Refusal("None of them has a target that it can harm.")
        return parent


def _take_turn(
    fight: FightAccess, npc: SheetAccess, roller: Roller, secret: bool, parent: LogEntry
) -> None:
    """One attack, or as many as a vessel has weapons and gunners for."""
    while target := fight.access.sheets.get(fight.encounter.usual_target(npc.key, fight.known)):
        shot = Attacker(fight, npc).best_shot(target)
        if shot is None:
            return
        if shot.attack.shots == 0:
            log.reload(npc, shot.key, parent, secret)
        entry = Attacker(fight, npc).strike(shot.key, target, Situation(), roller, secret, parent)
        if not entry.result.fired or shot.source != npc.key:
            return
