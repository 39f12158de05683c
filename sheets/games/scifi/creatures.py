from rules.core.refusal import Refusal
from rules.scifi.character import ScifiAttributes, ScifiCharacter
from rules.scifi.entries import Weapon
from rules.scifi.hull import METRES_A_SLOT
from rules.scifi.tables import ATTRIBUTES
from rules.scifi.vehicle import Mount, Vehicle
from sheets.bestiary.layouts import Layout, Rows, WeaponRows
from sheets.web.fields import Text, document_field

CHARACTER = {
    "own_hit_points": document_field(ScifiCharacter, "own_hit_points", label="Hit points"),
    "ranged_points": document_field(ScifiCharacter, "ranged_points"),
    "close_points": document_field(ScifiCharacter, "close_points"),
    "armour": document_field(ScifiCharacter, "armour"),
}
VESSEL = {
    "model": document_field(Vehicle, "model"),
    "length": document_field(Vehicle, "length", "A weapon slot for every 20 m.", unit="m"),
    "shields": document_field(Vehicle, "shields"),
}
MOUNT = {"name": Text("Weapon"), "slots": document_field(Mount, "slots")}


def _seaworthy(vessel: Vehicle) -> Vehicle:
    if vessel.slots_used > vessel.hull.slots:
        needed = vessel.slots_used * METRES_A_SLOT
        raise Refusal(f"Its weapons need {needed:,} m. Lengthen it, or arm it less.", "length")
    return vessel.manned()


LAYOUTS = {
    "character": Layout(
        {name: document_field(ScifiAttributes, name) for name in ATTRIBUTES},
        CHARACTER,
        (WeaponRows(Weapon),),
    ),
    "vehicle": Layout({}, VESSEL, (Rows("weapons", "Weapons", Mount, MOUNT, spare=2),), _seaworthy),
}
