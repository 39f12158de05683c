"""Drawing and sending only what has changed. Nothing is kept here: the browser has the rest.

A template wraps an element in `{% call page.part(name, *state) %}`. The element gets a stamp made
from its state, and the browser lists the stamps that it holds with each request. Where one of those
would be drawn again, the answer has a gap, which `parts.js` fills from the page.
"""

import hashlib
from base64 import urlsafe_b64encode
from collections.abc import Callable

from django.conf import settings
from markupsafe import Markup

from sheets.paths import release

HEADER = "Rollwright-Parts"
# It gives the part's place in the browser's list, as stamps do not compress.
GAP = '<template data-gap="{}"></template>'
PLAIN = (str, int, float, dict, type(None))  # a dict is a JSON column


class Parts:
    def __init__(self, held: str, *shared: object) -> None:
        """Every part depends on what is `shared`. The key keeps a stamp from telling of its state."""
        self.held = {stamp: place for place, stamp in enumerate(held.split())}
        self.hash = hashlib.blake2b(repr((settings.SECRET_KEY, release(), shared)).encode())

    def draw(self, name: str, *state: object, caller: Callable[[], Markup]) -> Markup:
        """With no `state` it is always drawn, and is sent if it has come out differently."""
        drawn = None if state else caller()
        stamp = self.stamp(name, state or drawn)
        if stamp in self.held:
            return Markup(GAP.format(self.held[stamp]))
        return Markup(str.replace(drawn or caller(), ">", f' data-part="{stamp}">', 1))

    def stamp(self, *state: object) -> str:
        digest = self.hash.copy()
        digest.update(repr(plain(state)).encode())
        return urlsafe_b64encode(digest.digest()[:6]).decode()


def plain(value: object) -> object:
    """Anything else says, as its `stamp`, what tells it from one that would be drawn differently."""
    if isinstance(value, PLAIN):
        return value
    if isinstance(value, tuple | list):
        return [plain(each) for each in value]
    return value.stamp  # type: ignore[attr-defined]


def whole(name: str, *state: object, caller: Callable[[], Markup]) -> Markup:
    """In place of `Parts.draw`, for a page that shows more than its parts' states say."""
    return caller()
