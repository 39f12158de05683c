"""The creatures that one reader can choose from: their own, then the game's."""

import hashlib
from dataclasses import dataclass
from functools import cache, cached_property
from threading import Lock

from cachetools import LRUCache, cached

from rules.core.bestiary import Beast
from rules.core.document import Document
from rules.core.game import Game
from rules.core.threat import threat
from rules.games import GAMES
from sheets.formatting import matches, searchable
from sheets.models import Creature, User
from sheets.printing import brief
from sheets.printing.brief import Excerpt
from sheets.printing.printable import Printable

OWN = "yours"  # in place of a sort
THREATS_KEPT = 5000  # under 2 MB


def _digest(document: Document) -> bytes:
    return hashlib.sha256(document.model_dump_json().encode()).digest()


@cached(LRUCache(THREATS_KEPT), key=_digest, lock=Lock())
def threat_of(document: Document) -> float | None:
    """Kept, because it takes far longer than loading the creature, and a page shows dozens."""
    return threat(GAMES[document.game], document)


@dataclass
class Listing:
    """Its document is loaded only if it is shown, or if a search has to look inside it."""

    key: str
    name: str
    source: Beast | Creature
    sort: str = OWN
    looks: tuple[str, ...] = ()  # with none, it suits any

    @property
    def document(self) -> Document:
        return self.source.document

    @property
    def is_own(self) -> bool:
        return self.sort == OWN

    @property
    def stamp(self) -> object:
        return self.key, self.source.build_data if isinstance(self.source, Creature) else None

    @cached_property
    def threat(self) -> float | None:
        return threat_of(self.document)

    @cached_property
    def printable(self) -> Printable:
        return Printable(self.document)

    @cached_property
    def excerpts(self) -> list[Excerpt]:
        return brief.excerpts(self.printable, with_given=False)

    @cached_property
    def keywords(self) -> str:
        document = self.document
        entries = (entry.name for _, entry in document.entries.values())
        words = document.name, document.description, self.sort, *self.looks, *entries
        return searchable(" ".join(words))

    def suits(self, look: str) -> bool:
        return not (look and self.looks) or look in self.looks


@cache
def _stock(slug: str) -> list[Listing]:
    beasts = GAMES[slug].bestiary.items()
    return [Listing(key, each.document.name, each, each.sort, each.looks) for key, each in beasts]


def own(game: Game, user: User | None) -> list[Listing]:
    rows = user.creatures.filter(slug=game.slug) if user else ()
    listed = (Listing(row.pk, str(row), row) for row in rows)
    return sorted(listed, key=lambda each: (searchable(each.name), each.key))


def search(
    game: Game, user: User | None, text: str = "", look: str = "", by_threat: bool = False
) -> list[Listing]:
    """Those with the text in their name come first. `by_threat` orders only the game's own."""
    stock = [each for each in _stock(game.slug) if each.suits(look)]
    if by_threat:
        stock.sort(key=lambda each: (each.sort == "vessel", each.threat or 0))
    listed = [*own(game, user), *stock]
    if not text:
        return listed
    found = (each for each in listed if matches(text, each.keywords))
    return sorted(found, key=lambda each: not matches(text, searchable(each.name)))


def find(game: Game, user: User | None, key: str) -> Listing | None:
    if key in game.bestiary:
        return next(each for each in _stock(game.slug) if each.key == key)
    row = user.creatures.filter(slug=game.slug, pk=key).first() if user else None
    return Listing(row.pk, str(row), row) if row else None
