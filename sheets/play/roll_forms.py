"""A sheet's rolls and attacks, on its play screen or the GM's table."""

from rules.core import attempts
from rules.core.fields import Line
from rules.core.refusal import Refusal
from sheets.access import Access, SheetAccess
from sheets.play import aiming, events, fights, log
from sheets.play.attacks import Attacker
from sheets.play.fights import FightAccess
from sheets.play.forms import Rolling
from sheets.play.rolls import NOT_IN_THE_FIGHT
from sheets.web.actions import Action
from sheets.web.fields import RealDice
from sheets.web.taps import Arguments, Key


class ActorArguments(Arguments):
    actor: Line = ""  # or else the sheet whose page it is


class Roll(Rolling[Access]):
    """In a fight, an attack is at the target on screen. A game's subclass adds to its real dice."""

    slug = "roll"
    needs = "can_roll"

    class Args(ActorArguments):
        what: Key  # a check or an attack

    args: Args

    roll = RealDice("The roll", "Each die, or their sum.")
    damage = RealDice("Damage dice")

    def run(self) -> str:
        fight, actor = FightAccess(self.access), fights.controlled(self.access, self.args.actor)
        situation = self.situation(actor, has_target=fight.has(actor))
        if not attempts.offered(actor.sheet.playable, self.args.what, situation):
            if fight.has(actor):
                target = self.target(fight)
                entry = Attacker(fight, actor).strike(
                    self.args.what, target, situation, self.roller(), self.is_secret
                )
                return entry.spoken(self.access.is_gm)
            if fight.is_on:
                raise Refusal(NOT_IN_THE_FIGHT)
            if self.query.get("target"):
                raise Refusal("The fight is over, so that attack was not made.")
        name, modifiers, outcome = attempts.attempt(
            actor.sheet.playable, self.args.what, situation, self.roller()
        )
        event = events.Rolled(sheet=str(actor.sheet), what=name, modifiers=tuple(modifiers))
        return log.apply(actor, event, outcome, secret=self.is_secret)

    def target(self, fight: FightAccess) -> SheetAccess | None:
        if not (key := self.query.get("target")):
            return None
        target = self.access.sheets.get(key)
        if target is None or not fight.has(target):
            raise Refusal("Your target is no longer in this fight.")
        if news := aiming.what_became_of(fight, target, self.query.get("standing", "")):
            raise Refusal(f"{target.sheet} {news}, so that attack was not made.")
        self.query["standing"] = aiming.standing(fight, target)
        return target


class Reload(Action[Access]):
    slug = "reload"
    needs = "can_roll"

    class Args(ActorArguments):
        attack: Key

    args: Args

    def run(self) -> str:
        return log.reload(fights.controlled(self.access, self.args.actor), self.args.attack)
