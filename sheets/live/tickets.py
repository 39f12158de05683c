from typing import NamedTuple, Self

from django.core.signing import BadSignature, Signer

PREFIX = "/live/"
SALT = "sheets.live"


class Ticket(NamedTuple):
    """What a page was drawn from. Its holder may learn of the next change, and of no later one."""

    campaign: str
    version: int
    seat: int = 0  # none for the room's screen, or for someone who is asking for a seat

    @property
    def url(self) -> str:
        return PREFIX + Signer(salt=SALT, sep=".").sign(".".join(map(str, self)))

    @classmethod
    def parse(cls, text: str) -> Self | None:
        try:
            campaign, version, seat = Signer(salt=SALT, sep=".").unsign(text).split(".")
        except BadSignature:
            return None
        return cls(campaign, int(version), int(seat))
