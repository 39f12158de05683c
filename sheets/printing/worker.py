"""One warm process renders PDFs, so that pages never wait for them and a hang can be killed."""

import hashlib
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress

from rules.core.refusal import Refusal
from sheets import paths
from sheets.printing.jobs import Job, NoPango, Pdf

QUEUE = 10  # jobs waiting or running; fewer than the server has threads
SECONDS = float(os.environ.get("ROLLWRIGHT_PDF_SECONDS") or 60)
LIFETIME = 5_000_000  # characters of HTML, after which a new process gives the memory back
LARGEST_JOB = 12_000_000


class Printer:
    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.rendered = 0
        self.turn = threading.Lock()
        self.places = threading.BoundedSemaphore(QUEUE)

    def start(self) -> subprocess.Popen[bytes]:
        if self.process is None or self.process.poll() is not None:
            search = os.pathsep.join(
                filter(None, (os.environ.get("PYTHONPATH"), str(paths.PACKAGE.parent)))
            )
            self.rendered = 0
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "sheets.printing.engine"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": search},
                # Out of Ctrl-C's reach from its first moment: one for POSIX, one for Windows.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        return self.process

    def stop(self) -> None:
        if self.process:
            with suppress(OSError), self.process:
                self.process.kill()

    def render(self, job: Job) -> Pdf:
        if len(job.html) > LARGEST_JOB:
            raise Refusal("That is too much for one PDF. Print the sheets one at a time.")
        if not self.places.acquire(blocking=False):
            raise Refusal("Many PDFs are being made just now. Try again in a few seconds.")
        try:
            with self.turn:
                pdf = self._exchange(job)
                self.rendered += len(job.html)
                if self.rendered > LIFETIME:
                    self.stop()
                    self.start()
        finally:
            self.places.release()
        if pdf is None:
            raise NoPango
        return pdf

    def _exchange(self, job: Job) -> Pdf | None:
        process = self.start()
        assert process.stdin and process.stdout
        deadline = threading.Timer(SECONDS, process.kill)
        deadline.daemon = True
        deadline.start()
        try:
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            pdf: Pdf | None = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.stop()
            self.start()
            raise Refusal(
                "The PDF maker stopped or took too long, and has been restarted. Try again."
            ) from None
        finally:
            deadline.cancel()
        return pdf


def fingerprint(job: Job) -> str:
    """Of all that goes into a PDF, so that a kept one can never be stale."""
    return hashlib.sha256(repr(job).encode()).hexdigest()


printer = Printer()
