from importlib import import_module
from types import ModuleType
from typing import Literal

Part = Literal["outline", "reference", "builder", "play", "creatures"]


def game_module(slug: str, name: Part) -> ModuleType:
    """Found by name, so that shared code imports no game and a game is registered only once."""
    return import_module(f"sheets.games.{slug}.{name}")
