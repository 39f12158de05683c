"""Attacks between people and vessels, at either scale."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from rules.checks import Check, Step
from rules.combat import Odds, Outcome, Situation
from rules.dice import Dice, Roller
from rules.encounter import Fighter, contest
from rules.odds import average
from rules.scifi.attack import ScifiAttack
from rules.scifi.character import ScifiCharacter
from rules.scifi.tables import save
from rules.scifi.vehicle import Vehicle

Combatant = ScifiCharacter | Vehicle

INITIATIVE = Dice(1, 6)


def to_hit(attack: ScifiAttack, target: Combatant, situation: Situation) -> Check:
    check = attack.check(situation)
    if isinstance(target, Vehicle):
        return replace(check, comparison="over", target=target.hull.defence)
    return replace(check, target=target.defence)


def harm(attack: ScifiAttack, target: Combatant, rolled: int, hit_points: int) -> int:
    """What a damage roll does to a target that has so many hit points left."""
    if not isinstance(target, Vehicle):
        return attack.harm(rolled)
    return max(0, rolled if attack.mounted else rolled - hit_points)


def shield_score(target: Combatant) -> int | None:
    return target.shield_score if isinstance(target, Vehicle) else None


def odds(attacker: Combatant, attack: ScifiAttack, target: Combatant, situation: Situation) -> Odds:
    lands = to_hit(attack, target, situation).chance * (1 - save(shield_score(target) or 0).chance)
    left = max(0, target.current or 0)
    if attack.mounted:  # harm is in proportion, so thousands of dice need no distribution
        mean = Fraction(attack.damage.count * (attack.damage.sides + 1), 2)
        return Odds(lands, lands * mean * harm(attack, target, 1, left))
    return Odds(
        lands, lands * average(attack.damage, lambda total: harm(attack, target, total, left))
    )


def strike(
    attacker: Combatant,
    attack: ScifiAttack,
    target: Combatant,
    situation: Situation,
    roller: Roller,
) -> Outcome:
    outcome = Outcome()
    outcome.use(attack, "actor", situation.distance)
    check = to_hit(attack, target, situation)
    aim = check.roll(roller, f"{attacker.title} attacks", verdicts=("Hit", "Miss"))
    outcome.steps.append(replace(aim, about="target"))
    if not aim.success:
        return outcome
    if (score := shield_score(target)) is not None:
        shields = save(score).roll(roller, "Shields", "shields", ("Absorbed", "Pierced"))
        outcome.steps.append(replace(shields, by="target", about="target"))
        if shields.success:
            outcome.amounts["target"]["absorbed"] += 1
            return outcome
    roll, left = roller.roll(attack.damage, "damage"), max(0, target.current or 0)
    outcome.amounts["target"]["damage"] += (lost := harm(attack, target, roll.total, left))
    if isinstance(target, Vehicle) and not attack.mounted:
        # The amount would give the hull's hit points away, so it goes with the reason.
        verdict = "It marks the hull" if lost else "The hull shrugs it off"
        why = f"{roll.total} less the hull’s {left} leaves {lost}"
        outcome.steps.append(Step("Damage", verdict, why, roll, about="target"))
    else:
        scale = ", ten times over against a person" if lost > max(1, roll.total) else ""
        outcome.steps.append(
            Step("Damage", f"{target.title} loses {lost}", attack.name + scale, roll)
        )
    return outcome


def order(fighters: Sequence[Fighter], roller: Roller) -> tuple[list[Fighter], list[Step]]:
    foes_first, steps = contest(INITIATIVE, roller, low_wins=False)
    return sorted(fighters, key=lambda fighter: fighter.foe != foes_first), steps
