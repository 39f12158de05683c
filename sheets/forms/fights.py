"""Running an encounter."""

from collections.abc import Mapping

from django import forms

from rules.encounter import Encounter
from rules.refusal import Refusal
from sheets.access import Desk, Member
from sheets.forms.campaigns import AtTable
from sheets.forms.fields import Choice, real_dice
from sheets.forms.party import NewNpcs, OnSheet
from sheets.forms.play import HitPoints, Rolling
from sheets.models import Role, Visibility
from sheets.services import fights, log, seating, sheets


class Enlist(AtTable):
    """The key is a sheet, or nothing for the whole party."""

    def run(self) -> str:
        member = self.subject
        desks = [member.find(self.key)] if self.key else fights.party(member)
        fights.enlist(member, [desk.sheet for desk in desks])
        return f"In the fight: {', '.join(str(desk.sheet) for desk in desks) or 'nobody yet'}."


class EnlistNew(NewNpcs):
    visibility = Choice(
        "Players see",
        {v.value: str(v.label) for v in (Visibility.NAME, Visibility.OPEN, Visibility.UNSEEN)},
    )

    def run(self) -> str:
        npcs = self.make()
        fights.enlist(self.subject, npcs)
        return f"In the fight: {', '.join(map(str, npcs))}."


class Arrange(OnSheet):
    def run(self) -> str:
        encounter, key = self.campaign.encounter, self.sheet.pk
        fighter = encounter.find(key)
        arrangements = {
            "up": encounter.move(key, -1),
            "down": encounter.move(key, 1),
            "side": encounter.update(fighter.edit(foe=not fighter.foe)),
            "out": encounter.leave(key),
        }
        self.campaign.set_encounter(arrangements.get(self.value, encounter))
        return f"{self.sheet} {'is out of the fight' if self.value == 'out' else 'moved'}."


class RollOrder(Rolling):
    needs = "gm"

    party = real_dice("The party’s dice")
    opposition = real_dice("The opposition’s dice")

    def run(self) -> str:
        return fights.roll_order(self.subject, self.subject.campaign.encounter, self.roller())


class Advance(AtTable):
    """The key is `turn` or `round`, then the round and turn that the GM was looking at."""

    def run(self) -> str:
        member, campaign, before = self.subject, self.campaign, self.campaign.encounter
        by, _, seen = self.key.partition(".")
        if seen != f"{before.round}.{before.turn}":
            raise Refusal("The fight has moved on already.")
        after = (before.next_turn if by == "turn" else before.next_round)(fights.fallen(member))
        if after.round != before.round and campaign.game.order_each_round:
            return fights.roll_order(member, after, sheets.roller())
        campaign.set_encounter(after)
        return f"Round {after.round}: {member.desks[after.up].sheet if after.up in member.desks else 'nobody'} is up."


class EndFight(AtTable):
    def run(self) -> str:
        """With the key `clear`, the NPCs who fell go to the GM's trash."""
        for _, desk in fights.fighters(self.subject) if self.key == "clear" else ():
            if desk.sheet.role == Role.NPC and desk.sheet.document.state:
                seating.discard(desk.sheet, self.seat)
        self.campaign.set_encounter(Encounter())
        return self.announce("The fight is over.")


def controlled(member: Member, key: str) -> Desk:
    desk = member.find(key)
    desk.require("can_edit")
    return desk


class TakeStation(AtTable):
    needs = "seated"

    station = Choice("Station", {})

    @classmethod
    def fields_for(cls, subject: Member, key: str) -> Mapping[str, forms.Field]:
        posts = {
            f"{desk.key}.{post}": f"{desk.sheet}: {name}"
            for _, desk in fights.fighters(subject)
            if desk.can_edit or desk.sheet.role != Role.NPC
            for post, name in desk.sheet.document.stations_offered().items()
        }
        return {"station": Choice("Station", {"": "On foot"} | posts)}

    def run(self) -> str:
        desk = controlled(self.subject, self.key)
        if desk.sheet.document.stations_offered():
            raise Refusal("A vessel cannot take a station.")
        vessel, _, post = self.cleaned_data["station"].partition(".")
        self.campaign.set_encounter(self.campaign.encounter.take_station(desk.key, vessel, post))
        return f"{desk.sheet} {'takes the station' if vessel else 'is on foot'}."


class Strike(Rolling):
    """The key is the attacker and the target. A game's subclass adds its fields for real dice."""

    needs = "seated"
    works_in_place = True

    def run(self) -> str:
        actor, _, target = self.key.partition(".")
        member, what = self.subject, self.request.POST.get("what", "")
        desk = controlled(member, actor)
        situation = self.situation(fights.still_chosen(member, desk, self.request.GET))
        return fights.strike(member, desk, what, member.find(target), situation, self.roller())


class FightHitPoints(HitPoints):
    needs = "seated"

    who = Choice("Who", {})

    @classmethod
    def fields_for(cls, subject: Member, key: str) -> Mapping[str, forms.Field]:
        mine = {desk.key: str(desk.sheet) for _, desk in fights.fighters(subject) if desk.can_edit}
        return {**cls.base_fields, "who": Choice("Who", mine, required=True)}

    def whose(self) -> Desk:
        return controlled(self.subject, self.cleaned_data["who"])


class FightReload(OnSheet):
    needs = "seated"

    def run(self) -> str:
        return log.reload(controlled(self.subject, self.sheet.pk), self.value)


ACTIONS = (
    FightHitPoints,
    FightReload,
    Enlist,
    EnlistNew,
    Arrange,
    RollOrder,
    Advance,
    EndFight,
    TakeStation,
)
