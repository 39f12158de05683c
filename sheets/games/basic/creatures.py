from rules.basic.character import BasicAttributes, BasicCharacter
from rules.basic.entries import Power, Weakness, Weapon
from rules.basic.tables import ATTRIBUTES
from sheets.bestiary.layouts import Layout, Rows, WeaponRows
from sheets.web.fields import Number, Text, damage, document_field

RATING = Power.bounds("rating")
assert RATING.least is not None and RATING.most is not None

POWER = {
    "name": Text("Power"),
    "rating": Number("Rating", RATING.least, RATING.most, blank=7),
    "damage": damage("Damage, if any"),
    "blocked_by": document_field(Power, "blocked_by"),
    "description": document_field(Power, "description", rows=1),
}
WEAKNESS = {
    "name": Text("Weakness"),
    "nature": document_field(Weakness, "nature"),
    "description": document_field(Weakness, "description", rows=1),
}
HIT_POINTS = document_field(
    BasicCharacter,
    "own_hit_points",
    "Left blank: Strength + Dexterity + Stamina.",
    label="Hit points",
)

LAYOUTS = {
    "character": Layout(
        {name: document_field(BasicAttributes, name) for name in ATTRIBUTES},
        {"own_hit_points": HIT_POINTS},
        (
            WeaponRows(Weapon),
            Rows("powers", "Powers", Power, POWER),
            Rows("weaknesses", "Weaknesses", Weakness, WEAKNESS),
        ),
    )
}
