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
)
