import time
from functools import partial
from statistics import median, quantiles
from typing import NamedTuple


class Row(NamedTuple):
    name: str
    value: float
    target: float | None  # the most that meets it; none for a figure with no target
    detail: str = ""

    @property
    def met(self):
        return self.target is None or self.value <= self.target


def once(task):
    started = time.perf_counter()
    answer = task()
    elapsed = (time.perf_counter() - started) * 1000
    # A refusal is quick, and must never pass for the real thing.
    assert not hasattr(answer, "done") or answer.done, answer.text[-600:]
    return elapsed


def after(ready, task):
    """A task with something to do first, which is not timed."""
    timed = partial(task)
    timed.ready = ready
    return timed


def interleaved(tasks, rounds, before=lambda: None):
    """The median milliseconds of each task, taken in turns so that all meet the same noise."""
    times = {name: [] for name in tasks}
    for _ in range(rounds + 2):
        before()
        for name, task in tasks.items():
            getattr(task, "ready", lambda: None)()
            times[name].append(once(task))
    return {name: median(each[2:]) for name, each in times.items()}


def p95(times):
    return quantiles(times, n=20)[-1]


def ratio(name, took, baseline, target):
    return Row(name, took / baseline, target, f"{took:.1f} ms against {baseline:.1f} ms")
