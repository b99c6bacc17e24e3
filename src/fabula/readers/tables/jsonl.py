"""JSON Lines: an object on each line."""

import json
from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from fabula import limits
from fabula.readers.decoding import Source
from fabula.readers.tables.columns import Columns

_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)  # pandas writes NaN


def read_jsonl(source: Source, columns: Columns) -> Iterator[pa.Table]:
    names: dict[str, None] = {}
    rest, number = b"", 0
    blocks = source.utf8_blocks()
    held = next(blocks)
    for block in blocks:
        lines = (rest + held).splitlines(keepends=True)
        rest, held = lines.pop() if block else b"", block
        if len(rest) > limits.STORY_BYTES:
            raise source.too_long(f"line {number + len(lines) + 1}")
        numbered = enumerate(lines, number + 1)
        records = [_record(line, n, source) for n, line in numbered if not line.isspace()]
        number += len(lines)
        for record in records:
            names.update(dict.fromkeys(record))
        if records:
            yield pa.table({name: _column([row.get(name) for row in records]) for name in names})
    columns.require(list(names), source)


def _record(line: bytes, number: int, source: Source) -> dict[str, Any]:
    try:
        text = line.decode()
        record = _DECODER.decode(text)
        if "\\ud" in text or "\\uD" in text:  # half an emoji, as text cut to a length has
            record = _DECODER.decode(_dump(record).encode(errors="replace").decode())
    except UnicodeDecodeError as error:
        raise source.mixed_encodings(number) from error
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise source.error(
            f"line {number} is not a whole JSON object; the file is cut off there, "
            "or is not JSON Lines, which has one object on each line"
        )
    return record


def _column(values: list[Any]) -> pa.Array:
    """Strings as they are; anything else as JSON, so that it can be written back unchanged."""
    if all(value is None or isinstance(value, str) for value in values):
        return pa.array(values, pa.string())
    return pa.array([None if value is None else _dump(value) for value in values], pa.json_())


def _dump(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
