"""What goes to standard error: errors, notes and progress."""

import logging
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import click

from fabula import progress
from fabula.errors import FabulaError

T = TypeVar("T")

log = logging.getLogger("fabula")

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+")


def printable(text: str) -> str:
    """Users' text on one line, with nothing in it that a terminal would obey."""
    return _CONTROL.sub(" ", text)


def report_error(error: FabulaError) -> None:
    log.error(f"Error: {error}")


def report_skipped(outcomes: Counter[str | None]) -> None:
    if reasons := [(reason, count) for reason, count in outcomes.most_common() if reason]:
        detail = "; ".join(f"{reason}: {count:,}" for reason, count in reasons)
        log.info(
            f"Skipped {outcomes.total() - outcomes[None]:,} of {outcomes.total():,} ({detail})"
        )


class Failures:
    """Reports bad inputs as they turn up, and remembers that the exit must be 1."""

    count = 0

    def __call__(self, error: FabulaError) -> None:
        self.count += 1
        report_error(error)

    def exit_if_any(self) -> None:
        if self.count:
            raise click.exceptions.Exit(1)


@contextmanager
def show_log() -> Iterator[None]:
    handler = _StandardError()
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        yield
    finally:
        log.removeHandler(handler)


@contextmanager
def show_steps() -> Iterator[None]:
    """Show each stage of long work: as a bar on a terminal, else as a line."""

    def show(steps: Iterable[Any], name: str, total: int) -> Iterable[Any]:
        if not sys.stderr.isatty():
            log.info(f"{name}...")
        with progress_bar(name, total) as advance:
            for done, step in enumerate(steps, 1):
                yield step
                advance(done)

    token = progress.tracker.set(show)
    try:
        yield
    finally:
        progress.tracker.reset(token)


@contextmanager
def progress_bar(name: str, total: int, wanted: bool = True) -> Iterator[Callable[[int], None]]:
    """A bar, if standard error is a terminal. Gives the function that sets how much is done."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(name, total=total)
        yield lambda done: bar.update(task, completed=done)


class _StandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up each time: a progress bar swaps it, to keep messages above itself.
        print(printable(record.getMessage()), file=sys.stderr)
