"""Nothing is rendered twice: it is taken from the store, or from whoever is making it just now."""

from typing import Any

from sheets.printing import store
from sheets.printing.jobs import Job, Pdf, PictureJob
from sheets.printing.worker import Priority, printer


def pdf(job: Job, priority: Priority) -> Pdf:
    made: Pdf = _once(job.key, job, priority)
    return made


def picture(job: Job, page: int, width: int) -> bytes:
    content = pdf(job, Priority.PREVIEW).content
    key = f"{job.key}-{page}-{width}"
    made: bytes = _once(key, PictureJob(content, page, width), Priority.PREVIEW)
    return made


def _once(key: str, job: Job | PictureJob, priority: Priority) -> Any:
    if made := store.get(key):
        return made
    # The turn comes first, so that a lock is only ever held by a job that is running. A key's
    # first two digits name its lock, so there are only 256 and none has to be deleted.
    with printer.turn(priority, key), store.locked(key[:2]):
        if not (made := store.get(key)):
            store.put(key, made := printer.run(job))
    return made
