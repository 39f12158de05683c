from importlib import import_module
from types import ModuleType
from typing import Literal


def game_module(slug: str, name: Literal["outline", "reference", "builder", "play"]) -> ModuleType:
    """Found by name, so that shared code imports no game and a game is registered only once."""
    return import_module(f"sheets.games.{slug}.{name}")
