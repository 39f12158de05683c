from typing import Annotated, Literal, Self

from rules.basic.genres import GENRES
from rules.basic.tables import TWO_DICE
from rules.core import table
from rules.core.dice import Dice
from rules.core.fields import Word
from rules.core.table import Cap, Option

Genre = Literal["fantasy", "modern", "horror", "superheroes", "space"]
LOOKS = {key: genre.label for key, genre in GENRES.items()}


class BasicRules(table.HouseRules):
    options = (
        Option(
            "free_hit",
            "Free hit on a 12",
            {"damage": "The opponent’s damage, at once", "attack": "An ordinary extra attack"},
            "Damage at once makes a 12 costly; an extra attack can still miss or be blocked.",
        ),
    )

    free_hit: Annotated[Literal["damage", "attack"], Word] = "damage"


class BasicTable(table.Table, BasicRules):
    play_options = (
        Option(
            "blocks",
            "Blocks",
            {"players": "Players roll them", "attack": "Rolled with the attack"},
            "Rolling your own block is the book’s way; rolling it with the attack is quicker.",
        ),
    )
    creation_options = (
        Option(
            "genre",
            "Look",
            dict([("", "Each sheet has its own"), *LOOKS.items()]),
            "How the table’s pages and paper look, and what the builder suggests.",
        ),
        Option(
            "method",
            "Attribute dice",
            {"2d6": "2d6", "3d6": "3d6, lowest dropped"},
            "The book rolls 2d6. Dropping the lowest of three adds about 1½ to each score.",
        ),
        table.ARRANGING,
        table.REROLLS,
        table.TYPED,
        table.cap("powers", "Number of powers", "The most powers that a player can add."),
        table.SKILLS,
    )

    genre: Annotated[Genre | Literal[""], Word] = ""
    method: Annotated[Literal["2d6", "3d6"], Word] = "2d6"
    powers: Cap = None
    blocks: Annotated[Literal["players", "attack"], Word] = "players"

    @property
    def players_defend(self) -> bool:
        return self.blocks == "players"

    @property
    def methods(self) -> tuple[Dice, ...]:
        return (TWO_DICE if self.method == "2d6" else Dice(3, 6, drop=1),)

    @property
    def look(self) -> str:
        return self.genre

    def with_look(self, look: str) -> Self:
        return self.edit(genre=look)
