"""Skills and rests that have a procedure of their own."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction

from rules.checks import Step
from rules.combat import Outcome
from rules.dice import Dice, Roller
from rules.refusal import Refusal
from rules.scifi.character import ScifiCharacter
from rules.scifi.tables import SKILLS, skill_roll

MEDICINE = Dice(1, 6)
REST = Dice(1, 3)
STORM = Dice(4, 6)
SHELTER_EVERY = 6  # hours

ON_SOMEONE = ("Medicine", *(name for name, skill in SKILLS.items() if skill.social))


def chances(
    character: ScifiCharacter, skills: Iterable[str], difficulty: int
) -> Iterator[tuple[str, Fraction]]:
    """Of those listed skills that the character may roll."""
    for skill in skills:
        with suppress(Refusal):
            yield skill, skill_roll(character.score_in(skill) + difficulty).chance


def use_on(
    character: ScifiCharacter,
    skill: str,
    target: ScifiCharacter,
    target_is_player: bool,
    difficulty: int,
    roller: Roller,
) -> Outcome:
    if character.state:
        raise Refusal(f"{character.title} is {character.state.lower()}.")
    if SKILLS[skill].social and target_is_player:
        raise Refusal(f"{skill} does not work on a fellow player character.")
    if skill == "Medicine" and target.gone:
        raise Refusal(f"{target.title} is dead, and past the help of Medicine.")
    step = skill_roll(character.score_in(skill) + difficulty).roll(roller, skill)
    outcome = Outcome([step])
    if skill == "Medicine" and step.success:
        roll = roller.roll(MEDICINE, "healing")
        outcome.amounts["target"]["damage"] -= (healed := min(roll.total, target.damage))
        why = f"{healed} regained, up to the maximum"
        outcome.steps.append(
            Step("Healing", f"{target.title} is treated", why, roll, about="target")
        )
    return outcome


def rest(character: ScifiCharacter, roller: Roller) -> Outcome:
    if character.gone:
        raise Refusal(f"{character.title} is dead, and rest will not help.")
    roll = roller.roll(REST)
    healed = min(roll.total, character.damage)
    outcome = Outcome([Step("A full day’s rest", f"Regains {healed}", roll=roll)])
    outcome.amounts["actor"]["damage"] -= healed
    return outcome


def storm(character: ScifiCharacter, difficulty: int, roller: Roller) -> Outcome:
    """Real dice for shelter are typed under the purposes `shelter_0`, `shelter_6` and so on."""
    length = roller.roll(STORM, "hours")
    outcome = Outcome([Step("The storm", f"Lasts {length.total} hours", roll=length)])
    trained = any(skill.name == "Survival" for skill in character.skills)
    may_try = trained or character.rules.untrained == "penalty"
    for hour in range(0, length.total, SHELTER_EVERY):
        lost = min(SHELTER_EVERY, length.total - hour)
        label, verdicts = f"Hour {hour}", ("Finds shelter", f"Exposed: loses {lost}")
        if may_try:
            check = skill_roll(character.score_in("Survival") + difficulty)
            outcome.steps.append(check.roll(roller, label, f"shelter_{hour}", verdicts))
        else:
            outcome.steps.append(Step(label, verdicts[1], "no untrained rolls", success=False))
        if outcome.steps[-1].success:
            break
        outcome.amounts["actor"]["damage"] += lost
        if character.shifted(outcome.amounts["actor"]).gone:
            break
    return outcome
