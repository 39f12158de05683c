"""What an entry is worth, in terms that a GM can compare across a party."""

from fractions import Fraction
from typing import NamedTuple

from rules.combat import Attack, Situation
from rules.document import Document
from rules.odds import average

PLAIN = Situation()


class Worth(NamedTuple):
    name: str
    chance: Fraction
    damage: Fraction | None = None  # an attack's average, before a block or armour


def _worth(attack: Attack) -> Worth:
    chance = attack.check(PLAIN).chance
    return Worth(attack.name, chance, chance * average(attack.damage, attack.harm))


def attack_of(document: Document, entry_id: str) -> Attack | None:
    return next((a for a in document.attacks() if a.key.partition("-")[0] == entry_id), None)


def appraise(document: Document, entry_id: str) -> Worth | None:
    """None for an entry that cannot be rolled as the sheet stands."""
    if attack := attack_of(document, entry_id):
        return _worth(attack)
    offers = (offer for offer in document.offers(PLAIN) if offer.key == entry_id)
    return next((Worth(offer.label, offer.check.chance) for offer in offers), None)


def best_attack(document: Document) -> Worth | None:
    return max(map(_worth, document.attacks()), key=lambda worth: worth.damage or 0, default=None)


def best_of(document: Document, field: str) -> Worth | None:
    """The likeliest roll among the entries of one list."""
    ids = {entry.id for entry in getattr(document, field, ())}
    offers = (offer for offer in document.offers(PLAIN) if offer.key in ids)
    return max(
        (Worth(o.label, o.check.chance) for o in offers), key=lambda w: w.chance, default=None
    )
