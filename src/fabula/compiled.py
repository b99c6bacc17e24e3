"""How Fabula's hot loops are compiled."""

import logging
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

import numba
from numba.core import event

P = ParamSpec("P")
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
