"""What an entry is worth, in terms that a GM can compare across a party."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from rules.core.combat import Attack
from rules.core.document import Document
from rules.core.odds import average
from rules.core.situation import Situation

PLAIN = Situation()


class Worth(NamedTuple):
    name: str
    chance: Fraction
    damage: Fraction | None = None  # an attack's average, before a block or armour


def _worth(attack: Attack) -> Worth:
    chance = attack.check(PLAIN).chance
    return Worth(attack.name, chance, chance * average(attack.damage, attack.harm))


def hardest_hitting(document: Document) -> Attack:
    """The sheet must have an attack, as every character has."""
    return max(document.attacks(), key=lambda attack: _worth(attack).damage or 0)


def attack_of(document: Document, entry_id: str) -> Attack | None:
    return next(iter(_attacks_of(document, entry_id)), None)


def _attacks_of(document: Document, entry_id: str) -> list[Attack]:
    return [attack for attack in document.attacks() if attack.entry_id == entry_id]


def damage_of(document: Document, entry_id: str) -> Fraction | None:
    """An entry's average damage as in `worths`, without working out the rest of the sheet."""
    attacks = _attacks_of(document, entry_id)
    return _worth(_likeliest_last(attacks)[-1]).damage if attacks else None


def _likeliest_last(attacks: list[Attack]) -> list[Attack]:
    return sorted(attacks, key=lambda attack: attack.check(PLAIN).chance)


def worths(document: Document) -> dict[str, Worth]:
    """By entry id, for whatever can be rolled as the sheet stands. An attack counts as one."""
    rolls = {offer.key: Worth(offer.label, offer.check.chance) for offer in document.offers(PLAIN)}
    attacks = _likeliest_last(document.attacks())
    return rolls | {attack.entry_id: _worth(attack) for attack in attacks}


def bests(document: Document, fields: Iterable[str]) -> list[Worth | None]:
    """The hardest-hitting attack, then the likeliest roll among the entries of each list."""
    known = worths(document)
    attacks = (worth for worth in known.values() if worth.damage is not None)
    found = [max(attacks, key=lambda worth: worth.damage or 0, default=None)]
    for field in fields:
        listed = (known[entry.id] for entry in getattr(document, field, ()) if entry.id in known)
        found.append(max(listed, key=lambda worth: worth.chance, default=None))
    return found
