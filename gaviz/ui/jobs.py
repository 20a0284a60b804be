"""Runs in the making, shared by everyone who asks for the same recipe."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable

from gaviz.core.recipe import Recipe
from gaviz.core.run import Run
from gaviz.core.settings import GavizError
from gaviz.recipe import fingerprint
from gaviz.ui.shell import CLASSROOM

_KEPT_RUNS, _KEPT_INDIVIDUALS = 64, 3_000_000
_CLASS_INDIVIDUALS, _CLASS_GENES = 500_000, 200_000_000
_FORSAKEN = 20  # seconds without a visit, after which an unfinished run is given up
_jobs: OrderedDict[str, "Job"] = OrderedDict()
_lock = threading.Lock()
_long_turn = threading.Lock()


def stepping_aside(head_start: float) -> Callable[[], None]:
    """A function for long work to call often, which begins to pause after so many seconds."""
    began = rested = time.monotonic()

    def step_aside() -> None:
        nonlocal rested
        now = time.monotonic()
        if now - began > head_start and now - rested > 0.004:
            # Python runs one thread at a time. Long runs step aside, and do so in turn,
            # so that however many there are, everyone's frames still get through.
            with _long_turn:
                time.sleep(0.006)
            rested = time.monotonic()

    return step_aside


class Job:
    def __init__(self, recipe: Recipe) -> None:
        self.run, self.visited = Run(recipe), time.monotonic()
        self.error: Exception | None = None
        self.begun, self.done = threading.Event(), threading.Event()
        threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        step_aside = stepping_aside(0.5)
        try:
            for _ in self.run.grow():
                self.begun.set()
                if time.monotonic() - self.visited > _FORSAKEN:
                    break
                step_aside()
        except Exception as error:
            self.error = error
        self.done.set()
        self.begun.set()

    def so_far(self, patience: float | None) -> Run:
        """The run, after waiting up to `patience` seconds for its end; None waits for the end."""
        deadline = None if patience is None else time.monotonic() + patience
        while not self.done.wait(0.02 if deadline else 1):
            self.visited = time.monotonic()
            if deadline and self.visited > deadline and self.begun.is_set():
                return self.run.so_far()
        if isinstance(self.error, GavizError):
            raise GavizError(str(self.error))
        if self.error:
            raise self.error
        return self.run


def run_of(recipe: Recipe, patience: float | None = None) -> Run:
    size = recipe.population * (recipe.stop.generations + 1)
    if CLASSROOM and (size > _CLASS_INDIVIDUALS or size * recipe.problem.encoding.n > _CLASS_GENES):
        raise GavizError(
            "On a shared classroom server, population × generations must be at most"
            f" {_CLASS_INDIVIDUALS:,}, and that × genes at most {_CLASS_GENES:,}."
        )
    key = fingerprint(recipe)
    with _lock:
        job = _jobs.get(key)
        if job is None or (job.done.is_set() and job.run.stop_reason is None):
            job = _jobs[key] = Job(recipe)
        _jobs.move_to_end(key)
        while len(_jobs) > 1 and (len(_jobs) > _KEPT_RUNS or _size() > _KEPT_INDIVIDUALS):
            _jobs.popitem(last=False)
    return job.so_far(patience)


def _size() -> int:
    """A generation costs about as much to keep as 30 more individuals in it."""
    return sum(len(job.run.entries) * (job.run.recipe.population + 30) for job in _jobs.values())
