"""Long work that other tables must not notice.

A process runs Python in one thread at a time, and SQLite has one writer. So such work comes in
pieces of a few milliseconds, and steps aside between them.
"""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from django.core.signals import request_finished, request_started
from django.db import connection, transaction
from django.dispatch import receiver

T = TypeVar("T")

STRETCH = 0.002  # seconds of work, after which it looks for others
GLANCE = 0.001  # seconds between looks
PATIENCE = 6  # times as long as it worked, so that it still ends on a server that is never idle
LONGEST_WAIT = 0.2  # seconds


class Clock(threading.local):
    began = 0.0  # when this thread last started work, or gave way


_clock = Clock()
_answering: set[int] = set()  # the threads that have a request in hand


@receiver(request_started)
def _note_start(**_: object) -> None:
    _answering.add(threading.get_ident())
    _clock.began = time.perf_counter()


@receiver(request_finished)
def _note_end(**_: object) -> None:
    _answering.discard(threading.get_ident())


def give_way() -> None:
    """Let other requests finish first. Cheap enough to call for every row."""
    now = time.perf_counter()
    worked = now - _clock.began
    if worked < STRETCH or connection.in_atomic_block:  # they may be waiting for its locks
        return
    _answering.discard(threading.get_ident())  # long work does not wait for other long work
    deadline = now + min(worked * PATIENCE, LONGEST_WAIT)
    while _answering and time.perf_counter() < deadline:
        time.sleep(GLANCE)
    _clock.began = time.perf_counter()


def paced(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        give_way()
        yield item


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


@contextmanager
def turn() -> Iterator[None]:
    """A short transaction, and then a rest: SQLite's waiting writers do not queue, but try again."""
    give_way()
    with transaction.atomic():
        began = time.perf_counter()
        yield
    time.sleep(min((time.perf_counter() - began) / 2, LONGEST_WAIT))
