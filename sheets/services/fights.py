"""An encounter as one member of the table sees it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rules.combat import Attack, Odds, Situation
from rules.dice import Roller
from rules.encounter import PILOT, Encounter, Fighter
from rules.refusal import Refusal
from sheets.access import Desk, Member
from sheets.models import Account, Role, Sheet, Visibility
from sheets.services import log


class Shot(NamedTuple):
    """An attack that a fighter could make: their own, or a vessel's from their station."""

    key: str
    attack: Attack
    source: Desk


def fighters(member: Member) -> list[tuple[Fighter, Desk]]:
    known = member.desks
    return [(f, known[f.sheet]) for f in member.campaign.encounter.fighters if f.sheet in known]


def fallen(member: Member) -> set[str]:
    return {fighter.sheet for fighter, desk in fighters(member) if desk.sheet.document.state}


def party(member: Member) -> list[Desk]:
    return [
        d for d in member.desks.values() if d.sheet.role != Role.NPC and not d.sheet.document.gone
    ]


def moment(member: Member, actor: Desk) -> str:
    """Names what a chosen target and distance are for: this attacker, until someone falls."""
    return f"{actor.key}.{len(fallen(member))}"


def still_chosen(member: Member, actor: Desk, query: Mapping[str, Any]) -> Mapping[str, Any]:
    return query if query.get("for") in (None, moment(member, actor)) else {}


def enlist(member: Member, newcomers: list[Sheet]) -> None:
    entering = (Fighter(sheet=sheet.pk, foe=sheet.role == Role.NPC) for sheet in newcomers)
    member.campaign.set_encounter(member.campaign.encounter.join(entering))


def roll_order(member: Member, encounter: Encounter, roller: Roller) -> str:
    ordered, steps = member.campaign.game.order(encounter.fighters, roller)
    member.campaign.set_encounter(encounter.ordered(ordered, fallen(member)))
    text = f"Round {encounter.round}: who goes first"
    entry = log.write(member, log.Kind.EVENT, text, Account.build(steps=steps), member.in_secret)
    return log.spoken(entry, member.gm)


def shots(member: Member, actor: Desk) -> list[Shot]:
    fighter = member.campaign.encounter.find(actor.key)
    document, found = actor.sheet.playable, []
    if vessel := member.desks.get(fighter.aboard):
        for attack in vessel.sheet.playable.attacks() if vessel.can_read else ():
            if fighter.station in (PILOT, attack.key):
                found.append(
                    Shot(f"{vessel.key}.{attack.key}", document.at_station(attack), vessel)
                )
    return found + [Shot(attack.key, attack, actor) for attack in document.attacks()]


def marked(member: Member, actor: Desk, shot: Shot) -> Encounter:
    """The encounter once this shot is fired. Only a vessel's weapons are counted."""
    encounter = member.campaign.encounter
    if not shot.source.sheet.document.stations_offered():
        return encounter
    crew = (f"{actor.key}.crew{n}" for n in range(actor.sheet.document.gunners))
    return encounter.fire(
        shot.source.key, shot.attack.key, crew if shot.source is actor else [actor.key]
    )


def obstacle(member: Member, actor: Desk, shot: Shot, target: Desk, situation: Situation) -> str:
    for desk in (actor, shot.source):
        if state := desk.sheet.document.state:
            return f"{desk.sheet} is {state.lower()}."
    if target in (actor, shot.source):
        return "Choose another target."
    if target.sheet.document.hit_points is None:
        return f"{target.sheet} has no hit points yet."
    try:
        marked(member, actor, shot)
    except Refusal as refusal:
        return str(refusal)
    return shot.attack.obstacle(situation.distance)


def odds(
    member: Member, actor: Desk, shot: Shot, target: Desk, situation: Situation
) -> Odds | None:
    """None when they would give a hidden NPC's figures away."""
    if not target.can_read:
        return None
    return member.campaign.game.odds(
        actor.sheet.playable, shot.attack, target.sheet.playable, situation
    )


def strike(
    member: Member, actor: Desk, key: str, target: Desk, situation: Situation, roller: Roller
) -> str:
    campaign = member.campaign
    campaign.encounter.find(target.key)
    shot = next((shot for shot in shots(member, actor) if shot.key == key), None)
    if shot is None:
        raise Refusal("That attack is not on the sheet, or the GM has not approved it.")
    if reason := obstacle(member, actor, shot, target, situation):
        raise Refusal(reason)
    # Refused before anything is rolled: a later refusal would tell how the hidden dice fell.
    if "damage" in roller.typed:
        roller.read(shot.attack.damage, "damage")
    if not target.can_read and (theirs := roller.typed.keys() - {"roll", "damage"}):
        raise Refusal(f"{target.sheet}’s dice are rolled here. Leave this blank.", min(theirs))
    encounter = marked(member, actor, shot)
    fired = encounter.fired[len(campaign.encounter.fired) :]
    campaign.set_encounter(encounter)
    outcome = campaign.game.strike(
        actor.sheet.playable, shot.attack, target.sheet.playable, situation, roller
    )
    weapon = f": {shot.attack.name}" if shot.source.visibility == Visibility.OPEN else ""
    text = f"{actor.sheet} attacks {target.sheet}{weapon}{log.circumstances(situation)}"
    secret = shot.source is not actor and shot.source.visibility != Visibility.OPEN
    return log.record(actor, log.Kind.ATTACK, text, outcome, target, secret, fired)
