"""How Fabula's hot loops are compiled, and how they are spread over the cores."""

import logging
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar, cast

import numba
from numba.core import event

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R")

log = logging.getLogger("fabula")


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile a function with Numba, cached on disk and free of the GIL.

    Sums keep their written order, so a result never depends on the batch or the thread.
    """
    compiled = numba.njit(nogil=True, error_model="numpy", fastmath={"contract"})(function)
    try:
        compiled.enable_caching()  # beside the source, else in the user's cache folder
    except RuntimeError:
        log.debug("no writable folder for the kernel cache; set NUMBA_CACHE_DIR")
    return cast("Callable[P, R]", compiled)


def core_count() -> int:
    """The cores that this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_in_threads(function: Callable[[T], R], items: Iterable[T], jobs: int | None) -> Iterator[R]:
    """Like `map`, in order, on `jobs` threads, and never more than two items a thread ahead."""
    jobs = jobs or core_count()
    with ThreadPoolExecutor(jobs) as pool:
        pending: deque[Future[R]] = deque()
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) > 2 * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Says once why the first run is slow."""

    said = False

    def on_start(self, started: Any) -> None:
        if not self.said and started.data["dispatcher"].py_func.__module__.startswith("fabula."):
            self.said = True
            log.warning("Compiling Fabula's kernels for this machine. Later runs start at once.")

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
