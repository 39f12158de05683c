"""Running a fight: who is in it, and whose turn it is."""

from typing import Literal

from rules.core.encounter import Encounter, kind_of
from rules.core.refusal import Refusal
from sheets.access import CampaignAccess
from sheets.campaigns import seating
from sheets.campaigns.forms import CampaignAction
from sheets.campaigns.party_forms import NewNpcs, OnSheet
from sheets.models import Visibility
from sheets.play import log_rows, waiting
from sheets.play.attacks import Group
from sheets.play.fights import FightAccess
from sheets.play.forms import Rolling
from sheets.web.fields import Choice, RealDice
from sheets.web.taps import Arguments, Key, Serial


class FightAction(CampaignAction):
    @property
    def fight(self) -> FightAccess:
        return FightAccess(self.access)


class TurnAction(FightAction, Rolling[CampaignAccess]):
    """Only for the turn that the GM was looking at."""

    class Args(Arguments):
        round: Serial
        up: Key

    args: Args

    @property
    def encounter(self) -> Encounter:
        now = self.fight.encounter
        if (self.args.round, self.args.up) != (now.round, now.up):
            raise Refusal("The fight has moved on already.")
        return now


class Enlist(FightAction, OnSheet):
    slug = "enlist"

    def run(self) -> str:
        return self.fight.enlist([self.sheet])


class EnlistKind(FightAction, OnSheet):
    """Every NPC like this one."""

    slug = "enlist_kind"

    def run(self) -> str:
        alike = self.fight.absent_kinds.get(kind_of(self.sheet.document), [])
        return self.fight.enlist(each.sheet for each in alike)


class EnlistParty(FightAction):
    slug = "enlist_party"

    class Args(Arguments):
        on_foot: bool = False

    args: Args

    def run(self) -> str:
        party = self.access.player_characters if self.args.on_foot else self.access.party
        return self.fight.enlist(each.sheet for each in party if not each.sheet.document.gone)


class EnlistNew(FightAction, NewNpcs):
    slug = "enlist_new"
    closes_editor = True

    visibility = Choice("Players see", dict(Visibility.choices), initial=Visibility.NAME.value)

    def run(self) -> str:
        return self.fight.enlist(self.make())


class RollOrder(TurnAction):
    slug = "roll_order"
    closes_editor = True

    party = RealDice("The party’s dice")
    opposition = RealDice("The opposition’s dice")

    def run(self) -> str:
        return self.fight.roll_order(self.encounter, self.roller(), self.is_secret)


class Advance(TurnAction):
    slug = "advance"

    class Args(TurnAction.Args):
        to: Literal["turn", "round", "back"] = "turn"

    args: Args

    def run(self) -> str:
        fight, now = self.fight, self.encounter
        self.query.pop("actor", None)
        if self.args.to == "back":
            return fight.move_on(now.back(), self.roller())
        step = now.next_round if self.args.to == "round" else now.next_turn
        return fight.move_on(step(fight.idle), self.roller(), self.is_secret)


class GroupAttack(TurnAction):
    slug = "group_attack"

    class Args(TurnAction.Args):
        actor: Key
        alike: bool = False  # only those of the actor's kind

    args: Args

    def run(self) -> str:
        fight, actor = self.fight, self.encounter.find(self.args.actor)
        group = Group.around(fight, self.access.find(actor.sheet), self.args.alike)
        entry = group.attack(fight, self.roller(), self.is_secret)
        return log_rows.rows([entry], self.access)[0].spoken


class EndFight(FightAction, Rolling[CampaignAccess]):
    slug = "end_fight"

    class Args(Arguments):
        clear: bool = False

    args: Args

    def question(self) -> str:
        is_waiting = any(each.is_block for each in waiting.rolls(self.access))
        blocks = " Blocks that are waiting will be rolled." if is_waiting else ""
        if self.args.clear:
            return f"End the fight, and move the NPCs who fell to your trash?{blocks}"
        return f"End the fight? Hit points stay as they are.{blocks}"

    def run(self) -> str:
        if not self.fight.is_on:
            raise Refusal("The fight is over already.")
        npcs = [each.sheet for each in self.fight.fighters if each.sheet.is_npc]
        said = self.fight.end(self.roller())
        for npc in npcs if self.args.clear else ():
            if npc.document.state:
                seating.discard(npc, self.access.seat)
        self.query.pop("actor", None)
        return said


ACTIONS = (Enlist, EnlistKind, EnlistParty, EnlistNew, RollOrder, Advance, GroupAttack, EndFight)
