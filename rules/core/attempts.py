"""A sheet's rolls that have no target among the sheets."""

from rules.core.checks import Checked, Offer
from rules.core.combat import Aimed, Attack, Outcome, choose
from rules.core.dice import Roller
from rules.core.document import Document
from rules.core.refusal import Refusal
from rules.core.situation import Modifier, Situation


def cannot_attack(sheet: Document) -> str:
    """The reason why it cannot attack, in a fight or out of one, or an empty string."""
    return f"{sheet.title} is {sheet.state.lower()}." if sheet.state else ""


def cannot_roll(sheet: Document) -> str:
    """Someone who is only down may still have to save, or to hold on."""
    return cannot_attack(sheet) if sheet.gone else ""


def offered(sheet: Document, key: str, situation: Situation) -> Offer | None:
    return next((offer for offer in sheet.offers(situation) if offer.key == key), None)


def practise(attack: Attack, situation: Situation, roller: Roller) -> Outcome:
    """An attack on something that has no sheet here."""
    outcome = Outcome()
    outcome.use(attack, "actor", situation.distance)
    step = Aimed.rolling(attack.check(situation), roller, name=attack.name)
    outcome.steps.append(step)
    if step.success:
        outcome.steps.append(attack.practice_damage(roller.roll(attack.damage, "damage")))
    return outcome


def attempt(
    sheet: Document, key: str, situation: Situation, roller: Roller
) -> tuple[str, list[Modifier], Outcome]:
    """One of a sheet's checks or attacks: its name, the modifiers that applied, and the result."""
    offer = offered(sheet, key, situation)
    if reason := cannot_roll(sheet) if offer else cannot_attack(sheet):
        raise Refusal(reason)
    if offer:
        step = Checked.rolling(offer.check, roller, name=offer.label)
        modifiers = situation.applied(lambda each: offered(sheet, key, each))
        return offer.label, modifiers, Outcome([step])
    attack = choose(sheet.attacks(), key)
    return attack.name, attack.modifiers(situation), practise(attack, situation, roller)
