"""Attacks between people and vessels, at either scale."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction

from rules.core.checks import Check, Checked
from rules.core.combat import Aimed, Exchange, Odds, Outcome
from rules.core.dice import Dice, Roll, Roller
from rules.core.encounter import Fighter, contest
from rules.core.odds import average, spread
from rules.core.refusal import Refusal
from rules.core.situation import Situation
from rules.core.steps import Side, Step, Upshot, Wounded
from rules.scifi.attack import ScifiAttack
from rules.scifi.character import ScifiCharacter
from rules.scifi.tables import save
from rules.scifi.vehicle import Vehicle

Combatant = ScifiCharacter | Vehicle

INITIATIVE = Dice(1, 6)
ONE_HIT_ABSORBED = {"absorbed": 1}


class Attacked(Aimed):
    kind = "scifi_attack"
    words = "{name} attacks"
    verdicts = ("Hit", "Miss")


class ShieldSave(Checked):
    kind = "shield_save"
    words = "Shields"
    verdicts = ("Absorbed", "Pierced")

    @property
    def upshot(self) -> Upshot | None:
        return Upshot("{by} absorbs a hit from {other}", is_gain=True) if self.success else None


class Strafed(Wounded):
    kind = "strafed"

    @property
    def why(self) -> str:
        return f"{self.weapon}, ten times over against a person"


class HullHit(Step):
    """By a hand weapon. The amount gives the hull's hit points away, so it goes with the reason."""

    kind = "hull_hit"
    words = "Damage"

    roll: Roll
    hull: int
    amount: int

    @property
    def verdict(self) -> str:
        return "It marks the hull" if self.amount else "The hull shrugs it off"

    @property
    def why(self) -> str:
        return f"{self.roll.total} less the hull’s {self.hull} leaves {self.amount}"

    @property
    def upshot(self) -> Upshot:
        if self.amount:
            return Upshot("{by} marks the hull of {other}", is_gain=True)
        return Upshot("{other} shrugs off a hit from {by}")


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


def can_absorb(vessel: Vehicle) -> bool:
    return bool(save(vessel.shield_score or 0).chance)


def absorb(vessel: Vehicle) -> dict[str, int]:
    """What stopping a hit costs its shields, for a save that was rolled away from the site."""
    if not can_absorb(vessel):
        raise Refusal("No d20 is under that save, so these shields can absorb nothing.")
    return ONE_HIT_ABSORBED


def shield_save(target: Combatant, situation: Situation) -> Check | None:
    score = shield_score(target)
    return None if score is None else save(score + situation.for_target.ease)


def odds(attacker: Combatant, attack: ScifiAttack, target: Combatant, situation: Situation) -> Odds:
    shields = shield_save(target, situation)
    lands = to_hit(attack, target, situation).chance * (1 - (shields.chance if shields else 0))
    left = max(0, target.current or 0)
    if attack.mounted:  # harm is in proportion, so thousands of dice need no distribution
        mean = Fraction(attack.damage.count * (attack.damage.sides + 1), 2)
        return Odds(lands, lands * mean * harm(attack, target, 1, left))
    return Odds(
        lands, lands * average(attack.damage, lambda total: harm(attack, target, total, left))
    )


def exchange(
    attacker: Combatant, attack: ScifiAttack, target: Combatant, situation: Situation
) -> Exchange:
    """What `strike` can come to. A hit that does no harm still tries the shields."""
    hits = float(to_hit(attack, target, situation).chance)
    totals = {total: hits * float(share) for total, share in spread(attack.damage).items()}
    # Only a hull's hit points count against a blow, and once they pass any roll, more are alike.
    is_soaked = isinstance(target, Vehicle) and not attack.mounted
    deepest = min(max(totals), target.hit_points or 0) if is_soaked else 1
    dealt = []
    for left in range(1, max(1, deepest) + 1):
        losses = defaultdict[int, float](float)
        for total, chance in totals.items():
            losses[harm(attack, target, total, left)] += chance
        dealt.append(dict(losses))
    weakened = (target.shifted({"absorbed": n}) for n in range(shield_score(target) or 0))
    saves = (shield_save(each, situation) for each in weakened)
    return Exchange(tuple(dealt), absorbs=tuple(float(each.chance) for each in saves if each))


def strike(
    attacker: Combatant,
    attack: ScifiAttack,
    target: Combatant,
    situation: Situation,
    roller: Roller,
    present: Collection[Side] = (),
) -> Outcome:
    """No defender rolls in this game, so nothing waits for those who are `present`."""
    outcome = Outcome()
    outcome.use(attack, "actor", situation.distance)
    check = to_hit(attack, target, situation)
    aim = Attacked.rolling(check, roller, name=attacker.title, about="target")
    outcome.steps.append(aim)
    if not aim.success:
        return outcome
    if saving := shield_save(target, situation):
        conditions = situation.target_conditions
        shields = ShieldSave.rolling(
            saving, roller, "shields", by="target", about="target", affected_by=conditions
        )
        outcome.steps.append(shields)
        if shields.success:
            outcome.amounts["target"].update(ONE_HIT_ABSORBED)
            return outcome
    roll, left = roller.roll(attack.damage, "damage"), max(0, target.current or 0)
    outcome.amounts["target"]["damage"] += (lost := harm(attack, target, roll.total, left))
    if isinstance(target, Vehicle) and not attack.mounted:
        outcome.steps.append(HullHit(roll=roll, hull=left, amount=lost, about="target"))
    else:
        step = Strafed if lost > max(1, roll.total) else Wounded
        outcome.steps.append(step(name=target.title, amount=lost, weapon=attack.name, roll=roll))
    return outcome


def initiative(roller: Roller) -> tuple[bool, list[Step]]:
    return contest(INITIATIVE, roller, low_wins=False)


def line_up(fighters: Sequence[Fighter], foes_first: bool) -> list[Fighter]:
    return sorted(fighters, key=lambda fighter: fighter.foe != foes_first)
