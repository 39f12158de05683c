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
)
