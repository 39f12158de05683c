"""The made-up campaigns that `rollwright demo` adds."""

from random import Random
from typing import NamedTuple

from rules.core import one_shots
from rules.core.approval import Comment, Status
from rules.core.dealing import Dealer, Made
from rules.core.dice import Roller
from rules.core.fields import Json
from rules.core.situation import Situation
from sheets.access import CampaignAccess
from sheets.approvals import services as approvals
from sheets.builder import services as sheets
from sheets.campaigns import ready_made, seating
from sheets.journal import services as journal
from sheets.looks import GAME_OF
from sheets.models import Campaign, Creature, Seat, Sheet, SheetRole, Visibility
from sheets.models.base import new_id
from sheets.play import events
from sheets.play.attacks import Attacker
from sheets.play.fights import FightAccess
from sheets.prep import services as prep
from sheets.web.sessions import new_user

SEED = 6  # gives three different occupations, one of them with spells


class Request(NamedTuple):
    field: str
    entry: Json
    status: Status
    comment: str = ""


class Sample(NamedTuple):
    name: str
    look: str
    premise: str
    notes: str
    handout: tuple[str, str]
    encounters: dict[str, tuple[str, dict[str, int]]]  # what players see, and how many of each foe
    opening: str
    players: dict[str, tuple[str, list[Request]]]  # each one's recipe, and what they ask for
    progress: Json  # that every character has made
    npcs: list[tuple[str, str, SheetRole, Visibility]]  # recipe and name


def power(name: str, rating: int, does: str, origin: str, damage: str = "") -> Json:
    return {"name": name, "rating": rating, "description": does, "origin": origin, "damage": damage}


SAMPLES = (
    Sample(
        "The Bells of Low Marrow",
        "horror",
        "Low Marrow’s bell has rung at midnight for nine nights, and each morning another grave "
        "stands open. The parish has sent for you.",
        "The sexton rings the bell himself, in his sleep.",
        ("Found in the vestry", "I wake with rope burns on my hands. Lock me in tonight. T. H."),
        {
            "The crypt": ("The lids are off, and neatly stacked.", {"skeleton": 5, "ghoul": 1}),
            "The belfry": ("Something hangs among the bells.", {"vampire": 1, "bat_swarm": 3}),
        },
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
                            "4d6",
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
            ("zombie", "The late Mr Pell", SheetRole.NPC, Visibility.NAME),
            ("zombie", "The late Mrs Pell", SheetRole.NPC, Visibility.NAME),
            ("wolf", "Church grim", SheetRole.NPC, Visibility.OPEN),
            ("ogre", "The thing in the belfry", SheetRole.NPC, Visibility.UNSEEN),
        ],
    ),
    Sample(
        "Salvage Rights",
        "scifi",
        "A liner that vanished forty years ago has drifted back into the lanes. Whoever boards "
        "her first owns her.",
        "The derelict's distress call is a recording of the party's own voices.",
        ("The last entry in her log", "Salvage crew aboard. Three of them. They seem to know us."),
        {
            "The cargo deck": ("The floor is moving.", {"crawler_hatchling": 4}),
            "Claim jumpers": ("Two drives light up astern.", {"raider_skiff": 3}),
        },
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
            ("pirate", "Boarder", SheetRole.NPC, Visibility.NAME),
            ("starship", "Second Wind", SheetRole.PARTY, Visibility.OPEN),
            ("fighter", "Unmarked interceptor", SheetRole.NPC, Visibility.NAME),
            ("hull_crawler", "Stowaway", SheetRole.NPC, Visibility.UNSEEN),
        ],
    ),
)


def stage(sample: Sample) -> Campaign:
    game = GAME_OF[sample.look]
    gm = seating.create_campaign(
        sample.name,
        game.slug,
        new_user(username=f"demo-{new_id()}"),
        "Morgan",
        premise=sample.premise,
        table_data=game.table().with_look(sample.look).dump(),
    )
    campaign = gm.campaign
    assert gm.user
    member = CampaignAccess(user=gm.user, seat=gm)
    party = []
    for name, (recipe, requests) in sample.players.items():
        seat = seating.seat(campaign, new_user(username=f"demo-{new_id()}"), name)
        party.append(_character(member, seat, recipe, requests, sample.progress))
    npcs, dice = [], Roller(Random(SEED))
    dealer = Dealer(dice, campaign.table)
    for recipe, name, role, visibility in sample.npcs:
        made = campaign.game.recipes[recipe].make(dealer, campaign.game.levels[0])
        document = made.sheet.edit(name=name)
        if role == SheetRole.PARTY:
            document = document.crewed_by([each.document for each in party])
        npcs.append(
            sheets.create(
                Made(document),
                gm.name,
                campaign=campaign,
                role=role,
                visibility=visibility,
            )
        )
    _prepare(member, sample, Roller(Random(SEED)))
    member.record(events.Said(text=sample.opening))
    fight = FightAccess(member)
    fight.enlist([*party, *npcs[:3]])
    fight.roll_order(campaign.encounter, dice, secret=False)
    for actor in (member.find(npcs[0].pk), member.find(party[0].pk)):
        target = member.sheets.get(campaign.encounter.usual_target(actor.key, fight.known))
        attacker = Attacker(fight, actor)
        if target and (shot := attacker.best_shot(target)):
            attacker.strike(shot.key, target, Situation(), dice, secret=False)
    return campaign


def _prepare(gm: CampaignAccess, sample: Sample, dice: Roller) -> None:
    campaign, game = gm.campaign, gm.campaign.game
    journal.add(campaign, "What is really going on", sample.notes)
    journal.show(gm, journal.add(campaign, *sample.handout))
    campaign.prompts.all().delete()  # the players have read it by now
    for name, (scene, foes) in sample.encounters.items():
        encounter = prep.add_encounter(campaign, name, scene=scene, loot="Lantern", money=30)
        for key, size in foes.items():
            prep.add_foes(encounter, game.bestiary[key].document, size)
    own = game.bestiary[next(iter(foes))].document
    Creature.keep(gm.user, [own.edit(name=f"Elder {own.name.lower()}").with_hit_points(40)])
    others = [sheet.document for sheet in campaign.sheets.at_the_table()]
    made = one_shots.ready_made(game, campaign.table, sample.look, game.levels[0], others, dice)
    ready_made.add(gm.seat, made)
    campaign.set(counts_ready_made=False)  # it is only there in case someone falls


def _character(
    gm: CampaignAccess, seat: Seat, recipe: str, requests: list[Request], progress: Json
) -> Sheet:
    campaign = gm.campaign
    others = [sheet.document for sheet in campaign.sheets.at_the_table()]
    dealer = Dealer(Roller(Random(f"{seat.name} {SEED}")), campaign.table, others)
    made = campaign.game.recipes[recipe].make(dealer, campaign.game.levels[0])
    made = made._replace(sheet=made.sheet.edit(**progress))
    sheet = sheets.create(made, seat.name, owner=seat.user, campaign=campaign, seat=seat)
    access = gm.to(sheet)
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
                access, approvals.find(access, getattr(document, field)[-1].id), status, comment
            )
    return sheet
