"""The forms in which Python callers give labels."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from fabula.errors import InputError
from fabula.labels import parse_tags


def labels_of(rows: Any, expected: int) -> list[list[str]]:
    """Each row's labels, from lists or cells, or from a 0/1 matrix whose columns are numbered."""
    if isinstance(rows, str) or not isinstance(rows, Iterable):
        raise InputError(f"expected labels for each text, not one {type(rows).__name__}")
    if hasattr(rows, "toarray"):  # a sparse matrix
        rows = rows.toarray()
    if hasattr(rows, "columns"):
        marks, names = np.asarray(rows), np.array(list(map(str, rows.columns)), object)
        if not np.isin(marks, [0, 1]).all():
            raise InputError("a table of labels holds only 0 and 1; else pass its column of tags")
        rows = [names[row].tolist() for row in marks != 0]
    elif hasattr(rows, "to_pylist") or hasattr(rows, "to_list"):  # Arrow's and Polars' lists
        rows = rows.to_pylist() if hasattr(rows, "to_pylist") else rows.to_list()
    elif isinstance(rows, np.ndarray) and rows.ndim == 2 and rows.dtype.kind in "biuf":
        digits = len(str(rows.shape[1] - 1))  # padded, so that sorting keeps their order
        rows = [[f"{column:0{digits}}" for column in np.flatnonzero(row)] for row in rows]
    labels = [parse_tags(row) for row in rows]
    if len(labels) != expected:
        raise InputError(f"got {expected} texts but {len(labels)} rows of labels; give one each")
    return labels
