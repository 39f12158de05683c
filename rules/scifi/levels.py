"""Spending, and taking back, a level's point."""

from rules.core.refusal import Refusal
from rules.scifi.character import ScifiCharacter
from rules.scifi.entries import Advance, Skill
from rules.scifi.tables import HIGHEST_SKILL


def spend(character: ScifiCharacter, level: int, advance: Advance) -> ScifiCharacter:
    """The level is named, so that two tabs cannot spend one point twice."""
    if level != len(character.levels) + 1:
        raise Refusal(f"Level {level}’s point has already been spent, or is not the next one.")
    if character.level_points < 1:
        raise Refusal("There is no level point to spend.")
    if advance.choice == "raise_skill":
        skill = character.find(advance.skill)[1]
        if not isinstance(skill, Skill) or character.skill_score(skill) >= HIGHEST_SKILL:
            raise Refusal(f"{skill.title} cannot be raised: a skill stops at {HIGHEST_SKILL}.")
    return character.edit(levels=(*character.levels, advance))


def learn(character: ScifiCharacter, level: int, skill: Skill) -> ScifiCharacter:
    character = character.add("skills", skill)
    return spend(character, level, Advance(choice="new_skill", skill=character.skills[-1].id))


def take_back(character: ScifiCharacter, level: int) -> ScifiCharacter:
    if not character.levels or level != len(character.levels):
        raise Refusal("Only the latest level’s point can be taken back.")
    *kept, last = character.levels
    return character.edit(levels=kept).without({last.skill} if last.choice == "new_skill" else ())
