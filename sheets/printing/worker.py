"""One warm process renders PDFs, the most urgent first."""

import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum
from itertools import count
from typing import Any, NamedTuple

from django.conf import settings

from rules.core.refusal import Refusal
from sheets.hosting.workers import Worker
from sheets.printing.jobs import GIVE_WAY, GaveWay, Job, NoPango, Pdf, PictureJob

QUEUE = 10  # requests that may wait for the worker; fewer than the server has threads
# Packs leave places for single sheets, and previews, which pile up with each tick, for both.
PACK_QUEUE, PREVIEW_QUEUE = QUEUE - 2, QUEUE - 4
# A new process gives the memory back after this many one-page jobs. A long job counts as its pages
# squared, as it is those that leave the most behind.
LIFETIME = 1000
LARGEST_JOB = 12_000_000  # characters of HTML


class Priority(IntEnum):
    DOWNLOAD = 0
    PREVIEW = 1
    PACK = 2
    AHEAD = 3  # nobody is waiting for it, so it is dropped half-way for any of the others


class Turn(NamedTuple):
    priority: Priority
    number: int
    key: str  # of what is to be made


class Printer(Worker):
    module = "sheets.printing.engine"
    too_busy = "Many PDFs are being made just now. Try again in a few seconds."
    stopped = "The PDF maker stopped or took too long, and has been restarted. Try again."

    def __init__(self) -> None:
        super().__init__()
        self.wear = 0
        self.numbers = count()
        self.changed = threading.Condition()  # guards the next three
        self.waiting: list[Turn] = []
        self.current: Turn | None = None
        self.can_give_way = False

    def spawn(self) -> subprocess.Popen[bytes]:
        self.wear = 0
        return super().spawn()

    @contextmanager
    def turn(self, priority: Priority, key: str) -> Iterator[None]:
        """The worker, for one `run`. The most urgent go first, and equals in the order they came."""
        with self.changed:
            self.waiting.append(mine := Turn(priority, next(self.numbers), key))
            self._ask_for_way()
            self.changed.wait_for(lambda: not self.current and min(self.waiting) == mine)
            self.waiting.remove(mine)
            self.current = mine
        try:
            yield
        finally:
            with self.changed:
                self.current = None
                self.changed.notify_all()

    def run(self, job: Job | PictureJob) -> Any:
        """A `Pdf` or a picture, for a caller whose turn it is."""
        if isinstance(job, Job) and len(job.html) > LARGEST_JOB:
            raise Refusal("That is too much for one PDF.")
        made = self._exchange(job)
        self.wear += made.pages**2 if isinstance(made, Pdf) else 0
        if self.wear > LIFETIME:
            self.stop()
            self.start()
        if made is None:
            raise NoPango
        if isinstance(made, GaveWay):
            raise made
        return made

    def _exchange(self, job: Job | PictureJob) -> object:
        assert self.current
        with self.talking(settings.PDF_SECONDS):
            self.send(job)
            with self.changed:
                self.can_give_way = self.current.priority == Priority.AHEAD
                self._ask_for_way()
            try:
                return self.receive()
            finally:
                with self.changed:
                    self.can_give_way = False

    def _ask_for_way(self) -> None:
        """Not if the next in line wants the very thing that is being made."""
        if not (self.can_give_way and self.current and self.waiting):
            return
        if min(self.waiting).key != self.current.key:
            self.can_give_way = False
            with suppress(OSError):  # a dead worker is noticed by whoever has the turn
                self.send(GIVE_WAY)


printer = Printer()
