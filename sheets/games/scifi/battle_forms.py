"""Stations, boarding and Leadership, in a fight."""

from typing import cast

from rules.core.fields import Id, Line
from rules.core.refusal import Refusal
from rules.core.situation import Situation
from rules.scifi import feats
from rules.scifi.battle import Battle, Berth
from rules.scifi.character import ScifiCharacter
from rules.scifi.vehicle import PILOT
from sheets.access import Access, SheetAccess
from sheets.games.scifi import events
from sheets.models import LogEntry, RollResult
from sheets.play import log
from sheets.play.events import Rolled
from sheets.play.fighter_forms import FighterAction
from sheets.play.forms import Rolling
from sheets.web.fields import RealDice
from sheets.web.taps import Key


class BattleAction(FighterAction):
    needs = "can_roll"

    @property
    def battle(self) -> Battle:
        return cast(Battle, self.fight.encounter)


class GoTo(BattleAction):
    slug = "go_to"

    class Args(FighterAction.Args):
        vessel: Line = ""  # none: on foot
        station: Id = ""

    args: Args

    def question(self) -> str:
        if self.access.is_gm or not self.args.vessel:
            return ""
        vessel, person = self.access.find(self.args.vessel), self.chosen[0]
        is_boarding = self.battle.find(vessel.key).foe != self.battle.find(person.key).foe
        return f"Board {vessel.sheet}? Do so once the GM says that you can." if is_boarding else ""

    def run(self) -> str:
        return self.log_each(self.chosen, self.move)

    def move(self, it: SheetAccess, parent: LogEntry | None) -> str:
        berth = Berth(aboard=self.args.vessel, station=self.args.station)
        vessel = self.access.find(berth.aboard) if berth.aboard else None
        if vessel and berth.station and not vessel.can_read:
            raise Refusal(f"Only the GM can give out {vessel.sheet}’s stations.")
        if (state := it.sheet.document.state) and not self.access.is_gm:
            raise Refusal(f"{it.sheet} is {state.lower()}. The GM can have them carried.")
        self.fight.campaign.set_encounter(self.battle.go_to(it.key, berth, self.fight.everyone))
        event = events.Moved.build(
            sheet=str(it.sheet),
            vessel=str(vessel.sheet) if vessel else "",
            post=berth.station and (PILOT if berth.station == PILOT else "gunner"),
        )
        secret = log.is_unseen(it, vessel or it)
        return str(
            self.access.record(event, RollResult(actor=it.key), secret=secret, parent=parent)
        )


class Lead(BattleAction, Rolling[Access]):
    slug = "lead"

    roll = RealDice("Real d20")

    def run(self) -> str:
        leader = self.chosen[0]
        if not isinstance(character := leader.sheet.playable, ScifiCharacter):
            raise Refusal("A vessel cannot lead.")
        difficulty = self.situation(leader, has_target=True).difficulty
        situation = Situation(difficulty, conditions=leader.conditions)
        outcome, followers = feats.lead(character, situation.ease, self.roller())
        self.fight.campaign.set_encounter(
            self.battle.lead(leader.key, followers, self.access.is_gm)
        )
        modifiers = tuple(situation.modifiers())
        event = Rolled(sheet=character.title, what="Leadership", modifiers=modifiers)
        return log.apply(leader, event, outcome, secret=self.is_secret)


class Direct(BattleAction):
    """Sends an allied NPC against the target on screen."""

    slug = "direct"

    class Args(FighterAction.Args):
        ally: Key

    args: Args

    def run(self) -> str:
        leader, ally = self.chosen[0], self.access.find(self.args.ally)
        if (target := self.access.sheets.get(self.query.get("target", ""))) is None:
            raise Refusal("Choose a target first.")
        fight = self.fight
        ordered = self.battle.direct(leader.key, ally.key, target.key, fight.everyone, fight.npcs)
        fight.campaign.set_encounter(ordered)
        event = events.Directed(
            sheet=str(leader.sheet), ally=str(ally.sheet), target=str(target.sheet)
        )
        secret = log.is_unseen(leader, ally, target)
        return str(self.access.record(event, RollResult(actor=leader.key), secret=secret))


ACTIONS = (GoTo, Lead, Direct)
