"""Progress of long work. The command line shows it; a Python caller sees nothing."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")

Tracker = Callable[[Iterable[Any], str, int], Iterable[Any]]

tracker: ContextVar[Tracker | None] = ContextVar("tracker", default=None)
"""Whoever wants to show progress sets this."""


def track(steps: Iterable[T], name: str, total: int) -> Iterable[T]:
    """Pass `steps` through, and let them be counted."""
    show = tracker.get()
    return show(steps, name, total) if show else steps
