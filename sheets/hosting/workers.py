"""A process that does slow work for a server, so that pages never wait and a hang can be killed."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import ClassVar

from rules.core.refusal import Refusal
from sheets import paths
from sheets.hosting.queues import AtOnce


class Busy(Refusal):
    """Nothing is wrong with the request, so it can be sent again."""


class Worker:
    """Its module reads pickles from its input, writes one for each, and ends when the input does."""

    module: ClassVar[str]
    too_busy: ClassVar[str]
    stopped: ClassVar[str]

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.queue = AtOnce(Busy, self.too_busy)

    def start(self) -> subprocess.Popen[bytes]:
        if self.process is None or self.process.poll() is not None:
            self.process = self.spawn()
        return self.process

    def spawn(self) -> subprocess.Popen[bytes]:
        search = filter(None, (os.environ.get("PYTHONPATH"), str(paths.PACKAGE.parent)))
        return subprocess.Popen(
            [sys.executable, "-P", "-m", self.module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(search)},
            # Out of Ctrl-C's reach from its first moment: one for POSIX, one for Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def stop(self) -> None:
        if self.process:
            with suppress(OSError), self.process:
                self.process.kill()

    def place(self, most: int) -> AbstractContextManager[None]:
        """For a request to wait in, unless `most` are waiting already."""
        return self.queue.place(most)

    @contextmanager
    def talking(self, seconds: float) -> Iterator[None]:
        """Around one exchange. A process that dies or takes longer is replaced."""
        deadline = threading.Timer(seconds, self.start().kill)
        deadline.daemon = True
        deadline.start()
        try:
            yield
        except (OSError, EOFError, pickle.UnpicklingError):
            self.stop()
            self.start()
            raise Refusal(self.stopped) from None
        finally:
            deadline.cancel()

    def send(self, message: object) -> None:
        assert self.process and self.process.stdin
        pickle.dump(message, self.process.stdin)
        self.process.stdin.flush()

    def receive(self) -> object:
        assert self.process and self.process.stdout
        return pickle.load(self.process.stdout)
