"""Fitting text to a terminal, where some characters take two cells."""

import textwrap

from rich.cells import cell_len, chop_cells, set_cell_size


def shortened(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"


def wrapped(text: str, width: int) -> list[str]:
    return [part for line in textwrap.wrap(text, width) for part in chop_cells(line, width)]
