"""The forms in which Python callers give labels."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from fabula.errors import InputError
from fabula.labels import parse_labels


def labels_of(rows: Iterable[Any], expected: int) -> list[list[str]]:
    """Each row's labels, from lists or cells, or from a 0/1 matrix whose columns are numbered."""
    if hasattr(rows, "columns"):
        rows = [rows.columns[row].tolist() for row in np.asarray(rows) != 0]
    elif isinstance(rows, np.ndarray) and rows.ndim == 2 and rows.dtype.kind in "biuf":
        digits = len(str(rows.shape[1] - 1))  # padded, so that sorting keeps their order
        rows = [[f"{column:0{digits}}" for column in np.flatnonzero(row)] for row in rows]
    labels = [parse_labels(row) for row in rows]
    if len(labels) != expected:
        raise InputError(f"got {expected} texts but {len(labels)} rows of labels; give one each")
    return labels
