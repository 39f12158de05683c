"""Skills and rests that have a procedure of their own."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction

from rules.core.attempts import cannot_attack
from rules.core.checks import Checked
from rules.core.combat import Outcome
from rules.core.dice import Dice, Roll, Roller
from rules.core.refusal import Refusal
from rules.core.steps import Step
from rules.scifi.character import ScifiCharacter
from rules.scifi.tables import SKILLS, skill_roll

MEDICINE = Dice(1, 6)
REST = Dice(1, 3)
STORM = Dice(4, 6)
SHELTER_EVERY = 6  # hours

ON_SOMEONE = ("Medicine", *(name for name, skill in SKILLS.items() if skill.social))


class Treated(Step):
    kind = "treated"
    words = "Healing"
    verdict_words = "{name} is treated"

    amount: int

    @property
    def why(self) -> str:
        return f"{self.amount} regained, up to the maximum"


class DayOfRest(Step):
    kind = "day_of_rest"
    words = "A full day’s rest"
    verdict_words = "Regains {amount}"

    amount: int


class StormLength(Step):
    kind = "storm_length"
    words = "The storm"
    verdict_words = "Lasts {roll.total} hours"

    roll: Roll


class SoughtShelter(Checked):
    kind = "sought_shelter"
    words = "Hour {hour}"
    verdicts = ("Finds shelter", "Exposed: loses {amount}")

    hour: int
    amount: int


class Unsheltered(Step):
    kind = "unsheltered"
    words = SoughtShelter.words
    verdict_words = SoughtShelter.verdicts[1]

    hour: int
    amount: int

    @property
    def why(self) -> str:
        return "no untrained rolls"

    @property
    def success(self) -> bool:
        return False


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
    if reason := cannot_attack(character):
        raise Refusal(reason)
    if SKILLS[skill].social and target_is_player:
        raise Refusal(f"{skill} does not work on a fellow player character.")
    if skill == "Medicine" and target.gone:
        raise Refusal(f"{target.title} is dead, and past the help of Medicine.")
    step = Checked.rolling(skill_roll(character.score_in(skill) + difficulty), roller, name=skill)
    outcome = Outcome([step])
    if skill == "Medicine" and step.success:
        roll = roller.roll(MEDICINE, "healing")
        outcome.amounts["target"]["damage"] -= (healed := min(roll.total, target.damage))
        outcome.steps.append(Treated(name=target.title, amount=healed, roll=roll, about="target"))
    return outcome


def rest(character: ScifiCharacter, roller: Roller) -> Outcome:
    if character.gone:
        raise Refusal(f"{character.title} is dead, and rest will not help.")
    roll = roller.roll(REST)
    healed = min(roll.total, character.damage)
    outcome = Outcome([DayOfRest(amount=healed, roll=roll)])
    outcome.amounts["actor"]["damage"] -= healed
    return outcome


def storm(character: ScifiCharacter, difficulty: int, roller: Roller) -> Outcome:
    """Real dice for shelter are typed under the purposes `shelter_0`, `shelter_6` and so on."""
    length = roller.roll(STORM, "hours")
    outcome = Outcome([StormLength(roll=length)])
    trained = any(skill.name == "Survival" for skill in character.skills)
    may_try = trained or character.rules.untrained == "penalty"
    for hour in range(0, length.total, SHELTER_EVERY):
        lost = min(SHELTER_EVERY, length.total - hour)
        if may_try:
            check = skill_roll(character.score_in("Survival") + difficulty)
            sought = SoughtShelter.rolling(check, roller, f"shelter_{hour}", hour=hour, amount=lost)
            outcome.steps.append(sought)
        else:
            outcome.steps.append(Unsheltered(hour=hour, amount=lost))
        if outcome.steps[-1].success:
            break
        outcome.amounts["actor"]["damage"] += lost
        if character.shifted(outcome.amounts["actor"]).gone:
            break
    return outcome


def lead(character: ScifiCharacter, difficulty: int, roller: Roller) -> tuple[Outcome, int]:
    """With how many allies it directs this round."""
    if reason := cannot_attack(character):
        raise Refusal(reason)
    score = character.score_in("Leadership")
    step = Checked.rolling(skill_roll(score + difficulty), roller, name="Leadership")
    return Outcome([step]), max(1, score) if step.success else 0
