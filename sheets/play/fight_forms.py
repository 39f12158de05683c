"""Running a fight: who is in it, and whose turn it is."""

from typing import Literal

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


class Enlist(FightAction, OnSheet):
    slug = "enlist"

    def run(self) -> str:
        return self.fight.enlist([self.sheet])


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

    visibility = Choice("Players see", dict(Visibility.choices), initial=Visibility.NAME.value)

    @property
    def closes_editor(self) -> bool:
        return True

    def run(self) -> str:
        return self.fight.enlist(self.make())


class RollOrder(FightAction, Rolling[CampaignAccess]):
    slug = "roll_order"

    party = RealDice("The party’s dice")
    opposition = RealDice("The opposition’s dice")

    @property
    def closes_editor(self) -> bool:
        return True

    def run(self) -> str:
        return self.fight.roll_order(self.fight.encounter, self.roller(), self.is_secret)


class Advance(FightAction, Rolling[CampaignAccess]):
    slug = "advance"

    class Args(Arguments):
        to: Literal["turn", "round", "back"] = "turn"
        # What the GM was looking at.
        round: Serial
        turn: Serial

    args: Args

    def run(self) -> str:
        fight, now = self.fight, self.fight.encounter
        if not fight.is_on or (self.args.round, self.args.turn) != (now.round, now.turn):
            raise Refusal("The fight has moved on already.")
        self.query.pop("actor", None)
        if self.args.to == "back":
            return fight.move_on(now.back(), self.roller())
        step = now.next_round if self.args.to == "round" else now.next_turn
        return fight.move_on(step(fight.fallen), self.roller(), self.is_secret)


class GroupAttack(FightAction, Rolling[CampaignAccess]):
    slug = "group_attack"

    class Args(Arguments):
        actor: Key
        alike: bool = False  # only those of the actor's kind
        # What the GM was looking at, so that two of them do not both send the group in.
        round: Serial
        acted: Serial

    args: Args

    def run(self) -> str:
        fight, encounter = self.fight, self.fight.encounter
        if (self.args.round, self.args.acted) != (encounter.round, len(encounter.acted)):
            raise Refusal("The fight has moved on already.")
        group = Group.around(fight, self.access.find(self.args.actor), self.args.alike)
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


ACTIONS = (Enlist, EnlistParty, EnlistNew, RollOrder, Advance, GroupAttack, EndFight)
