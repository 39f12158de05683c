from pathlib import Path

from rules.basic.character import BasicCharacter
from rules.basic.tables import ATTRIBUTES
from rules.core import bestiary
from rules.core.bestiary import Yardstick

BESTIARY = bestiary.read(Path(__file__).with_suffix(".toml"), {BasicCharacter: {}})
YARDSTICKS = {
    "character": Yardstick(
        BasicCharacter,
        {
            "name": "Adventurer",
            "attributes": dict.fromkeys(ATTRIBUTES, 7),
            "skills": [{"id": "arms", "name": "Arms", "attribute": "strength", "blocks": True}],
            "weapons": [{"name": "Sword", "damage": "1d6+2", "skill": "arms"}],
        },
        "adventurer",
        "7 in every score, a fighting skill and a 1d6+2 weapon",
    )
}
