from rules.basic.genres.parts import (
    COMMON_SPELLS,
    Occupation,
    Suggestions,
    power,
    skills,
    spell,
    weakness,
    weapon,
)

SUGGESTIONS = Suggestions(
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
        power("Force bolt", "Throws a bar of hard light.", "Stood too near the prototype.", "2d6"),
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
)
