"""Suggestions for each list, by genre. Every list also takes free text."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.basic.tables import Attribute

Values = dict[str, Any]


class Occupation(NamedTuple):
    name: str
    suits: Attribute
    skills: str  # these three hold names from the genre's lists, with commas between
    weapons: str
    kit: str  # an item is carried, unless “@ place” follows it


@dataclass(frozen=True)
class Suggestions:
    label: str
    names: str
    surnames: str
    races: str
    skills: list[Values]
    powers: list[Values]
    spells: list[Values]
    weaknesses: list[Values]
    weapons: list[Values]
    occupations: list[Occupation]

    @property
    def equipment(self) -> list[Values]:
        return [item for job in self.occupations for item in kit(job)[:3]]


def split(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def kit(occupation: Occupation) -> list[Values]:
    parts = (item.partition(" @ ") for item in split(occupation.kit))
    return [{"name": name, "place": place or "Carried"} for name, _, place in parts]


def skills(**by_attribute: str) -> list[Values]:
    """A star marks a skill that helps to block."""
    return [
        {"name": name.rstrip("*"), "attribute": attribute, "blocks": name.endswith("*")}
        for attribute, names in by_attribute.items()
        for name in split(names)
    ]


def power(name: str, does: str, origin: str, damage: str = "", block: str = "dexterity") -> Values:
    return {
        "name": name,
        "description": does,
        "origin": origin,
        "damage": damage,
        "blocked_by": block,
    }


def spell(name: str, does: str, damage: str = "") -> Values:
    return {"name": name, "description": does, "damage": damage}


def weakness(name: str, nature: str, description: str) -> Values:
    return {"name": name, "nature": nature, "description": description}


def weapon(name: str, counts_as: str) -> Values:
    return {"name": name, "counts_as": counts_as}


COMMON_SPELLS = [
    spell("Light", "An object glows like a lantern for an hour."),
    spell("Mend", "A broken thing that fits in two hands is whole again."),
    spell("Unlock", "One ordinary lock opens at a touch."),
    spell("Slow fall", "You and one companion drift down like leaves."),
    spell("Far whisper", "A sentence reaches one ear, up to a mile away."),
    spell("Sleep", "A tired or bored creature nods off."),
    spell("Veil", "While you keep still, eyes slide past you."),
    spell("Seek", "You feel the direction of a thing that you have held."),
    spell("Close wounds", "A cut knits. The GM says how many hit points return."),
    spell("Tongues", "You follow any speech for one conversation."),
]

GENRES = {
    "fantasy": Suggestions(
        "Fantasy",
        "Brannoch, Isolde, Wren, Tamsin, Odo, Kestrel, Maelis, Corvin, Yara, Fenwick",
        "Ashdown, of the Fens, Thistlewood, Greymantle, Underbough, Stormcrow, Vale",
        "Human, Elf, Dwarf, Halfling, Orc",
        skills(
            strength="Swordplay*, Smithing, Climbing",
            smarts="Old lore, Herbalism, Tracking",
            dexterity="Archery, Stealth, Lockpicking, Riding",
            stamina="Forced marching",
            charisma="Ballads, Haggling",
            magic="Warding*",
        ),
        [
            power(
                "Beast speech",
                "Talks with animals, who answer as they please.",
                "Spent a lost winter among foxes.",
            ),
            power(
                "Ember breath",
                "Breathes a short cone of sparks.",
                "A dragon sits far back in the family tree.",
                "1d6",
            ),
            power("Night eyes", "Sees by starlight as if at noon.", "Was born during an eclipse."),
            power(
                "Stone sense",
                "Feels hollows and hidden doors through a wall.",
                "Was trapped nine days in a mine.",
            ),
        ],
        [
            spell("Fire dart", "A fist of flame flies at one foe.", "1d6+1"),
            spell("Bramble", "Thorns knot across a doorway."),
            *COMMON_SPELLS,
        ],
        [
            weakness("Cold iron", "substance", "It burns bare skin."),
            weakness("Deep water", "fear", "Will not wade past the knee."),
            weakness("Oathbound", "mental", "Cannot break a promise, however foolish."),
            weakness("Old arrow wound", "physical", "Limps in the cold."),
        ],
        [
            weapon("Longsword", "sword"),
            weapon("Dagger", "knife"),
            weapon("Yew bow", "long_bow"),
            weapon("Quarterstaff", "club"),
            weapon("Forge hammer", "axe"),
        ],
        [
            Occupation(
                "Knight",
                "strength",
                "Swordplay, Riding, Ballads",
                "Longsword, Dagger",
                "Surcoat @ Worn, Whetstone, Letter of service, Warhorse @ Stable",
            ),
            Occupation(
                "Ranger",
                "dexterity",
                "Archery, Tracking, Stealth",
                "Yew bow, Dagger",
                "Oiled cloak @ Worn, Quiver, Snares, Dried venison",
            ),
            Occupation(
                "Hedge mage",
                "magic",
                "Warding, Old lore, Herbalism",
                "Quarterstaff",
                "Spellbook, Chalk and candles, Patched robe @ Worn, Still @ Home",
            ),
            Occupation(
                "Minstrel",
                "charisma",
                "Ballads, Haggling, Lockpicking",
                "Dagger",
                "Lute, Feathered cap @ Worn, Marked cards",
            ),
            Occupation(
                "Smith",
                "stamina",
                "Smithing, Forced marching, Haggling",
                "Forge hammer",
                "Leather apron @ Worn, Tongs, Anvil @ Workshop",
            ),
            Occupation(
                "Scholar",
                "smarts",
                "Old lore, Herbalism, Riding",
                "Quarterstaff",
                "Ink and quills, Map case, Shelf of books @ Home",
            ),
        ],
    ),
    "modern": Suggestions(
        "Modern",
        "Dana, Marcus, Priya, Tomás, Mei, Jonah, Amara, Niko, Ruth, Idris",
        "Okafor, Lindqvist, Reyes, Nakamura, Kowalski, Haddad, Byrne",
        "Human",
        skills(
            strength="Boxing*, Forcing doors",
            smarts="Investigation, First aid, Hacking, Mechanics",
            dexterity="Shooting, Driving, Dodging*, Shadowing",
            stamina="Distance running",
            charisma="Interviewing, Fast talk",
        ),
        [
            power(
                "Total recall",
                "Replays anything once seen, in detail.",
                "Woke from a coma unable to forget.",
            ),
            power(
                "Knows a guy",
                "Finds a useful contact in any town.",
                "Drove a night taxi for ten years.",
            ),
            power(
                "Danger sense",
                "Feels an ambush a heartbeat early.",
                "Was the only one to walk out of that building.",
            ),
            power(
                "Nerve strike",
                "Drops a limb with two fingers.",
                "Learned it from a retired army surgeon.",
                "1d6",
                "strength",
            ),
        ],
        [
            spell("Short circuit", "Current leaps from the nearest socket.", "1d6"),
            spell("Green lights", "Traffic parts for one journey."),
            *COMMON_SPELLS,
        ],
        [
            weakness("Heights", "fear", "Freezes above the third floor."),
            weakness("Asthma", "physical", "Smoke or a sprint calls for the inhaler."),
            weakness("Short fuse", "emotional", "Answers every insult."),
            weakness("Peanuts", "substance", "One is a medical emergency."),
        ],
        [
            weapon("Service pistol", "modern_pistol"),
            weapon("Hunting rifle", "modern_rifle"),
            weapon("Tyre iron", "club"),
            weapon("Pocket knife", "knife"),
            weapon("Fire axe", "axe"),
        ],
        [
            Occupation(
                "Detective",
                "smarts",
                "Investigation, Shooting, Interviewing",
                "Service pistol",
                "Badge, Notebook, Raincoat @ Worn, Case files @ Office",
            ),
            Occupation(
                "Firefighter",
                "strength",
                "Forcing doors, First aid, Boxing",
                "Fire axe",
                "Turnout coat @ Worn, Torch, Rope",
            ),
            Occupation(
                "Getaway driver",
                "dexterity",
                "Driving, Mechanics, Dodging",
                "Tyre iron",
                "Driving gloves @ Worn, Police scanner, Tuned saloon @ Garage",
            ),
            Occupation(
                "Reporter",
                "charisma",
                "Interviewing, Fast talk, Shadowing",
                "Pocket knife",
                "Press card, Recorder, Camera",
            ),
            Occupation(
                "Park ranger",
                "stamina",
                "Distance running, Shooting, First aid",
                "Hunting rifle",
                "Binoculars, Radio, Walking boots @ Worn",
            ),
        ],
    ),
    "horror": Suggestions(
        "Horror",
        "Edith, Silas, Agnes, Ambrose, Lenore, Josiah, Mercy, Thaddeus, Odile, Ezra",
        "Blackwood, Crane, Holloway, Marsh, Pell, Graves, Winterbourne",
        "Human, Human, Revenant, Dhampir",
        skills(
            strength="Fencing*, Digging",
            smarts="Occult lore, Anatomy, Research",
            dexterity="Shooting, Hiding, Dodging*",
            stamina="Keeping vigil",
            charisma="Comforting, Preaching",
            magic="Exorcism*",
        ),
        [
            power(
                "Sees the dead",
                "Notices ghosts, who notice back.",
                "Drowned for four minutes as a child.",
            ),
            power(
                "Object reading",
                "Feels the last strong emotion that touched a thing.",
                "Inherited it with a grandmother’s ring.",
            ),
            power(
                "Grave chill",
                "A touch draws the warmth from flesh.",
                "Was buried a little too early.",
                "1d6",
                "stamina",
            ),
            power(
                "Hard to kill",
                "Gets up once more than seems decent.",
                "Signed something, long ago.",
            ),
        ],
        [
            spell("Banish", "A word of command scalds an unnatural thing.", "1d6+1"),
            spell("Salt circle", "The dead cannot cross until dawn."),
            *COMMON_SPELLS,
        ],
        [
            weakness("The dark", "fear", "Will not let the last candle go out."),
            weakness("Silver", "substance", "It raises blisters."),
            weakness("Must know", "mental", "Always opens the door."),
            weakness("Survivor’s guilt", "emotional", "Takes any risk to save a stranger."),
        ],
        [
            weapon("Sword cane", "sword"),
            weapon("Revolver", "modern_pistol"),
            weapon("Spade", "axe"),
            weapon("Ash stake", "knife"),
            weapon("Stake thrower", "hand_crossbow"),
        ],
        [
            Occupation(
                "Gravedigger",
                "strength",
                "Digging, Keeping vigil, Anatomy",
                "Spade",
                "Storm lantern, Ring of keys, Muddy boots @ Worn",
            ),
            Occupation(
                "Antiquarian",
                "smarts",
                "Occult lore, Research, Fencing",
                "Sword cane",
                "Magnifying glass, Water-stained diary, Locked cabinet @ Home",
            ),
            Occupation(
                "Monster hunter",
                "dexterity",
                "Shooting, Dodging, Occult lore",
                "Revolver, Ash stake",
                "Long coat @ Worn, Hand mirror, Bag of salt",
            ),
            Occupation(
                "Medium",
                "magic",
                "Exorcism, Comforting, Occult lore",
                "Ash stake",
                "Spirit board, Black veil @ Worn, Candles",
            ),
            Occupation(
                "Parson",
                "charisma",
                "Preaching, Comforting, Keeping vigil",
                "Stake thrower",
                "Prayer book, Flask of holy water, Parish records @ Vestry",
            ),
        ],
    ),
    "superheroes": Suggestions(
        "Superheroes",
        "Captain, Doctor, Silver, Midnight, Crimson, Iron, Neon, Lady, Kid",
        "Meridian, Kestrel, Tempest, Lattice, Halcyon, Ricochet, Parallax",
        "Human, Mutant, Alien, Android",
        skills(
            strength="Brawling*, Heavy lifting",
            smarts="Gadgetry, Forensics, Physics",
            dexterity="Acrobatics*, Throwing, Shooting",
            stamina="Taking a punch",
            charisma="Banter, Secret identity",
            magic="Mystic arts*",
        ),
        [
            power(
                "Flight",
                "Flies as fast as a falcon, carrying one passenger.",
                "Was caught in a storm that fell upwards.",
            ),
            power(
                "Force bolt", "Throws a bar of hard light.", "Stood too near the prototype.", "2d6"
            ),
            power(
                "Titan strength",
                "Lifts a bus, briefly.",
                "Volunteered for a trial that was later denied.",
            ),
            power(
                "Phasing",
                "Walks through a wall on one held breath.",
                "Came back from a teleporter not quite solid.",
            ),
            power(
                "Mind spike",
                "Turns a thought into a migraine.",
                "The headaches began at thirteen.",
                "1d6",
                "smarts",
            ),
        ],
        [
            spell("Star lash", "A whip of starlight cracks across a foe.", "1d6+2"),
            spell("Portal", "A door opens to somewhere in sight."),
            *COMMON_SPELLS,
        ],
        [
            weakness("Meteor glass", "substance", "Powers fade within ten feet of it."),
            weakness("Glory hound", "emotional", "Plays to every camera."),
            weakness("Being unmasked", "fear", "Flees rather than be recognised."),
            weakness("Burns out", "physical", "Needs a huge meal after each fight."),
        ],
        [
            weapon("Shock baton", "club"),
            weapon("Throwing disc", "knife"),
            weapon("Trick bow", "composite_bow"),
            weapon("Grapnel gun", "hand_crossbow"),
        ],
        [
            Occupation(
                "Vigilante",
                "dexterity",
                "Acrobatics, Throwing, Forensics",
                "Throwing disc, Shock baton",
                "Cowl @ Worn, Smoke pellets, Evidence wall @ Base",
            ),
            Occupation(
                "Inventor",
                "smarts",
                "Gadgetry, Physics, Shooting",
                "Grapnel gun",
                "Goggles @ Worn, Tool roll, Half-built suit @ Workshop",
            ),
            Occupation(
                "Bruiser",
                "strength",
                "Brawling, Heavy lifting, Taking a punch",
                "Shock baton",
                "Tear-proof costume @ Worn, Protein bars, Team pager",
            ),
            Occupation(
                "Mystic",
                "magic",
                "Mystic arts, Secret identity, Banter",
                "Throwing disc",
                "High-collared cape @ Worn, Amulet, Library @ Base",
            ),
            Occupation(
                "Celebrity",
                "charisma",
                "Banter, Secret identity, Shooting",
                "Trick bow",
                "Domino mask @ Worn, Signed photos, Penthouse @ Home",
            ),
        ],
    ),
    "space": Suggestions(
        "Space",
        "Juno, Kade, Oriel, Vesna, Tycho, Sable, Renzo, Anouk, Pax, Ilya",
        "Voss, Adeyemi, Calloway, Ishikawa, Nine, Marchetti, Sol",
        "Human, Android, Belter, Uplifted otter",
        skills(
            strength="Boarding actions*, Cargo handling",
            smarts="Astrogation, Xenobiology, Drive repair",
            dexterity="Piloting, Shooting, Zero-g moves*",
            stamina="High-g endurance",
            charisma="Diplomacy, Smuggling",
            magic="Psionics*",
        ),
        [
            power(
                "Machine empathy",
                "Hears what is wrong with any engine.",
                "Was raised by a station’s repair drones.",
            ),
            power(
                "Vacuum-proof",
                "Lasts ten minutes outside without a suit.",
                "Comes from a gene-edited mining line.",
            ),
            power(
                "Arc hand",
                "Discharges a capacitor through the palm.",
                "Bought the arm second-hand.",
                "1d6+1",
            ),
            power(
                "Jump dreams",
                "Glimpses the next port while asleep.",
                "Stayed awake through a jump, once.",
            ),
        ],
        [
            spell("Psi lance", "A needle of pure will.", "1d6+1"),
            spell("Hold air", "A bubble of breath lasts an hour."),
            *COMMON_SPELLS,
        ],
        [
            weakness("Open sky", "fear", "Panics without a ceiling."),
            weakness("Low-g bones", "physical", "Tires quickly on a planet."),
            weakness("Literal", "mental", "Takes every figure of speech as fact."),
            weakness("Coolant fumes", "substance", "A whiff brings on a faint."),
        ],
        [
            weapon("Slug pistol", "modern_pistol"),
            weapon("Coil rifle", "modern_rifle"),
            weapon("Vibro-blade", "sword"),
            weapon("Big spanner", "club"),
        ],
        [
            Occupation(
                "Pilot",
                "dexterity",
                "Piloting, Astrogation, Shooting",
                "Slug pistol",
                "Flight suit @ Worn, Star charts, Lucky dice @ Ship",
            ),
            Occupation(
                "Marine",
                "strength",
                "Boarding actions, Shooting, High-g endurance",
                "Coil rifle, Vibro-blade",
                "Mag boots @ Worn, Breaching charge, Ration bricks",
            ),
            Occupation(
                "Engineer",
                "smarts",
                "Drive repair, Zero-g moves, Cargo handling",
                "Big spanner",
                "Hull tape, Scanner, Spare parts @ Ship",
            ),
            Occupation(
                "Envoy",
                "charisma",
                "Diplomacy, Smuggling, Xenobiology",
                "Slug pistol",
                "Translator @ Worn, Sealed orders, Gifts",
            ),
            Occupation(
                "Psion",
                "magic",
                "Psionics, Diplomacy, Zero-g moves",
                "Vibro-blade",
                "Damping circlet @ Worn, Guild licence, Focus crystal",
            ),
        ],
    ),
}


def occupation(name: str, genre: str) -> tuple[Suggestions, Occupation] | None:
    """The occupation of that name, from the given genre before any other."""
    for suggestions in (GENRES[genre], *GENRES.values()):
        for job in suggestions.occupations:
            if job.name.casefold() == name.casefold():
                return suggestions, job
    return None
