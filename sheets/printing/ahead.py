"""Makes a sheet's PDF before it is asked for, once the sheet has been still for a moment."""

import logging
import threading
import time
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from django.db import connections, transaction
from django.db.models.signals import post_save
from django.http import Http404, HttpRequest
from django.utils import timezone

from rules.core.refusal import Refusal
from sheets import access
from sheets.models import Revision
from sheets.models.history import Traded
from sheets.printing import layouts, options, printouts, rendering, store
from sheets.printing.jobs import STILL, GaveWay
from sheets.printing.worker import Priority
from sheets.web import throttle
from sheets.web.transactions import acting

MOST, MOST_EACH = 100, 3  # sheets that wait in one process: in all, and for one user

logger = logging.getLogger(__name__)


class Task(NamedTuple):
    request: HttpRequest  # says who they are, their paper, and the address for the QR code
    sheet: str
    due: float

    @property
    def who(self) -> str:
        return throttle.who(self.request)


class Schedule:
    """The soonest first. When there are too many, the oldest are forgotten."""

    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.waiting: list[Task] = []

    def add(self, request: HttpRequest, sheet: str) -> None:
        with self.changed:
            new = Task(request, sheet, time.monotonic() + STILL)
            who = new.who
            theirs = [each for each in self.waiting if each.who == who and each.sheet != sheet]
            others = [each for each in self.waiting if each.who != who]
            kept = [*others, *[*theirs, new][-MOST_EACH:]]
            self.waiting = sorted(kept, key=lambda task: task.due)[-MOST:]
            self.changed.notify()

    def take(self) -> Task:
        with self.changed:
            while True:
                wait = self.waiting[0].due - time.monotonic() if self.waiting else None
                if wait is not None and wait <= 0:
                    return self.waiting.pop(0)
                self.changed.wait(wait)


schedule = Schedule()


def on_revision(instance: Revision, **_: object) -> None:
    """Whoever changed a build may soon press Download PDF. Each change starts the wait again."""
    is_play = Traded() in instance.changes
    if (request := acting.get()) and not (is_play or instance.sheet.is_gm_list):
        transaction.on_commit(partial(schedule.add, request, instance.sheet_id))


def start() -> None:
    """Only a server calls this, so commands and Django's test client make nothing ahead."""
    post_save.connect(on_revision, Revision)
    threading.Thread(target=_work, daemon=True).start()


def make(task: Task) -> None:
    # Read again, as the sheet or their right to it may have changed through another process.
    reading = access.sheet(task.request, task.sheet)
    if 0 <= (timezone.now() - reading.sheet.updated).total_seconds() < STILL:
        schedule.add(task.request, task.sheet)
        return
    printable = printouts.printable(task.request, reading)
    style = layouts.Style(options.usual_paper(task.request))
    for job in layouts.sheet(printable, "sheet", style).jobs():
        if not store.has(job.key):
            throttle.PDFS_AHEAD.spend(task.who)
            try:
                rendering.pdf(job, Priority.AHEAD)
            except GaveWay:
                schedule.add(task.request, task.sheet)
                return


def _work() -> None:
    while True:
        task = schedule.take()
        try:
            with suppress(Refusal, Http404):  # a download would say why
                make(task)
        except Exception:
            logger.exception("A PDF could not be made ahead")
        finally:
            connections.close_all()
