"""The threads of a server that look after the outboxes."""

import threading
import time
from queue import Queue

from django.db import connections

from sheets.discord import outbox
from sheets.hosting.database import surviving

PAUSE = 0.5  # seconds between rounds
A_ROUND = 20  # messages, which keeps a process under Discord's 50 a second
SENDERS = 4


def start() -> None:
    """Only a server calls this, so commands and Django's test client send nothing."""
    keys: Queue[str] = Queue()
    threading.Thread(target=_make_rounds, args=[keys], daemon=True).start()
    for _ in range(SENDERS):
        threading.Thread(target=_send, args=[keys], daemon=True).start()


def _make_rounds(keys: Queue[str]) -> None:
    while True:
        time.sleep(PAUSE)
        with surviving("Discord’s outbox"):
            for webhook in outbox.behind():
                with surviving("Discord’s outbox"):
                    outbox.collect(webhook)
            if keys.empty():
                for key in outbox.due().values_list("pk", flat=True)[:A_ROUND]:
                    keys.put(key)


def _send(keys: Queue[str]) -> None:
    while True:
        key = keys.get()
        with surviving("Discord’s outbox"):
            outbox.deliver(key)
        connections.close_all()
