"""Suggestions for each list, by genre. Every list also takes free text."""

from rules.basic.genres import fantasy, horror, modern, space, superheroes
from rules.basic.genres.parts import Occupation, Suggestions

GENRES = {
    "fantasy": fantasy.SUGGESTIONS,
    "modern": modern.SUGGESTIONS,
    "horror": horror.SUGGESTIONS,
    "superheroes": superheroes.SUGGESTIONS,
    "space": space.SUGGESTIONS,
}


def occupation(name: str, genre: str) -> tuple[Suggestions, Occupation] | None:
    """The occupation of that name, from the given genre before any other."""
    for suggestions in (GENRES[genre], *GENRES.values()):
        for job in suggestions.occupations:
            if job.name.casefold() == name.casefold():
                return suggestions, job
    return None
