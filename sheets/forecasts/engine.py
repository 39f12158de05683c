"""The forecaster's own process. It imports the rules and NumPy, and no Django."""

import os
import pickle
import sys
from contextlib import suppress

from rules.core.refusal import Refusal
from rules.games import GAMES


def serve() -> None:
    # NumPy would start a thread for each core, and nothing here uses them.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if sys.platform != "win32":
        os.nice(10)  # a roll comes first
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, slug, arguments = pickle.load(sys.stdin.buffer)
            try:
                answer = function(GAMES[slug], *arguments)
            except Refusal as refusal:
                answer = Refusal(str(refusal))
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.flush()


if __name__ == "__main__":
    serve()
