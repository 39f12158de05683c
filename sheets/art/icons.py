"""Small pictures for attributes, things and powers, and the marks that sheets are drawn with."""

from functools import lru_cache

from sheets.art import keywords, meanings

MARKS = {
    "health": "hearts",
    "shield": "shield",
    "dice": "perspective-dice-six-faces-five",
    "hull": "layered-armor",
    "length": "measure-tape",
    "crew": "three-friends",
    "cargo": "cargo-crate",
    "slots": "sentry-gun",
    "armour": "kevlar-vest",
}
ORNAMENTS = {  # at the top of a look's frame
    "fantasy": "fleur-de-lys",
    "horror": "bat",
    "superheroes": "power-lightning",
    "space": "ringed-planet",
}
COVERS = {  # on the tile by which a look is chosen
    "fantasy": "visored-helm",
    "modern": "spy",
    "horror": "vampire-dracula",
    "superheroes": "domino-mask",
    "space": "ringed-planet",
    "scifi": "astronaut-helmet",
}
ATTRIBUTES = {
    "strength": "muscle-up",
    "smarts": "brain",
    "intelligence": "brain",
    "wisdom": "owl",
    "dexterity": "sprint",
    "stamina": "heart-beats",
    "constitution": "heart-beats",
    "charisma": "drama-masks",
    "magic": "magic-swirl",
}
DEFAULT_WEAPON = "crossed-swords"
DEFAULT_ITEM = "swap-bag"
DEFAULT_POWER = "sparkles"
# “Pistol” and “Rifle” do not say which age they are from.
RAY_GUNS = {"pistol-gun": "ray-gun", "lee-enfield": "bolter-gun"}
FLINTLOCKS = {"pistol-gun": "blunderbuss", "lee-enfield": "musket"}


def _read(table: str) -> dict[str, str]:
    rows = (row.split("|") for row in table.strip().splitlines())
    return {
        keywords.phrase(word): icon.strip() for icon, words in rows for word in words.split(",")
    }


WEAPONS = _read(meanings.WEAPONS)
POWERS = _read(meanings.POWERS)
ITEMS = _read(meanings.ITEMS)


def attribute_icon(name: str) -> str:
    return ATTRIBUTES[name.casefold()]


def weapon_icon(name: str, counts_as: str, look: str) -> str:
    """By its own name, or else by its row in either game's table, whose keys are words too."""
    word = keywords.find(name, WEAPONS, last=True) or keywords.find(counts_as, WEAPONS, last=True)
    icon = WEAPONS.get(word, DEFAULT_WEAPON)
    if counts_as.startswith("flintlock"):
        return FLINTLOCKS.get(icon, icon)
    if counts_as.startswith("laser") or look in ("space", "scifi"):
        return RAY_GUNS.get(icon, icon)
    return icon


@lru_cache(maxsize=1024)
def item_icon(name: str, is_armour: bool = False, is_cargo: bool = False) -> str:
    icon = ITEMS.get(keywords.find(name, ITEMS, last=True))
    if is_armour and icon not in ("space-suit", "shield"):
        return MARKS["armour"]
    return icon or (MARKS["cargo"] if is_cargo else DEFAULT_ITEM)


def power_icon(name: str, description: str = "") -> str:
    """For a power or a spell."""
    word = keywords.find(name, POWERS) or keywords.find(description, POWERS)
    return POWERS.get(word, DEFAULT_POWER)
