from typing import Annotated, Literal

from rules.core import table
from rules.core.dice import Dice
from rules.core.fields import Flag, Word
from rules.core.table import Option
from rules.scifi.tables import METHODS


class ScifiRules(table.HouseRules):
    options = (
        Option(
            "untrained",
            "Untrained rolls",
            {"penalty": "Attribute − 4", "never": "Not allowed"},
            "The book has no untrained roll. Allowing one lets anyone try, at a cost.",
        ),
        Option(
            "defence",
            "Defence",
            {"reflex": "Reflex + armour", "flat": "10 + armour"},
            "With Reflex, Dexterity makes a character harder or easier to hit.",
        ),
        Option(
            "advancement",
            "Advancement",
            {"adventures": "By adventures", "experience": "By experience points"},
            "Whether levels come from adventures completed or from points awarded.",
        ),
        Option(
            "cargo",
            "Cargo over 10 m",
            {"example": "2 × length", "letter": "2 × (length − 10)"},
            "The book’s example gives 100 tons at 50 m; the letter of its rule gives 80.",
        ),
    )

    untrained: Annotated[Literal["penalty", "never"], Word] = "penalty"
    defence: Annotated[Literal["reflex", "flat"], Word] = "reflex"
    advancement: Annotated[Literal["adventures", "experience"], Word] = "adventures"
    cargo: Annotated[Literal["example", "letter"], Word] = "example"


class ScifiTable(table.Table, ScifiRules):
    creation_options = (
        Option(
            "method",
            "Attribute dice",
            {"either": "Player’s choice", "3d6": "3d6", "4d6": "4d6, lowest dropped"},
            "Dropping the lowest of four dice adds nearly 2 to each score.",
        ),
        table.ARRANGING,
        table.REROLLS,
        table.TYPED,
        table.SKILLS,
    )

    method: Annotated[Literal["either", "3d6", "4d6"], Word] = "either"
    arranging: Flag = True

    @property
    def methods(self) -> tuple[Dice, ...]:
        return tuple(METHODS.values()) if self.method == "either" else (METHODS[self.method],)
