"""Characters who are far below the rest, as one is who starts afresh beside ready-made ones."""

from collections.abc import Iterable

from rules.core.document import Document
from rules.core.game import Game

FAR = 2  # levels


def typical(game: Game, *groups: Iterable[Document]) -> Document | None:
    """The highest in level of the groups' median characters, if a new one is far below it.

    A game whose characters cannot be made at a higher level has none, as levels matter little.
    """
    if len(game.levels) == 1:
        return None
    ranked = [sorted(group, key=_level) for group in groups]
    found = max((each[len(each) // 2] for each in ranked if each), key=_level, default=None)
    return found if found and found.level >= game.levels[0] + FAR else None


def _level(document: Document) -> int:
    return document.level


def is_far_behind(document: Document, usual: Document) -> bool:
    return document.level <= usual.level - FAR


def caught_up(document: Document, usual: Document) -> Document:
    """With as much experience. What its levels buy is still for its player to choose."""
    own, theirs = document.tallies(), usual.tallies()
    return document.shifted({key: max(0, theirs[key] - own[key]) for key in usual.earned})
