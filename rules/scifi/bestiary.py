from pathlib import Path

from rules.core import bestiary
from rules.core.bestiary import Yardstick
from rules.scifi.character import ScifiCharacter
from rules.scifi.tables import ATTRIBUTES
from rules.scifi.vehicle import Vehicle

BESTIARY = bestiary.read(
    Path(__file__).with_suffix(".toml"),
    {ScifiCharacter: {"hit_die": None, "armour_loot": True}, Vehicle: {}},
)
YARDSTICKS = {
    "character": Yardstick(
        ScifiCharacter,
        {
            "name": "Spacer",
            "attributes": dict.fromkeys(ATTRIBUTES, 11),
            "hit_die": None,
            "own_hit_points": 7,
            "ranged_points": 2,
            "armour": "vest",
            "weapons": [{"name": "Pistol"}],
        },
        "spacer",
        "7 hit points, a vest, and a pistol at +2",
    ),
    "vehicle": Yardstick(
        Vehicle, BESTIARY["starship"].figures, "starship", "50 m, with shields and two guns"
    ),
}
