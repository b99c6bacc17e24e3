"""Tables of pairs of stories, and of people's ratings of them."""

import logging
import os
from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from fabula.errors import InputError
from fabula.labels import split_labels
from fabula.readers.tables import read_table_file
from fabula.readers.tables.columns import Columns

Name = str | Path

_USUAL = {"a": ("a",), "b": ("b",), "rating": ("rating",)}
_WORDS = dict.fromkeys(("yes", "y", "true", "ok"), 1.0)
_WORDS |= dict.fromkeys(("no", "n", "false", "not_ok", "not ok"), 0.0)
_SCALES = "ratings are 1 to 5, or yes and no"

log = logging.getLogger("fabula")


def read_pairs(path: str | PathLike[str], encoding: str | None = None) -> list[tuple[Name, Name]]:
    """Columns `a` and `b`. A cell names a file, from here or from the table, or else a story."""
    return [(a, b) for _, a, b, _ in _rows(Path(path), ("a", "b"), encoding)]


def read_ratings(
    path: str | PathLike[str], encoding: str | None = None
) -> list[tuple[Name, Name, float]]:
    """Pairs with their `rating`, scaled to lie in 0 to 1."""
    rows = list(_rows(Path(path), ("a", "b", "rating"), encoding))
    rated = [(number, a, b, cell) for number, a, b, cell in rows if split_labels(cell)]
    if len(rated) < len(rows):
        log.info(f"{path}: pairs without a rating left out: {len(rows) - len(rated):,}")
    figures = {row: _figure(cell, row, path) for row, _, _, cell in rated if cell not in _WORDS}
    if figures and max(figures.values()) > 1:
        for row, figure in figures.items():
            if figure < 1:
                raise InputError(
                    f"{path}: row {row} is rated {figure:g}, but others over 1; {_SCALES}"
                )
        figures = {row: (figure - 1) / 4 for row, figure in figures.items()}
    return [(a, b, _WORDS[cell] if cell in _WORDS else figures[row]) for row, a, b, cell in rated]


def _rows(
    path: Path, required: tuple[str, ...], encoding: str | None
) -> Iterator[tuple[int, Name, Name, str]]:
    for rows in read_table_file(path, Columns(required=required, usual=_USUAL), encoding):
        for number, cells in enumerate(zip(*map(rows.field, _USUAL), strict=True), rows.first):
            a, b, rating = (cell.strip() for cell in cells)
            if not (a and b):
                raise InputError(f"{path}: row {number} lacks a story; fill in both a and b")
            yield number, _named(a, path), _named(b, path), rating.casefold()


def _named(cell: str, table: Path) -> Name:
    return next(filter(os.path.isfile, (Path(cell), table.parent / cell)), cell)


def _figure(cell: str, row: int, path: str | PathLike[str]) -> float:
    try:
        if 0 <= (figure := float(cell.replace(",", "."))) <= 5:
            return figure
    except ValueError:
        pass
    raise InputError(f"{path}: row {row} is rated {cell[:40]!r}; {_SCALES}")
