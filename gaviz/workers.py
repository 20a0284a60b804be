"""Work on the machine's other cores.

joblib has one pool for the whole process. Asked for it on other terms, or left in the middle of a
job, it shuts the pool down under whoever else is using it. So everything goes through here.
"""

import itertools
import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any

MOST = 8  # each holds its own copy of the libraries


def count() -> int:
    import joblib

    return min(int(joblib.cpu_count()), MOST)


def results(calls: Iterable[Callable[[], Any]], workers: int | None = None) -> Iterator[Any]:
    """What each call returns, in order. The first error is raised once the others have ended."""
    import joblib

    errors: list[Exception] = []
    pool = joblib.Parallel(
        workers or count(), return_as="generator", initializer=_begin, initargs=(os.getpid(),)
    )
    wanted = itertools.takewhile(lambda _: not errors, calls)
    for outcome in pool((_attempt, (call,), {}) for call in wanted):
        if isinstance(outcome, Exception):
            errors.append(outcome)
        elif not errors:
            yield outcome
    if errors:
        raise errors[0]


def _attempt(call: Callable[[], Any]) -> Any:
    try:
        return call()
    except Exception as error:
        return error


def _begin(parent: int) -> None:
    """A worker gives way to the app, and ends with it rather than linger for minutes."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(0)

    if os.getppid() == parent:
        getattr(os, "nice", abs)(10)  # Windows has no such call
        threading.Thread(target=watch, daemon=True).start()
