"""The figures of the Basic RPG System."""

from typing import Literal, get_args

from rules.core.checks import Check
from rules.core.dice import Dice
from rules.core.weapons import Arm

Attribute = Literal["strength", "smarts", "dexterity", "stamina", "charisma", "magic"]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
TWO_DICE = Dice(2, 6)
USUAL_SCORES = range(2, 13)
SKILL_BONUS = 1
MAGIC_FOR_SPELLS = 10
UNARMED = Dice(1, 3)
ARMS_LENGTH = 5  # feet
# A skill helps with a price if its name has one of these in it.
HAGGLING = ("haggl", "bargain", "barter", "negotiat", "trading", "fast talk")

ONE = (1, 1)
WEAPONS = {
    "club": Arm("Club", Dice(1, 3), cost="free"),
    "knife": Arm("Knife", Dice(1, 3), "thrown", (10, 20, 30), cost="1–10"),
    "sword": Arm("Sword", Dice(1, 6), cost="15–100"),
    "axe": Arm("Axe", Dice(1, 6), cost="15–100"),
    "spear": Arm("Spear", Dice(1, 6), "thrown", (10, 20, 30), cost="3–15"),
    "short_bow": Arm("Short bow", Dice(1, 6), "aimed", (10, 20, 30), ONE, "5–10"),
    "long_bow": Arm("Long bow", Dice(1, 6, 2), "aimed", (20, 40, 60), ONE, "5–15"),
    "composite_bow": Arm("Composite bow", Dice(1, 6, 4), "aimed", (40, 80, 120), ONE, "15–25"),
    "hand_crossbow": Arm("Hand crossbow", Dice(1, 6), "aimed", (10, 20, 30), ONE, "5–10"),
    "light_crossbow": Arm("Light crossbow", Dice(1, 6, 2), "aimed", (20, 40, 60), ONE, "15–25"),
    "heavy_crossbow": Arm("Heavy crossbow", Dice(2, 6), "aimed", (40, 80, 120), ONE, "50–100"),
    "flintlock_pistol": Arm("Flintlock pistol", Dice(1, 6), "aimed", (20, 30, 60), ONE, "5–500"),
    "flintlock_rifle": Arm(
        "Flintlock rifle", Dice(1, 6, 2), "aimed", (30, 40, 70), ONE, "10–1,000"
    ),
    "modern_pistol": Arm("Modern pistol", Dice(1, 6, 3), "aimed", (40, 60, 120), (6, 12), "5–500"),
    "modern_rifle": Arm(
        "Modern rifle", Dice(1, 6, 4), "aimed", (80, 120, 240), (2, 24), "10–1,000"
    ),
    "laser_pistol": Arm(
        "Laser pistol", Dice(1, 6, 5), "aimed", (160, 240, 480), None, "5 million to billions", True
    ),
    "laser_rifle": Arm(
        "Laser rifle", Dice(2, 6, 5), "aimed", (240, 480, 960), None, "10 million to billions", True
    ),
}


def price_range(arm: Arm) -> tuple[int, int] | None:
    """In dollars. What is experimental is not for sale."""
    if arm.experimental:
        return None
    least, most = ("0–0" if arm.cost == "free" else arm.cost).replace(",", "").split("–")
    return int(least), int(most)


def task(score: int) -> Check:
    return Check(TWO_DICE, "at or under", score, sure=2, doomed=12)
