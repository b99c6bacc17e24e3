"""Keeping count of a stream of results: its progress, its skipped stories and its exit code."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from fabula import limits
from fabula.cli.messages import Failures, progress_bar, report_skipped

if TYPE_CHECKING:
    from fabula.readers.inputs import Inputs

T = TypeVar("T")


@dataclass
class Watch:
    inputs: "Inputs"
    failures: Failures
    activity: str
    quiet: bool
    """No bar, since the results themselves scroll by."""
    outcomes: Counter[str | None] = field(default_factory=Counter)

    def over(
        self, batches: Iterable[T], results: Callable[[T], Iterable[Any]], empty: T
    ) -> Iterator[T]:
        """Pass batches through, or else `empty`. Each of their `results` has a `skipped`."""
        size, bad_folders = self.inputs.size, self.failures.count
        with progress_bar(
            self.activity, size, size > limits.MEGABYTE and not self.quiet
        ) as advance:
            for batch in batches:
                self.outcomes.update([result.skipped for result in results(batch)])
                advance(self.inputs.bytes_read)
                yield batch
        if not self.outcomes or (len(self.inputs.files) == 1 and self.failures.count > bad_folders):
            self.failures.exit_if_any()  # before the output takes its place
        if not self.outcomes:
            yield empty

    def finish(self) -> None:
        report_skipped(self.outcomes)
        self.failures.exit_if_any()
