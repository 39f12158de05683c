"""Folders for temporary files, which are cleared away even after their process was killed."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.files import locks

PREFIX = ".rollwright-"


@contextmanager
def folder(parent: Path, purpose: str) -> Iterator[Path]:
    clear(parent)
    path = Path(tempfile.mkdtemp(prefix=f"{PREFIX}{purpose}-", dir=parent))
    try:
        with (path / "lock").open("wb", buffering=0) as lock:
            locks.lock(lock, locks.LOCK_EX)  # the system lets go of it however the process ends
            lock.write(b"locked")
            yield path
    finally:
        shutil.rmtree(path, ignore_errors=True)


def clear(parent: Path) -> None:
    for path in parent.glob(f"{PREFIX}*"):
        if _abandoned(path):
            shutil.rmtree(path, ignore_errors=True)


def in_use(parent: Path, purpose: str) -> bool:
    return not all(map(_abandoned, parent.glob(f"{PREFIX}{purpose}-*")))


def _abandoned(path: Path) -> bool:
    """A new folder that has no lock, or an empty one, is about to be locked."""
    with suppress(OSError):
        if not (path / "lock").exists():  # its removal may have been cut short
            return time.time() - path.stat().st_mtime > 60
        with (path / "lock").open("rb") as lock:
            return locks.lock(lock, locks.LOCK_SH | locks.LOCK_NB) and bool(lock.read())
    return False
