"""The figures of Basic Sci-Fi, and those that it borrows from Basic D&D."""

from bisect import bisect_right
from typing import Literal, NamedTuple, get_args

from rules.core.checks import Check
from rules.core.dice import Dice
from rules.core.weapons import Arm, Use

Attribute = Literal["strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma"]
Armour = Literal["none", "vest", "spacesuit", "combat_suit", "combat_armour"]
Protects = Literal["", "vest", "spacesuit", "combat_suit", "combat_armour", "shield"]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
D20 = Dice(1, 20)
METHODS = {"3d6": Dice(3, 6), "4d6": Dice(4, 6, drop=1)}
HIT_DICE = (Dice(1, 8), Dice(1, 4, 4))
CREDITS = Dice(3, 6, times=10)
MOST_STARTING_CREDITS = 180
STARTING_POINTS = 3
HIGHEST_SKILL = 20
UNTRAINED = -4
UNARMED = Dice(1, 2)
ARMS_LENGTH = 2  # metres
RANGE_MODIFIERS = (1, 0, -1)
SAVES: dict[str, Attribute] = {"fortitude": "constitution", "reflex": "dexterity", "will": "wisdom"}

ADJUSTMENT_STEPS = (4, 6, 9, 13, 16, 18)  # the lowest score of each band from −2 up


def adjustment(score: int) -> int:
    return bisect_right(ADJUSTMENT_STEPS, score) - 3


def save(score: int) -> Check:
    return Check(D20, "under", score)


def skill_roll(score: int) -> Check:
    return Check(D20, "at or under", score)


class Protection(NamedTuple):
    name: str
    bonus: int
    cost: int


ARMOUR: dict[Armour, Protection] = {
    "none": Protection("No armour", 0, 0),
    "vest": Protection("Bulletproof vest", 2, 20),
    "spacesuit": Protection("Spacesuit", 2, 20),
    "combat_suit": Protection("Combat suit", 4, 40),
    "combat_armour": Protection("Full combat armour", 6, 60),
}
SHIELD = Protection("Carried shield", 1, 10)
PROTECTION = {key: each for key, each in ARMOUR.items() if each.bonus} | {"shield": SHIELD}


def _arm(
    name: str, sides: int, cost: int, use: Use = "hand", short_feet: int = 0, long_feet: int = 0
) -> Arm:
    short, long = (feet * 3 // 10 for feet in (short_feet, long_feet or short_feet * 3))
    return Arm(
        name, Dice(1, sides), use, (short, short * 2, long) if short else None, cost=str(cost)
    )


WEAPONS = {
    "pistol": _arm("Pistol", 6, 25, "aimed", 50),
    "rifle": _arm("Rifle", 6, 30, "aimed", 80),
    "long_bow": _arm("Long bow", 6, 40, "aimed", 70),
    "sling": _arm("Sling", 4, 2, "aimed", 40, 160),
    "club": _arm("Club", 4, 3),
    "dagger": _arm("Dagger", 4, 3, "thrown", 10),
    "staff": _arm("Staff", 4, 2),
    "javelin": _arm("Javelin", 4, 1, "thrown", 30),
    "hand_axe": _arm("Hand axe", 6, 4, "thrown", 10),
    "mace": _arm("Mace", 6, 5),
    "short_sword": _arm("Short sword", 6, 7),
    "spear": _arm("Spear", 6, 3, "thrown", 20),
    "war_hammer": _arm("War hammer", 6, 5),
    "sword": _arm("Sword", 8, 10),
    "battle_axe": _arm("Battle axe", 8, 7),
    "pole_arm": _arm("Pole arm", 10, 7),
    "two_handed_sword": _arm("Two-handed sword", 10, 15),
}


class Listed(NamedTuple):
    attribute: Attribute
    line: str  # may name {score} and {swim}
    social: bool = False


SWIM_METRES = 50
SKILLS = {
    "Bargain": Listed("charisma", "Talks a seller under the asking price.", social=True),
    "Climb": Listed("strength", "Gets up cliffs, wreckage and hulls."),
    "Computers": Listed("intelligence", "Finds data, and gets past a system’s security."),
    "Con": Listed("charisma", "Makes a lie or a sleight of hand pass.", social=True),
    "Drive": Listed("dexterity", "Handles anything on wheels or tracks."),
    "Electronics": Listed("intelligence", "Repairs circuits, or bypasses them."),
    "Engineering": Listed("intelligence", "Keeps engines and machinery running."),
    "Hide/sneak": Listed("dexterity", "Stays unseen and unheard."),
    "Leadership": Listed("charisma", "Directs up to {score} combatants.", social=True),
    "Leap": Listed("strength", "Clears 2 m standing, or 4 m with a run."),
    "Medicine": Listed("wisdom", "Restores 1d6 hit points to the living."),
    "Perception": Listed("intelligence", "Notices what matters. The GM may roll it in secret."),
    "Persuasion": Listed("charisma", "Draws one piece of information from an NPC.", social=True),
    "Pilot": Listed("dexterity", "Flies aircraft and spacecraft."),
    "Science": Listed("intelligence", "Knows one field of science."),
    "Survival": Listed("constitution", "Finds shelter before a storm does harm."),
    "Swim": Listed("dexterity", "Swims {swim} m, then stays up for {score} rounds."),
}
