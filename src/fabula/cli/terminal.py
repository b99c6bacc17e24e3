"""Tables for people, which respect the terminal's width and `NO_COLOR`."""

import io
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Column, Table

from fabula.writers.destination import open_destination

_WIDTH = 120


@contextmanager
def open_console(path: Path | None = None) -> Iterator[Console]:
    """A console on standard output, or on a file. It takes no markup from users' text."""
    with open_destination(path) as stream:
        text, terminal = io.StringIO(), path is None and stream.isatty()
        width = _WIDTH if path else shutil.get_terminal_size((_WIDTH, 24)).columns
        yield Console(
            file=text,
            width=width,
            force_terminal=terminal,
            markup=False,
            emoji=False,
            highlight=False,
        )
        lines = text.getvalue().splitlines()
        stream.write("".join(f"{line.rstrip()}\n" for line in lines).encode(errors="replace"))


def plain_table(first: str, *numbers: str) -> Table:
    """A column of names, and then columns of numbers."""
    columns = (Column(name, justify="right", no_wrap=True) for name in numbers)
    return Table(Column(first, overflow="fold"), *columns, box=box.SIMPLE_HEAD, header_style="dim")
