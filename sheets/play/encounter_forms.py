"""Playing a prepared encounter."""

from django.urls import reverse

from rules.core.dealing import Made
from rules.core.prepared import turning_out
from rules.core.refusal import Refusal
from sheets.access import CampaignAccess
from sheets.campaigns import levels, seating
from sheets.campaigns.forms import CampaignAction
from sheets.forecasts import scenes
from sheets.models import PARTY, PackChange, PreparedEncounter, RollResult, Sheet, Visibility
from sheets.play import events
from sheets.play.fight_forms import FightAction
from sheets.play.forms import Rolling
from sheets.web.actions import Redirect
from sheets.web.taps import Arguments, Serial


class OnEncounter(CampaignAction):
    class Args(Arguments):
        encounter: Serial

    args: Args

    @property
    def encounter(self) -> PreparedEncounter:
        if found := self.campaign.encounters.filter(pk=self.args.encounter).first():
            return found
        raise Refusal("That encounter has been deleted.")


class StartEncounter(OnEncounter, FightAction, Rolling[CampaignAccess]):
    slug = "start_encounter"

    def question(self) -> str:
        if self.fight.is_on:
            return f"A fight is on. Do the foes of {self.encounter} join it?"
        doubts = [each for each in (self._untaken, levels.warning(self.access)) if each]
        return " ".join([*doubts, "Start all the same?"]) if doubts else ""

    @property
    def _untaken(self) -> str:
        if not (waiting := scenes.untaken(self.access)):
            return ""
        return (
            f"Its forecast counts {', '.join(map(str, waiting))}, whom nobody has taken, so it will "
            "be harder than that. To see how hard, stop counting them under Prep."
        )

    def run(self) -> Redirect:
        encounter, fight = self.encounter, self.fight
        foes, was_on = list(encounter.foes.all()), fight.is_on
        if not foes:
            raise Refusal(f"{encounter} has no foes yet. Add some under Prep.")
        party = {each.key: each.sheet for each in self.access.party}
        documents = {key: sheet.document for key, sheet in party.items()}
        fighters: list[Sheet] = [
            party[k] for k in turning_out(documents, [f.document for f in foes])
        ]
        if not fighters:
            raise Refusal("Nobody is in the party yet. Invite your players, under People.")
        is_ambush = all(foe.visibility == Visibility.UNSEEN for foe in foes)
        if is_ambush:
            fighters = []  # to be in a fight would tell the party of it
        for foe in foes:
            made = [Made(foe.document)] * foe.count
            fighters += seating.add_npcs(self.access.seat, made, foe.count, foe.visibility)
        fight.enlist(fighters)
        encounter.set(fight=fight.encounter.number, looted=False)
        event = events.EncounterStarted(name=encounter.name, scene=encounter.scene)
        players = () if is_ambush else self.campaign.players.values_list("pk", flat=True)
        self.access.record(event, secret=is_ambush, tell=players)
        if not (was_on or is_ambush):
            fight.roll_order(fight.encounter, self.roller(), self.is_secret)
        said = (
            "lies in wait. Reveal its foes and add the party to spring it"
            if is_ambush
            else "has begun"
        )
        return Redirect(reverse("fight", args=[self.campaign.pk]), f"{encounter} {said}.")


class HandOutSpoils(OnEncounter):
    slug = "hand_out_spoils"

    def question(self) -> str:
        return "This loot has been handed out once. Give it again?" if self.encounter.looted else ""

    def run(self) -> str:
        encounter, campaign = self.encounter, self.campaign
        loot, stash = campaign.shop().piles(encounter.loot), campaign.stash
        changes = [PackChange.gain(PARTY, stash, each) for each in loot]
        if encounter.money:
            changes.append(PackChange.gain(PARTY, stash, money=encounter.money))
        if not changes:
            raise Refusal(f"{encounter} has no loot.")
        steps = [change.as_reward(stash.title, campaign.currency) for change in changes]
        players = campaign.players.values_list("pk", flat=True)
        event, result = events.Looted(name=encounter.name), RollResult.build(steps=steps)
        self.access.perform(event, changes, result, tell=players)
        encounter.set(looted=True)
        return f"The loot of {encounter} is in the party’s stash."


ACTIONS = (StartEncounter, HandOutSpoils)
