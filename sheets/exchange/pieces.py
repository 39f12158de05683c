"""A campaign's zip that is too large for one upload, cut up. Its pieces wait here for the last."""

import re
import shutil
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile
from typing import IO, NamedTuple, Self

from django.core.files import File

from rules.core.refusal import Refusal
from sheets.formatting import listed
from sheets.hosting import housekeeping
from sheets.models.base import digest, new_token

# The first line of each. The token is in no other file, so nobody else can add to a set.
HEADING = re.compile(rb"Rollwright piece ([1-9]\d?) of ([1-9]\d?), ([a-z0-9]{24})\n")
MOST_WAITING = 2**30  # bytes, for the whole site
SMALLEST = 2**20  # bytes that any piece counts for, which bounds their number too
MOST_PIECES = 16  # which hold as much as one import takes


def cut(whole: IO[bytes], size: int, most: int) -> Iterator[tuple[str, bytes]]:
    """Each piece of at most so many bytes, with the end of its name."""
    count, token = ceil(size / most), new_token()
    for number in range(1, count + 1):
        heading = f"Rollwright piece {number} of {count}, {token}\n".encode()
        yield f"{number}-of-{count}.piece", heading + whole.read(most)


class Pieces(NamedTuple):
    """Of one zip. Each waits as a file named `TOKEN-NUMBER.SENDER`."""

    token: str
    total: int

    @classmethod
    def keep(cls, upload: "File[bytes]", address: str) -> Self | None:
        """None, if it is another kind of file. `address` is that of whoever sent it."""
        heading = HEADING.fullmatch(upload.readline(100))
        if not heading:
            upload.seek(0)
            return None
        number, pieces = int(heading[1]), cls(heading[3].decode(), int(heading[2]))
        if pieces.total > MOST_PIECES:
            raise Refusal(f"One import takes at most {MOST_PIECES} pieces.")
        folder = housekeeping.waiting_room()
        folder.mkdir(mode=0o700, exist_ok=True)
        with NamedTemporaryFile(dir=folder, delete=False) as draft:
            shutil.copyfileobj(upload, draft)
        if earlier := pieces._find(number):
            earlier.unlink(missing_ok=True)
        Path(draft.name).replace(folder / f"{pieces.token}-{number}.{digest(address.encode())}")
        _trim(folder)
        return pieces

    def _find(self, number: int) -> Path | None:
        return next(housekeeping.waiting_room().glob(f"{self.token}-{number}.*"), None)

    @property
    def wanted(self) -> str:
        """What to do next, if any are missing."""
        missing = [str(number) for number in range(1, self.total + 1) if not self._find(number)]
        if not missing:
            return ""
        return f"That piece is kept for up to a day. Now import {listed(missing)} of {self.total}."

    def joined(self) -> "File[bytes]":
        whole = TemporaryFile()  # noqa: SIM115 (it lasts as long as the request)
        for number in range(1, self.total + 1):
            whole.write(self._read(number))
        whole.seek(0)
        return File(whole, "The pieces together")

    def _read(self, number: int) -> bytes:
        with suppress(FileNotFoundError):
            if path := self._find(number):
                return path.read_bytes()
        raise Refusal(f"Piece {number} of {self.total} is no longer kept. Import it again.")

    def forget(self) -> None:
        for path in housekeeping.waiting_room().glob(f"{self.token}-*"):
            path.unlink(missing_ok=True)


class Waiting(NamedTuple):
    since: int
    size: int
    path: Path


def _trim(folder: Path) -> None:
    """The address that holds the most loses its oldest piece, so it cannot crowd others out.

    By address and not by user, since a visitor can be any number of guests.
    """
    by_sender = defaultdict[str, list[Waiting]](list)
    for path in folder.glob("*.*"):
        with suppress(FileNotFoundError):  # another upload has just finished with it
            stat = path.stat()
            piece = Waiting(stat.st_mtime_ns, max(stat.st_size, SMALLEST), path)
            by_sender[path.suffix].append(piece)
    while sum(map(_size, by_sender.values())) > MOST_WAITING:
        most = max(by_sender.values(), key=_size)
        most.remove(oldest := min(most))
        oldest.path.unlink(missing_ok=True)


def _size(pieces: list[Waiting]) -> int:
    return sum(piece.size for piece in pieces)
