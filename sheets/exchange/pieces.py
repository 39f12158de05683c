"""A campaign's zip that is too large for one upload, cut up. Its pieces wait here for the last."""

import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile
from typing import IO, NamedTuple, Self

from django.core.files import File

from rules.core.refusal import Refusal
from sheets.formatting import listed
from sheets.hosting import housekeeping
from sheets.models.base import new_token

# The first line of each. The token is in no other file, so nobody else can add to a set.
HEADING = re.compile(rb"Rollwright piece ([1-9]\d?) of ([1-9]\d?), ([a-z0-9]{24})\n")
MOST_WAITING = 2**30  # bytes, for the whole site
MOST_PIECES = 16  # which hold as much as one import takes


def cut(whole: IO[bytes], size: int, most: int) -> Iterator[tuple[str, bytes]]:
    """Each piece of at most so many bytes, with the end of its name."""
    count, token = -(-size // most), new_token()
    for number in range(1, count + 1):
        heading = f"Rollwright piece {number} of {count}, {token}\n".encode()
        yield f"{number}-of-{count}.piece", heading + whole.read(most)


class Pieces(NamedTuple):
    """Of one zip."""

    token: str
    total: int

    @classmethod
    def keep(cls, upload: "File[bytes]") -> Self | None:
        """None, if it is another kind of file."""
        heading = HEADING.fullmatch(upload.readline(100))
        if not heading:
            upload.seek(0)
            return None
        folder = housekeeping.waiting_room()
        if int(heading[2]) > MOST_PIECES:
            raise Refusal(f"One import takes at most {MOST_PIECES} pieces.")
        folder.mkdir(mode=0o700, exist_ok=True)
        if sum(map(_size, folder.iterdir())) + upload.size > MOST_WAITING:
            raise Refusal("This site holds too many unfinished imports. Try again tomorrow.")
        pieces = cls(heading[3].decode(), int(heading[2]))
        with NamedTemporaryFile(dir=folder, delete=False) as draft:
            shutil.copyfileobj(upload, draft)
        Path(draft.name).replace(pieces._path(int(heading[1])))
        return pieces

    def _path(self, number: int) -> Path:
        return housekeeping.waiting_room() / f"{self.token}-{number}"

    @property
    def _paths(self) -> list[Path]:
        return [self._path(number) for number in range(1, self.total + 1)]

    @property
    def wanted(self) -> str:
        """What to do next, if any are missing."""
        missing = [str(n) for n, path in enumerate(self._paths, start=1) if not path.exists()]
        if not missing:
            return ""
        return f"That piece is kept for a day. Now import {listed(missing)} of {self.total}."

    def joined(self) -> "File[bytes]":
        whole = TemporaryFile()  # noqa: SIM115 (it lasts as long as the request)
        for path in self._paths:
            whole.write(path.read_bytes())
        whole.seek(0)
        return File(whole, "The pieces together")

    def forget(self) -> None:
        for path in self._paths:
            path.unlink(missing_ok=True)


def _size(path: Path) -> int:
    with suppress(FileNotFoundError):  # another upload has just finished with it
        return path.stat().st_size
    return 0
