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
)
