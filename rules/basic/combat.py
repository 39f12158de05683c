"""Attack, block, damage and the free hit."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import zip_longest

from rules.basic.character import BasicAttack, BasicCharacter
from rules.basic.tables import TWO_DICE
from rules.checks import Side, Step
from rules.combat import Odds, Outcome, Situation
from rules.dice import Roller
from rules.encounter import Fighter, contest
from rules.odds import average

NATURAL = Fraction(1, 36)  # the chance of a 2, and of a 12
OTHER: dict[Side, Side] = {"actor": "target", "target": "actor"}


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
        outcome.steps.append(replace(step, by=by, about=by))
        return step

    def wound(with_attack: BasicAttack, by: Side) -> None:
        roll, victim = roller.roll(with_attack.damage, f"{free}damage"), OTHER[by]
        outcome.amounts[victim]["damage"] += (harm := with_attack.harm(roll.total))
        note(Step("Damage", f"{fighters[victim].title} loses {harm}", with_attack.name, roll), by)

    while True:
        other = OTHER[side]
        outcome.use(attack, side, distance)
        check = attack.check(situation)
        label = f"{fighters[side].title} attacks"
        aim = note(check.roll(roller, label, f"{free}roll", ("On target", "Miss")), side)
        natural = aim.roll and aim.roll.natural
        if natural == check.sure or (aim.success and fighters[other].state):
            note(
                Step(
                    "Block",
                    f"Not possible {'against a 2' if natural == check.sure else 'when out of action'}",
                ),
                other,
            )
            wound(attack, side)
        elif aim.success:
            block = fighters[other].block(attack, situation)
            label = f"{fighters[other].title} blocks"
            verdicts = ("Blocked", "Not blocked")
            if not note(block.roll(roller, label, f"{free}block", verdicts), other).success:
                wound(attack, side)
        if natural != check.doomed:
            return outcome

        opponent = fighters[other].shifted(outcome.amounts[other])
        reply = None if opponent.state else riposte(opponent, distance)
        if reply is None:
            note(Step("Free hit", f"{opponent.title} cannot strike back from {distance} ft"), other)
            return outcome
        note(Step("Free hit", f"{opponent.title} strikes back"), other)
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
