"""Attack, block, damage and the free hit."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import zip_longest

from rules.basic.character import BasicAttack, BasicCharacter
from rules.basic.situation import BasicSituation
from rules.basic.tables import TWO_DICE, Attribute
from rules.core.checks import Check, Checked
from rules.core.combat import Aimed, Blow, CanAct, Exchange, Harm, Odds, Outcome
from rules.core.dice import Dice, Roll, Roller
from rules.core.encounter import Fighter, contest
from rules.core.odds import average, spread
from rules.core.situation import Situation
from rules.core.steps import OTHER, Side, Step, Upshot, Wounded

NATURAL = Fraction(1, 36)  # the chance of a 2, and of a 12


class Attacked(Aimed):
    kind = "basic_attack"
    words = "{name} attacks"


class Blocked(Checked):
    kind = "block"
    words = "{name} blocks"
    verdicts = ("Blocked", "Not blocked")

    @property
    def upshot(self) -> Upshot | None:
        return Upshot("{by} blocks {other}", is_gain=True) if self.success else None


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


class BasicBlow(Blow):
    kind = "basic_blow"
    game = "basic"

    weapon: str
    damage: Dice
    rolled: Roll | None = None  # the damage, if the attacker typed real dice for it
    blocked_by: Attribute
    ruled: str = ""  # by the GM, on whether a skill helps the block

    @classmethod
    def of(
        cls, attack: BasicAttack, by: Side, situation: Situation, roller: Roller, free: str = ""
    ) -> "BasicBlow":
        typed = f"{free}damage" in roller.typed
        return cls(
            by=by,
            weapon=attack.name,
            damage=attack.damage,
            rolled=roller.roll(attack.damage, f"{free}damage") if typed else None,
            blocked_by=attack.blocked_by,
            ruled=BasicSituation.of(situation).block,
        )

    def check(self, defender: CanAct, situation: Situation) -> Check:
        assert isinstance(defender, BasicCharacter)
        return defender.block(self.blocked_by, self.ruled, situation)

    def advice(self, check: Check) -> str:
        return f"Block with {self.blocked_by.capitalize()}: {check.target} or under"

    def fall_on(self, defender: CanAct, situation: Situation, roller: Roller) -> Outcome:
        assert isinstance(defender, BasicCharacter)
        outcome = Outcome()
        self.meet_block(outcome, defender, situation, roller, "roll")
        return outcome

    def meet_block(
        self,
        outcome: Outcome,
        defender: BasicCharacter,
        situation: Situation,
        roller: Roller,
        purpose: str,
    ) -> None:
        block: Step = NoBlock(sure=False)
        if not defender.state:
            check, conditions = self.check(defender, situation), situation.conditions
            block = Blocked.rolling(
                check, roller, purpose, name=defender.title, affected_by=conditions
            )
        _note(outcome, block, OTHER[self.by])
        if not block.success:
            self.wound(outcome, defender, roller)

    def wound(self, outcome: Outcome, victim: BasicCharacter, roller: Roller) -> None:
        roll = self.rolled or roller.throw(self.damage)
        outcome.amounts[OTHER[self.by]]["damage"] += (harm := max(0, roll.total))
        step = Wounded(name=victim.title, amount=harm, weapon=self.weapon, roll=roll)
        _note(outcome, step, self.by)


def _note(outcome: Outcome, step: Step, by: Side) -> None:
    outcome.steps.append(step.edit(by=by, about=by))


def odds(
    attacker: BasicCharacter, attack: BasicAttack, defender: BasicCharacter, situation: Situation
) -> Odds:
    blockable = attack.check(situation).chance - NATURAL
    block = defender.block(
        attack.blocked_by, BasicSituation.of(situation).block, situation.for_target
    )
    blocked = 0 if defender.state else block.chance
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


def exchange(
    attacker: BasicCharacter, attack: BasicAttack, defender: BasicCharacter, situation: Situation
) -> Exchange:
    """What `strike` can come to, with what a 12 costs the attacker."""
    lands = odds(attacker, attack, defender, situation).lands
    reply = riposte(defender, attack.usual_distance)
    if reply is None or attacker.rules.free_hit == "damage":
        return Exchange((_harm((attack, lands)),), _harm((reply, NATURAL)))
    # A free attack can itself roll a 12, and so on back and forth: a geometric series.
    again, theirs = riposte(attacker, attack.usual_distance), situation.for_target
    replies = NATURAL / (1 - NATURAL**2) if again else NATURAL
    returns = odds(attacker, again, defender, theirs.for_target).lands if again else 0
    suffered = replies * odds(defender, reply, attacker, theirs).lands
    dealt = _harm((attack, lands), (again, replies * NATURAL * returns))
    return Exchange((dealt,), _harm((reply, suffered)))


def _harm(*blows: tuple[BasicAttack | None, Fraction]) -> Harm:
    harm: Harm = {}
    for attack, chance in blows:
        for total, share in spread(attack.damage).items() if attack else ():
            if total > 0:
                harm[total] = harm.get(total, 0) + float(chance) * float(share)
    return harm


def strike(
    attacker: BasicCharacter,
    attack: BasicAttack,
    defender: BasicCharacter,
    situation: Situation,
    roller: Roller,
    present: Collection[Side] = (),
) -> Outcome:
    """A blow waits for the block of a side that is `present`, unless its real dice were typed."""
    outcome = Outcome()
    fighters: dict[Side, BasicCharacter] = {"actor": attacker, "target": defender}
    distance = attack.usual_distance if situation.distance is None else situation.distance
    side: Side = "actor"
    free = ""  # the prefix of a free attack's typed dice

    while True:
        other = OTHER[side]
        outcome.use(attack, side, distance)
        check, named = attack.check(situation), situation.conditions if free else ()
        aim = Attacked.rolling(
            check, roller, f"{free}roll", name=fighters[side].title, affected_by=named
        )
        _note(outcome, aim, side)
        if aim.success:
            blow, victim = BasicBlow.of(attack, side, situation, roller, free), fighters[other]
            if aim.roll.natural == check.sure:
                _note(outcome, NoBlock(sure=True), other)
                blow.wound(outcome, victim, roller)
            elif other in present and not victim.state and f"{free}block" not in roller.typed:
                outcome.waiting = blow
            else:
                blow.meet_block(outcome, victim, situation.for_target, roller, f"{free}block")
        if aim.roll.natural != check.doomed:
            return outcome

        opponent = fighters[other].shifted(outcome.amounts[other])
        reply = None if opponent.state else riposte(opponent, distance)
        if reply is None:
            _note(outcome, NoFreeHit(name=opponent.title, distance=distance), other)
            return outcome
        _note(outcome, FreeHit(name=opponent.title), other)
        free, situation = "free_", situation.for_target
        if attacker.rules.free_hit == "damage":
            outcome.use(reply, other, distance)
            blow = BasicBlow.of(reply, other, situation, roller, free)
            blow.wound(outcome, fighters[side], roller)
            return outcome
        attack, side = reply, other


def initiative(roller: Roller) -> tuple[bool, list[Step]]:
    return contest(TWO_DICE, roller, low_wins=True)


def line_up(fighters: Sequence[Fighter], foes_first: bool) -> list[Fighter]:
    """The book has no turn order, so this offers alternation."""
    sides = ([f for f in fighters if f.foe == foe] for foe in (foes_first, not foes_first))
    return [fighter for pair in zip_longest(*sides) for fighter in pair if fighter]
