"""The threads of a server that look after the outboxes."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from queue import Queue

from django.db import Error as DatabaseFault
from django.db import connections

from sheets.discord import outbox

PAUSE = 0.5  # seconds between rounds
A_ROUND = 20  # messages, which keeps a process under Discord's 50 a second
SENDERS = 4
AFTER_A_FAULT = 5  # seconds

logger = logging.getLogger(__name__)


def start() -> None:
    """Only a server calls this, so commands and Django's test client send nothing."""
    keys: Queue[str] = Queue()
    threading.Thread(target=_make_rounds, args=[keys], daemon=True).start()
    for _ in range(SENDERS):
        threading.Thread(target=_send, args=[keys], daemon=True).start()


def _make_rounds(keys: Queue[str]) -> None:
    while True:
        time.sleep(PAUSE)
        with _surviving():
            for webhook in outbox.behind():
                with _surviving():
                    outbox.collect(webhook)
            if keys.empty():
                for key in outbox.due().values_list("pk", flat=True)[:A_ROUND]:
                    keys.put(key)


def _send(keys: Queue[str]) -> None:
    while True:
        key = keys.get()
        with _surviving():
            outbox.deliver(key)
        connections.close_all()


@contextmanager
def _surviving() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not isinstance(error, DatabaseFault):  # which pages and /health report already
            logger.exception("Discord's outbox failed")
        connections.close_all()
        time.sleep(AFTER_A_FAULT)
