"""Running an encounter."""

from rules.core.refusal import Refusal
from sheets.access import CampaignAccess, SheetAccess
from sheets.campaigns import seating
from sheets.campaigns.forms import CampaignAction
from sheets.campaigns.party_forms import NewNpcs, OnSheet, Reveal
from sheets.models import Visibility
from sheets.play import events, fights, log
from sheets.play.forms import ChangeHitPoints, Rolling
from sheets.web.fields import Choice, RealDice
from sheets.web.taps import Arguments, Key, Serial


class Enlist(OnSheet):
    slug = "enlist"

    def run(self) -> str:
        return fights.enlist(self.access, [self.sheet])


class EnlistParty(CampaignAction):
    slug = "enlist_party"

    def run(self) -> str:
        return fights.enlist(self.access, (each.sheet for each in fights.living_party(self.access)))


class EnlistNew(NewNpcs):
    slug = "enlist_new"

    visibility = Choice("Players see", dict(Visibility.choices), initial=Visibility.NAME.value)

    def run(self) -> str:
        return fights.enlist(self.access, self.make())


class MoveFighter(OnSheet):
    slug = "move_fighter"
    repeats = True

    class Args(OnSheet.Args):
        up: bool

    args: Args

    def run(self) -> str:
        moved = self.campaign.encounter.move(self.sheet.pk, -1 if self.args.up else 1)
        self.campaign.set_encounter(moved)
        return f"{self.sheet} moved."


class ChangeSides(OnSheet):
    slug = "change_sides"

    def run(self) -> str:
        self.campaign.set_encounter(self.campaign.encounter.change_sides(self.sheet.pk))
        return f"{self.sheet} changed sides."


class RemoveFighter(OnSheet):
    slug = "remove_fighter"

    def run(self) -> str:
        self.campaign.set_encounter(
            self.campaign.encounter.leave(self.sheet.pk, fights.fallen(self.access))
        )
        return f"{self.sheet} is out of the fight."


class RollOrder(Rolling[CampaignAccess]):
    slug = "roll_order"
    needs = "is_gm"

    party = RealDice("The party’s dice")
    opposition = RealDice("The opposition’s dice")

    def run(self) -> str:
        encounter = self.access.campaign.encounter
        return fights.roll_order(self.access, encounter, self.roller(), self.is_secret)


class Advance(Rolling[CampaignAccess]):
    slug = "advance"
    needs = "is_gm"

    class Args(Arguments):
        whole_round: bool = False
        # What the GM was looking at.
        round: Serial
        turn: Serial

    args: Args

    def run(self) -> str:
        table, campaign = self.access, self.access.campaign
        before, fallen = campaign.encounter, fights.fallen(table)
        if (self.args.round, self.args.turn) != (before.round, before.turn):
            raise Refusal("The fight has moved on already.")
        after = before.next_round(fallen) if self.args.whole_round else before.next_turn(fallen)
        if after.round != before.round and campaign.game.order_each_round:
            return fights.roll_order(table, after, self.roller(), self.is_secret)
        campaign.set_encounter(after)
        up = table.sheets.get(after.up)
        return f"Round {after.round}: {up.sheet if up else 'nobody'} is up."


class EndFight(CampaignAction):
    slug = "end_fight"

    class Args(Arguments):
        clear: bool = False

    args: Args

    def question(self) -> str:
        if self.args.clear:
            return "End the fight, and move the NPCs who fell to your trash?"
        return "End the fight? Hit points stay as they are."

    def run(self) -> str:
        for _, each in fights.fighters(self.access) if self.args.clear else ():
            if each.sheet.is_npc and each.sheet.document.state:
                seating.discard(each.sheet, self.access.seat)
        self.campaign.set_encounter(self.campaign.game.encounter())
        return self.announce(events.FightEnded())


class Strike(Rolling[CampaignAccess]):
    """At the target on screen. A game's subclass adds its fields for real dice."""

    slug = "strike"
    needs = "is_seated"

    class Args(Arguments):
        attacker: Key
        attack: Key

    args: Args

    def run(self) -> str:
        table = self.access
        actor = fights.controlled(table, self.args.attacker)
        if self.query.get("actor") not in (None, "", actor.key):
            raise Refusal(f"That was {actor.sheet}’s attack. Choose one of the new attacker’s.")
        target = table.find(self.query.get("target", ""))
        self.query["standing"] = "" if target.sheet.document.state else target.key
        situation = self.situation(actor, has_target=True)
        attacker = fights.Attacker(table, actor)
        return attacker.strike(self.args.attack, target, situation, self.roller(), self.is_secret)


class FightHitPoints(ChangeHitPoints[CampaignAccess]):
    needs = "is_seated"

    field_order = ["who"]

    who = Choice("Who")

    def setup(self) -> None:
        mine = fights.own_titles(self.access)
        self.fields["who"] = Choice("Who", mine, required=True, initial=self.query.get("hurt"))

    def whose(self) -> SheetAccess:
        self.query["hurt"] = self.cleaned_data["who"]  # so that the next tap is for them too
        return fights.controlled(self.access, self.cleaned_data["who"])


class FightReload(OnSheet):
    slug = "reload"
    needs = "is_seated"

    class Args(OnSheet.Args):
        attack: Key

    args: Args

    def run(self) -> str:
        return log.reload(fights.controlled(self.access, self.args.sheet), self.args.attack)


ACTIONS = (
    Enlist,
    EnlistParty,
    EnlistNew,
    Reveal,
    MoveFighter,
    ChangeSides,
    RemoveFighter,
    RollOrder,
    Advance,
    EndFight,
    FightHitPoints,
    FightReload,
)
