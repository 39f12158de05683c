"""Attack, block, damage and the free hit."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest

from rules.basic.character import BasicAttack, BasicCharacter
from rules.basic.tables import TWO_DICE
from rules.core.checks import Checked
from rules.core.combat import Aimed, Odds, Outcome
from rules.core.dice import Roller
from rules.core.encounter import Fighter, contest
from rules.core.odds import average
from rules.core.situation import Situation
from rules.core.steps import Side, Step, Wounded

NATURAL = Fraction(1, 36)  # the chance of a 2, and of a 12
OTHER: dict[Side, Side] = {"actor": "target", "target": "actor"}


class Attacked(Aimed):
    kind = "basic_attack"
    words = "{name} attacks"


class Blocked(Checked):
    kind = "block"
    words = "{name} blocks"
    verdicts = ("Blocked", "Not blocked")


class NoBlock(Step):
    kind = "no_block"
    words = "Block"

    sure: bool  # or else the defender is out of action

    @property
    def verdict(self) -> str:
        return f"Not possible {'against a 2' if self.sure else 'when out of action'}"


class FreeHit(Step):
    kind = "free_hit"
    words = "Free hit"
    verdict_words = "{name} strikes back"


class NoFreeHit(FreeHit):
    kind = "no_free_hit"
    verdict_words = "{name} cannot strike back from {distance} ft"

    distance: int


def odds(
    attacker: BasicCharacter, attack: BasicAttack, defender: BasicCharacter, situation: Situation
) -> Odds:
    blockable = attack.check(situation).chance - NATURAL
    blocked = 0 if defender.state else defender.block(attack, situation).chance
    lands = NATURAL + blockable * (1 - blocked)
    return Odds(lands, lands * average(attack.damage, attack.harm))


def riposte(character: BasicCharacter, distance: int) -> BasicAttack | None:
    """The weapon that a free hit is made with: the hardest-hitting one that reaches."""
    ready = [
        attack
        for attack in character.attacks()
        if isinstance(attack, BasicAttack) and attack.weapon and not attack.obstacle(distance)
    ]
    return max(ready, key=lambda attack: average(attack.damage), default=None)


def strike(
    attacker: BasicCharacter,
    attack: BasicAttack,
    defender: BasicCharacter,
    situation: Situation,
    roller: Roller,
) -> Outcome:
    outcome = Outcome()
    fighters: dict[Side, BasicCharacter] = {"actor": attacker, "target": defender}
    distance = attack.usual_distance if situation.distance is None else situation.distance
    side: Side = "actor"
    free = ""  # the prefix of a free attack's typed dice

    def note(step: Step, by: Side) -> Step:
        outcome.steps.append(step.edit(by=by, about=by))
        return step

    def wound(with_attack: BasicAttack, by: Side) -> None:
        roll, victim = roller.roll(with_attack.damage, f"{free}damage"), OTHER[by]
        outcome.amounts[victim]["damage"] += (harm := with_attack.harm(roll.total))
        name = fighters[victim].title
        note(Wounded(name=name, amount=harm, weapon=with_attack.name, roll=roll), by)

    while True:
        other = OTHER[side]
        outcome.use(attack, side, distance)
        check = attack.check(situation)
        aim = Attacked.rolling(check, roller, f"{free}roll", name=fighters[side].title)
        note(aim, side)
        natural = aim.roll.natural
        if natural == check.sure or (aim.success and fighters[other].state):
            note(NoBlock(sure=natural == check.sure), other)
            wound(attack, side)
        elif aim.success:
            block = fighters[other].block(attack, situation)
            blocked = Blocked.rolling(block, roller, f"{free}block", name=fighters[other].title)
            if not note(blocked, other).success:
                wound(attack, side)
        if natural != check.doomed:
            return outcome

        opponent = fighters[other].shifted(outcome.amounts[other])
        reply = None if opponent.state else riposte(opponent, distance)
        if reply is None:
            note(NoFreeHit(name=opponent.title, distance=distance), other)
            return outcome
        note(FreeHit(name=opponent.title), other)
        free = "free_"
        if attacker.rules.free_hit == "damage":
            outcome.use(reply, other, distance)
            wound(reply, other)
            return outcome
        attack, side, situation = reply, other, Situation()


def order(fighters: Sequence[Fighter], roller: Roller) -> tuple[list[Fighter], list[Step]]:
    """The book has no turn order, so this offers alternation, with the dice choosing who starts."""
    foes_first, steps = contest(TWO_DICE, roller, low_wins=True)
    sides = ([f for f in fighters if f.foe == foe] for foe in (foes_first, not foes_first))
    return [fighter for pair in zip_longest(*sides) for fighter in pair if fighter], steps
