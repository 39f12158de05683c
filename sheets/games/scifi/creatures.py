from rules.scifi.character import ScifiAttributes, ScifiCharacter
from rules.scifi.entries import Weapon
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

LAYOUTS = {
    "character": Layout(
        {name: document_field(ScifiAttributes, name) for name in ATTRIBUTES},
        CHARACTER,
        (WeaponRows(Weapon),),
    ),
    "vehicle": Layout(
        {}, VESSEL, (Rows("weapons", "Weapons", Mount, MOUNT, spare=2),), Vehicle.ready_to_fight
    ),
}
