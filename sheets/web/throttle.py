"""Rates, counted in each server process."""

import time
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

from rules.core.refusal import Refusal


class TooFast(Refusal):
    pass


class Rate(NamedTuple):
    noun: str
    most: int
    seconds: int

    def spend(self, who: object) -> None:
        key = f"{self.noun}:{who}:{int(time.time() // self.seconds)}".replace(" ", "_")
        most = int(self.most * settings.RATE_FACTOR)
        if not cache.add(key, 1, self.seconds * 2) and cache.incr(key) > most:
            period = "a minute" if self.seconds == 60 else "an hour"
            raise TooFast(
                f"That is more than {most:,} {self.noun} in {period}. Wait a little, then try again."
            )


GUESTS = Rate("new guests from one address", 2000, 3600)
CHANGES = Rate("changes", 600, 60)
ROLLS = Rate("rolls", 180, 60)
PDFS = Rate("new PDFs", 60, 60)
PDFS_AHEAD = Rate("PDFs made ahead", 20, 60)
PREVIEWS = Rate("new previews", 60, 60)
DUELS = Rate("duels", 120, 60)
FORECASTS = Rate("new forecasts", 240, 60)
ONE_SHOTS = Rate("one-shots", 20, 60)
DISCORD_TRIES = Rate("tries of Discord", 10, 60)
PASSWORDS = Rate("password checks from one address", 300, 60)


def address(request: HttpRequest) -> str:
    """Behind a proxy, the address that the proxy itself added: earlier ones can be forged."""
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.BEHIND_PROXY else ""
    return forwarded.rpartition(",")[2].strip()[:45] or request.META.get("REMOTE_ADDR", "")


def who(request: HttpRequest) -> str:
    return str(request.user.pk or address(request))
