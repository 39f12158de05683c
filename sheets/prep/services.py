"""Making encounters and one-shots. Callers hold the campaign's lock."""

from rules.core.dealing import Made
from rules.core.document import Document
from rules.core.game import Game
from rules.core.one_shots import OneShot
from rules.core.prepared import MOST_FOES
from rules.core.refusal import Refusal
from sheets.builder import services as sheets
from sheets.campaigns import ready_made, seating
from sheets.journal import services as journal
from sheets.models import Campaign, Foe, PreparedEncounter, Seat, SheetRole, User
from sheets.models.base import next_position


def add_encounter(campaign: Campaign, name: str, **columns: object) -> PreparedEncounter:
    if campaign.encounters.count() >= PreparedEncounter.MOST:
        raise Refusal(
            f"A campaign holds at most {PreparedEncounter.MOST} encounters. Delete some first."
        )
    position = next_position(campaign.encounters)
    return campaign.encounters.create(name=name, position=position, **columns)


def add_foes(encounter: PreparedEncounter, document: Document, size: int, **columns: object) -> Foe:
    """If the encounter has foes with the very same figures, their number goes up."""
    foe = next((each for each in encounter.foes.all() if each.document == document), None)
    foe = foe or encounter.foes.create(build_data=Foe.stored(document), count=0, **columns)
    recount(foe, foe.count + size)
    return foe


def recount(foe: Foe, size: int) -> None:
    others = sum(each.count for each in foe.encounter.foes.exclude(pk=foe.pk).only("count"))
    if size > foe.count and others + size > MOST_FOES:
        raise Refusal(f"An encounter holds at most {MOST_FOES} foes in all.")
    foe.set(count=size)


def create_one_shot(game: Game, one_shot: OneShot, user: User, gm_name: str) -> Seat:
    """A new campaign that holds all of it. Returns the GM's seat."""
    story = one_shot.story
    table = game.table().with_look(story.look).dump()
    gm = seating.create_campaign(
        story.name, game.slug, user, gm_name, table_data=table, premise=story.premise
    )
    campaign = gm.campaign
    journal.add(campaign, "For the GM alone: what is really going on", story.secret)
    journal.add(campaign, story.handout.title, story.handout.text)
    for made in one_shot.characters:
        ready_made.add(gm, made)
    if one_shot.vessel:
        sheets.create(Made(one_shot.vessel), gm.name, campaign=campaign, role=SheetRole.PARTY)
    for act, bands in zip(story.scenes, one_shot.foes, strict=True):
        loot = "\n".join(act.loot)
        encounter = add_encounter(
            campaign, act.name, scene=act.scene, notes=act.notes, loot=loot, money=act.money
        )
        for band in bands:
            add_foes(encounter, band.document, band.size)
    return gm
