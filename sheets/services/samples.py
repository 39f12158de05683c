"""The made-up campaigns that `rollwright demo` adds."""

from random import Random
from typing import Any, NamedTuple

from rules.approval import Comment, Status
from rules.combat import Situation
from rules.dice import Roller
from rules.game import Made
from sheets.access import Member
from sheets.models import Campaign, Role, Seat, Sheet, Visibility
from sheets.models.base import new_id
from sheets.services import accounts, approvals, fights, log, seating, sheets

SEED = 6  # gives three different occupations, one of them with spells


class Request(NamedTuple):
    field: str
    entry: dict[str, Any]
    status: Status
    comment: str = ""


class Sample(NamedTuple):
    name: str
    game: str
    notes: str
    opening: str
    players: dict[str, tuple[str, list[Request]]]  # each one's recipe, and what they ask for
    progress: dict[str, Any]  # that every character has made
    npcs: list[tuple[str, str, Role, Visibility]]  # recipe and name


def power(name: str, rating: int, does: str, origin: str, damage: str = "") -> dict[str, Any]:
    return {"name": name, "rating": rating, "description": does, "origin": origin, "damage": damage}


SAMPLES = (
    Sample(
        "The Bells of Low Marrow",
        "basic",
        "The sexton rings the bell himself, in his sleep.",
        "Midnight. The bell is ringing again, and the churchyard gate stands open.",
        {
            "Ana": (
                "horror",
                [
                    Request(
                        "powers",
                        power(
                            "Corpse candle",
                            9,
                            "Throws a ball of cold green fire.",
                            "Followed a light into the marsh, and caught it.",
                            "2d6",
                        ),
                        "pending",
                    ),
                    Request(
                        "weapons",
                        {"name": "Sunbeam projector", "counts_as": "laser_rifle"},
                        "declined",
                        "Not in 1871.",
                    ),
                ],
            ),
            "Bo": (
                "horror",
                [
                    Request(
                        "powers",
                        power("Cannot die", 11, "Ignores any wound.", "Just lucky."),
                        "changes",
                        "Once a night, and tell me what it cost you.",
                    )
                ],
            ),
            "Cyrus": (
                "horror",
                [
                    Request(
                        "powers",
                        power(
                            "Mist form",
                            7,
                            "Slips under a door as fog.",
                            "A bite that never healed.",
                        ),
                        "withdrawn",
                        "The bite was cured last week.",
                    ),
                    Request(
                        "powers",
                        power(
                            "Crow’s errand",
                            8,
                            "A crow carries one small thing a mile.",
                            "Fed the same crow for seven winters.",
                        ),
                        "pending",
                    ),
                ],
            ),
        },
        {"xp": 93},
        [
            ("zombie", "The late Mr Pell", Role.NPC, Visibility.NAME),
            ("zombie", "The late Mrs Pell", Role.NPC, Visibility.NAME),
            ("wolf", "Church grim", Role.NPC, Visibility.OPEN),
            ("ogre", "The thing in the belfry", Role.NPC, Visibility.UNSEEN),
        ],
    ),
    Sample(
        "Salvage Rights",
        "scifi",
        "The derelict's distress call is a recording of the party's own voices.",
        "Docking clamps engaged. Something on the far side of the airlock knocks twice.",
        {
            "Dee": (
                "pilot",
                [
                    Request(
                        "skills", {"name": "Astrogation", "attribute": "intelligence"}, "approved"
                    ),
                    Request("skills", {"name": "Gambling", "attribute": "charisma"}, "pending"),
                ],
            ),
            "Emil": (
                "marine",
                [
                    Request(
                        "skills",
                        {"name": "Persuasion", "attribute": "strength"},
                        "changes",
                        "Call it Intimidate and it is yours.",
                    ),
                    Request(
                        "skills",
                        {"name": "Telepathy", "attribute": "wisdom"},
                        "declined",
                        "No psychics in this sector.",
                    ),
                ],
            ),
            "Farah": (
                "medic",
                [
                    Request(
                        "skills",
                        {"name": "Cybernetics", "attribute": "intelligence"},
                        "withdrawn",
                        "Let us fold this into Medicine.",
                    )
                ],
            ),
        },
        {"adventures": 3},
        [
            ("pirate", "Boarder", Role.NPC, Visibility.NAME),
            ("starship", "Second Wind", Role.PARTY, Visibility.OPEN),
            ("fighter", "Unmarked interceptor", Role.NPC, Visibility.NAME),
            ("hull_crawler", "Stowaway", Role.NPC, Visibility.UNSEEN),
        ],
    ),
)


def stage(sample: Sample) -> Campaign:
    gm = seating.found(
        sample.name,
        sample.game,
        accounts.new_user(username=f"demo-{new_id()}"),
        "Morgan",
        notes=sample.notes,
    )
    campaign = gm.campaign
    member = Member(gm.user, gm, campaign=campaign)
    party = []
    for name, (recipe, requests) in sample.players.items():
        seat = seating.seat(campaign, accounts.new_user(username=f"demo-{new_id()}"), name)
        party.append(_character(member, seat, recipe, requests, sample.progress))
    npcs, dice = [], Roller(Random(SEED))
    for recipe, name, role, visibility in sample.npcs:
        made = campaign.game.recipes[recipe].make(dice, campaign.table, campaign.game.levels[0])
        if role == Role.PARTY:
            made = Made(
                made.sheet.edit(commissioned=True, stations=[{"name": "Dee", "post": "pilot"}])
            )
        npcs.append(
            sheets.create(
                Made(made.sheet.edit(name=name)),
                gm.name,
                campaign=campaign,
                role=role,
                visibility=visibility,
            )
        )
    log.write(member, log.Kind.MESSAGE, sample.opening)
    fights.enlist(member, [*party, *npcs[:3]])
    fights.roll_order(member, campaign.encounter, dice)
    foe = member.find(npcs[0].pk)
    for actor, target in ((foe, member.find(party[1].pk)), (member.find(party[0].pk), foe)):
        attack = campaign.game.favourite(actor.sheet.playable, target.sheet.playable)
        if not actor.sheet.document.state:
            fights.strike(member, actor, attack.key, target, Situation(), dice)
    return campaign


def _character(
    gm: Member, seat: Seat, recipe: str, requests: list[Request], progress: dict[str, Any]
) -> Sheet:
    campaign = gm.campaign
    dice = Roller(Random(f"{seat.name} {SEED}"))
    made = campaign.game.recipes[recipe].make(dice, campaign.table, campaign.game.levels[0])
    made = made._replace(sheet=made.sheet.edit(**progress))
    sheet = sheets.create(made, seat.name, owner=seat.user, campaign=campaign, seat=seat)
    desk = gm.desk(sheet)
    for petition in sheet.document.petitions():
        sheet.set_approvals(
            sheet.approvals.decide(petition, Comment(author=gm.author, status="approved"))
        )
    for field, values, status, comment in requests:
        document = sheet.document.edit(**{field: [*getattr(sheet.document, field), values]})
        if (levels := getattr(document, "levels", None)) is not None:  # a level's point pays for it
            bought = {"choice": "new_skill", "skill": getattr(document, field)[-1].id}
            document = document.edit(levels=[*levels, bought])
        sheet.write(document, seat.name)
        if status != "pending":
            approvals.decide(
                desk, approvals.petition(desk, getattr(document, field)[-1].id), status, comment
            )
    return sheet
