"""Whole characters in one click."""

from functools import partial
from operator import itemgetter

from rules.basic import advancement, genres
from rules.basic.bestiary import BESTIARY
from rules.basic.character import BasicCharacter
from rules.basic.entries import Item, Power, Spell, Weakness, Weapon
from rules.basic.genres import GENRES
from rules.basic.genres.parts import AIMED_SKILLS, HAND_SKILLS, Occupation, Values, kit, split
from rules.basic.house import BasicTable
from rules.basic.tables import TWO_DICE, WEAPONS
from rules.core.dealing import Dealer, Made, Part, always, fill
from rules.core.game import Recipe
from rules.core.refusal import Refusal

USUAL_SKILLS = 3


def obvious_skill(character: BasicCharacter, counts_as: str) -> str:
    """The id of a suggested skill that plainly goes with such a weapon, if the character has one."""
    fitting = AIMED_SKILLS if WEAPONS[counts_as].use == "aimed" else HAND_SKILLS
    return next((skill.id for skill in character.skills if skill.name in fitting), "")


def with_kit(character: BasicCharacter) -> BasicCharacter:
    """With whatever it lacks of its occupation's equipment and weapons."""
    found = genres.occupation(character.occupation, character.genre)
    if found is None:
        raise Refusal("That occupation has no starting kit. Choose one of the suggested ones.")
    suggestions, job = found
    owned = {entry.name for entry in (*character.equipment, *character.weapons)}
    for item in kit(job):
        if item["name"] not in owned:
            character = character.add("equipment", Item.build(**item))
    for weapon in suggestions.weapons:
        if weapon["name"] in split(job.weapons) and weapon["name"] not in owned:
            character = _armed(character, weapon)
    return character


def lacks_kit(character: BasicCharacter) -> bool:
    has_one = genres.occupation(character.occupation, character.genre) is not None
    return has_one and len(with_kit(character).entries) > len(character.entries)


def _armed(character: BasicCharacter, weapon: Values) -> BasicCharacter:
    skill = obvious_skill(character, weapon["counts_as"])
    return character.add("weapons", Weapon.build(**weapon, skill=skill))


def _ideas(character: BasicCharacter, field: str, dealer: Dealer) -> list[Values]:
    """The genre's suggestions for a list that are not in it yet, in any order."""
    known = {entry.name for entry in getattr(character, field)}
    ideas = (idea for idea in getattr(GENRES[character.genre], field) if idea["name"] not in known)
    return dealer.shuffled(ideas, itemgetter("name"))


def _attributes(character: BasicCharacter, dealer: Dealer) -> BasicCharacter:
    if character.has_an_attribute:
        return character
    return character.with_attributes(**dealer.attributes(character, dealer.table.methods[0]))


def _concept(character: BasicCharacter, dealer: Dealer) -> BasicCharacter:
    """The occupation that suits what it has, then one that the table lacks, then its scores."""
    ideas, taken = GENRES[character.genre], {other.concept for other in dealer.others}
    jobs = dealer.shuffled(
        job for job in ideas.occupations if character.casts or job.suits != "magic"
    )
    has = {entry.name for entry in (*character.skills, *character.weapons)}

    def suitability(job: Occupation) -> tuple[int, bool, int]:
        shared = has & {*split(job.skills), *split(job.weapons)}
        return len(shared), job.name not in taken, character.score(job.suits)

    job = max(jobs, key=suitability)
    race = dealer.roller.random.choice(split(ideas.races))
    return character.edit(race=character.race or race, occupation=character.occupation or job.name)


def _skills(character: BasicCharacter, dealer: Dealer) -> BasicCharacter:
    if character.skills:
        return character
    ideas = _ideas(character, "skills", dealer)[:USUAL_SKILLS]
    if found := genres.occupation(character.occupation, character.genre):
        by_name = {skill["name"]: skill for skill in found[0].skills}
        ideas = [by_name[name] for name in split(found[1].skills)]
    skilled = character.edit(skills=ideas[: dealer.table.skills])
    weapons = [
        each.edit(skill=obvious_skill(skilled, each.counts_as) if each.counts_as else "")
        for each in character.weapons
    ]
    return skilled.edit(weapons=weapons)


