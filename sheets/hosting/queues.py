"""Limits on requests that each hold one of the server's threads for long."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from rules.core.refusal import Refusal


class AtOnce:
    """Counts the requests of one kind that this process has in hand."""

    def __init__(self, refusal: type[Refusal], message: str) -> None:
        self.refusal, self.message = refusal, message
        self.lock = threading.Lock()
        self.requests = 0

    @contextmanager
    def place(self, most: int) -> Iterator[None]:
        """For one more request, unless `most` have places already."""
        with self.lock:
            if self.requests >= most:
                raise self.refusal(self.message)
            self.requests += 1
        try:
            yield
        finally:
            with self.lock:
                self.requests -= 1
