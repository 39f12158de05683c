"""Remembering what is computed from immutable values, without holding much memory."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

LONG_TEXT = 20_000


def remembered(function: F) -> F:
    """Keeps the latest result on the first argument itself, so that the two go together."""
    name = f"remembered {id(function)}"

    @wraps(function)
    def recall(owner: Any, *more: Any) -> Any:
        kept = owner.__dict__.get(name)
        if kept is None or kept[0] != more:
            kept = owner.__dict__[name] = more, function(owner, *more)
        return kept[1]

    return cast(F, recall)


def parsed_once(parse: F) -> F:
    """For a function whose first argument is stored text. Only a few long ones are kept."""
    short, long = lru_cache(4096)(parse), lru_cache(64)(parse)

    @wraps(parse)
    def recall(text: str, *more: Any) -> Any:
        return (short if len(text) < LONG_TEXT else long)(text, *more)

    return cast(F, recall)