def _powers(character: BasicCharacter, dealer: Dealer) -> BasicCharacter:
    assert isinstance(dealer.table, BasicTable)
    ideas = _ideas(character, "powers", dealer)[: usual_powers(character)][: dealer.table.powers]
    for idea in ideas[len(character.powers) :]:
        key = dealer.new_id()
        power = Power.build(**idea, id=key, rating=dealer.roll(key, TWO_DICE))
        character = character.add("powers", power)
    return character


def usual_powers(character: BasicCharacter) -> int:
    return 2 if character.genre == "superheroes" else 1


def _weaknesses(character: BasicCharacter, dealer: Dealer) -> BasicCharacter:
    if character.weaknesses:
        return character
    return character.add("weaknesses", Weakness.build(**_ideas(character, "weaknesses", dealer)[0]))


def _spells(character: BasicCharacter, dealer: Dealer) -> BasicCharacter:
    ideas = _ideas(character, "spells", dealer)
    attack = next((idea for idea in ideas if idea["damage"]), None)  # every caster gets one
    ideas.sort(key=lambda idea: idea is not attack)
    room = max(0, character.spell_limit - len(character.spells))
    spells = (Spell.build(**idea, id=dealer.new_id()) for idea in ideas[:room])
    return character.edit(spells=[*character.spells, *spells])


def _kit(character: BasicCharacter, dealer: Dealer) -> BasicCharacter:
    if genres.occupation(character.occupation, character.genre):
        return with_kit(character)
    if not character.weapons:
        ideas = _ideas(character, "weapons", dealer)
        usual = (idea for idea in ideas if not WEAPONS[idea["counts_as"]].experimental)
        character = _armed(character, next(usual))
    items = character.equipment or kit(dealer.shuffled(GENRES[character.genre].occupations)[0])
    return character.edit(equipment=items)


def _name(character: BasicCharacter, dealer: Dealer) -> BasicCharacter:
    ideas = GENRES[character.genre]
    return character.edit(
        name=character.name or dealer.name(split(ideas.names), split(ideas.surnames))
    )


SKILLS = Part("skills", "Skills", ("skills",), _skills)
KIT = Part("kit", "Kit", ("weapons", "equipment"), _kit)
PARTS = (
    Part("name", "Name", ("name",), _name, offer="Choose a name for me"),
    Part("attributes", "Attributes", ("attributes",), _attributes, rolls=always),
    Part("concept", "Occupation", ("race", "occupation"), _concept),
    SKILLS,
    Part("powers", "Powers", ("powers",), _powers, rolls=always),
    Part("weaknesses", "Weaknesses", ("weaknesses",), _weaknesses),
    Part("spells", "Spells", ("spells",), _spells, rests_on="attributes"),
    KIT,
)
CONCEPTS = {key: {job.name: job.line for job in each.occupations} for key, each in GENRES.items()}


def begin(genre: str, occupation: str, dealer: Dealer) -> Made:
    """With what goes with the occupation, and nothing rolled."""
    character = BasicCharacter.blank().edit(genre=genre)
    if not occupation:
        return Made(character)
    character = character.edit(occupation=occupation, race=split(GENRES[genre].races)[0])
    return fill(character, (SKILLS, KIT), dealer)


def surprise(genre: str, dealer: Dealer, level: int) -> Made:
    character = BasicCharacter.blank().edit(genre=genre, xp=advancement.first_point(level))
    return fill(character, PARTS, dealer)


RECIPES = {
    key: Recipe(ideas.label, "Genre", "character", partial(surprise, key))
    for key, ideas in GENRES.items()
} | {key: Recipe.of(beast) for key, beast in BESTIARY.items()}
