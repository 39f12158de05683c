"""A printout of several parts is made in the background, and any process can say how far it is."""

import hashlib
import logging
import threading
from typing import IO, NamedTuple

from django.conf import settings

from rules.core.refusal import Refusal
from sheets.hosting import bulk
from sheets.printing import rendering, store
from sheets.printing.layouts import Printout
from sheets.printing.worker import Priority
from sheets.web import throttle

MOST, MOST_EACH = 6, 2  # in the making in one process: in all, and for one user
LOCK = "packs"  # held to start, end or ask after one
STOPPED = "The PDF maker stopped before it had finished. Try again."

logger = logging.getLogger(__name__)
_making: dict[str, str] = {}  # for whom, by key


class Progress(NamedTuple):
    done: int
    total: int
    is_finished: bool = False
    missing: str = ""  # characters that no font has
    failure: str = ""

    def __str__(self) -> str:
        return f"Making the PDF: {self.done:,} of {self.total:,}"


def start(printout: Printout, who: str) -> str:
    """Returns the pack's key. One that is made already, or being made, is left as it is."""
    digest = hashlib.sha256(printout.title.encode())
    for job in bulk.paced(printout.jobs()):
        digest.update(job.key.encode())
    key = digest.hexdigest()
    with store.locked(LOCK):
        if _finished(key) or not (claimed := store.claim(key)):
            return key
        try:
            if list(_making.values()).count(who) >= MOST_EACH:
                raise throttle.TooFast("Your other PDFs are still being made. Wait for those.")
            if len(_making) >= MOST:
                raise Refusal("Many PDFs are being made just now. Try again in a minute.")
            throttle.PDFS.spend(who)
        except Refusal:
            store.release(claimed)
            raise
        _making[key] = who
        store.put(key, Progress(0, len(printout.parts)))
    threading.Thread(target=_make, args=(printout, key, claimed), daemon=True).start()
    return key


def progress(key: str) -> Progress:
    with store.locked(LOCK):
        if finished := _finished(key):
            return finished
        found: Progress = store.get(key) or Progress(0, 1)
        if claimed := store.claim(key):  # so nobody is making it
            store.release(claimed)
            raise Refusal(found.failure or STOPPED)
        return found._replace(is_finished=False)


def file(key: str) -> IO[bytes]:
    if opened := store.reading(f"{key}.pdf"):
        return opened
    raise Refusal(STOPPED)


def _finished(key: str) -> Progress | None:
    found: Progress | None = store.get(key)
    return found if found and found.is_finished and store.has(f"{key}.pdf") else None


def _make(printout: Printout, key: str, claimed: IO[bytes]) -> None:
    total = len(printout.parts)
    try:
        outcome = Progress(total, total, is_finished=True, missing=_join(printout, key))
    except Refusal as refusal:
        outcome = Progress(0, total, failure=str(refusal))
    except Exception:
        logger.exception("A PDF could not be made")
        outcome = Progress(0, total, failure=STOPPED)
    with store.locked(LOCK):  # so nobody has the file open, which on Windows would keep it there
        store.put(key, outcome)
        del _making[key]
        store.release(claimed)


def _join(printout: Printout, key: str) -> str:
    """Returns the characters that no font has."""
    from sheets.printing.joining import Joiner  # pypdf is slow to import

    total, missing = len(printout.parts), ""
    with store.writing(f"{key}.pdf") as joined:
        joiner = Joiner(joined, printout.title, bulk.give_way)
        for done, job in enumerate(bulk.paced(printout.jobs()), 1):
            part = rendering.pdf(job, Priority.PACK)
            bulk.give_way()
            joiner.add(part.content)
            if joined.tell() > settings.PDF_CACHE_BYTES / 2:
                raise Refusal("That is too much for one PDF. Choose fewer sheets.")
            missing = "".join(dict.fromkeys(missing + part.missing))
            store.put(key, Progress(done, total))
        joiner.finish()
    return missing
