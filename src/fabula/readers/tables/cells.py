"""Cells of any type as text."""

import json
import math
from typing import Any

import numpy as np
import pyarrow as pa

from fabula.text.batch import Texts


def column_values(column: pa.ChunkedArray) -> list[Any]:
    """A column's values in Python."""
    try:
        values: list[Any] = column.to_pylist()
    except (ValueError, OverflowError):
        if not pa.types.is_temporal(column.type):
            raise
        values = column.cast(pa.string()).to_pylist()  # nanoseconds, or a year that Python lacks
    if isinstance(column.type, pa.JsonType):
        return [None if value is None else json.loads(value) for value in values]
    return values


def column_text(column: pa.ChunkedArray) -> list[str]:
    return [value if type(value) is str else cell_text(value) for value in column_values(column)]


def column_texts(column: pa.ChunkedArray) -> Texts:
    """A column as the kernels take it, without a copy where Arrow's layout allows."""
    if column.type not in (pa.string(), pa.large_string()) or column.num_chunks != 1:
        return Texts.of(map(_prose, column_values(column)))
    array = column.chunk(0).fill_null("") if column.null_count else column.chunk(0)
    _, offsets, data = array.buffers()
    kind = np.dtype(np.int32 if column.type == pa.string() else np.int64)
    bounds = np.frombuffer(offsets, kind, len(array) + 1, kind.itemsize * array.offset)
    return Texts.packed(memoryview(data or b""), bounds)


def cell_text(value: Any) -> str:
    """What a spreadsheet would show: the id 7 is "7", though it was stored as 7.0."""
    match value:
        case None:
            return ""
        case float() if math.isnan(value):
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case bytes():
            return value.decode(errors="replace")
        case list() | dict():
            return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def _prose(value: Any) -> str:
    """A plot may come as a list of paragraphs."""
    return "\n\n".join(map(cell_text, value)) if isinstance(value, list) else cell_text(value)
