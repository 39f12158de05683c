"""Asking the forecaster. Its answers depend on the question alone, so they are kept for a while."""

import hashlib
import threading
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple, cast

from django.core.cache import caches

from rules.core.game import Game
from rules.core.refusal import Refusal
from sheets.hosting.workers import Worker
from sheets.web import throttle

QUEUE = 4  # requests that may wait for it
SECONDS = 30

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Unanswerable(Refusal):
    """By the rules, so that asking again would not help."""


class Forecaster(Worker):
    module = "sheets.forecasts.engine"
    too_busy = "Many fights are being forecast just now. Try again in a few seconds."
    stopped = "The forecaster stopped or took too long, and has been restarted."

    def __init__(self) -> None:
        super().__init__()
        self.turn = threading.Lock()

    def work_out(
        self,
        who: str,
        function: Callable[[Game, *Arguments], T],
        game: Game,
        *arguments: *Arguments,
    ) -> T:
        """`function` is one of the rules'. Only what is not known already counts against `who`."""
        key = hashlib.sha256(ascii((function.__name__, game.slug, arguments)).encode()).hexdigest()
        if (answer := caches["forecasts"].get(key)) is None:
            throttle.FORECASTS.spend(who)
            caches["forecasts"].set(key, answer := self._exchange(function, game.slug, arguments))
        return cast(T, _raised(answer))

    def run(
        self, function: Callable[[Game, *Arguments], T], game: Game, *arguments: *Arguments
    ) -> T:
        """For what will not be asked again."""
        return cast(T, _raised(self._exchange(function, game.slug, arguments)))

    def _exchange(self, *question: object) -> object:
        with self.place(QUEUE), self.turn, self.talking(SECONDS):
            self.send(question)
            return self.receive()


def _raised(answer: object) -> object:
    if isinstance(answer, Refusal):
        raise Unanswerable(str(answer))
    return answer


forecaster = Forecaster()
