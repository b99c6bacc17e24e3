"""The kernels that find a script's lines in its bytes, and join them into paragraphs."""

import numpy as np

from fabula.compiled import kernel
from fabula.readers.layout.rows import Bytes, Mask, Rows

_TAB, _LINE, _PAGE, _SPACE, _STAR = b"\t\n\f *"
_RIGHT_MARGIN = 55


@kernel
def find_lines(data: Bytes, rows: Rows) -> int:
    """Fill in where each line is, and count them. `data` ends in a line feed.

    The busiest loops index with unsigned numbers, which Numba need not check for being negative.
    """
    count = position = gap = 0
    number = page = 1
    while position < len(data):
        column = 0
        while data[np.uint64(position)] == _SPACE:
            position, column = position + 1, column + 1
        while data[position] <= _SPACE and data[position] != _LINE and data[position] != _PAGE:
            column = after_space(column, data[position])
            position += 1
        start = position
        while data[np.uint64(position)] > _PAGE or data[position] not in (_LINE, _PAGE):
            position += 1
        if position > start:
            row = rows[count]
            row["start"], row["end"] = start, _before_margin(data, start, position, column)
            row["number"], row["page"], row["gap"], row["indent"] = number, page, gap, column
            count, gap = count + 1, 0
        elif data[position] == _LINE:
            gap += 1
        number += data[position] == _LINE
        page += data[position] == _PAGE
        position += 1
    return count


@kernel
def join_lines(data: Bytes, rows: Rows, begins: Mask, joined: Bytes) -> int:
    """Write the lines with single spaces, and a line feed before each that `begins` a paragraph."""
    size = 0
    for index, row in enumerate(rows):
        joined[size] = _LINE if begins[index] else _SPACE
        size += 1
        was_word = False
        for position in range(np.uint64(row["start"]), np.uint64(row["end"])):
            byte = data[position]
            joined[np.uint64(size)] = max(byte, _SPACE)
            size += was_word | (byte > _SPACE)
            was_word = byte > _SPACE
    return size


@kernel
def after_space(column: int, byte: int) -> int:
    return column + 8 - column % 8 if byte == _TAB else column + 1


@kernel
def _before_margin(data: Bytes, start: int, end: int, indent: int) -> int:
    """Where a line ends, without spaces and without asterisks that stand off to its right."""
    while data[end - 1] <= _SPACE:
        end -= 1
    words_end = end
    while words_end > start and (data[words_end - 1] <= _SPACE or data[words_end - 1] == _STAR):
        words_end -= 1
    while data[words_end] == _STAR:
        words_end += 1
    stands_off = end - words_end > 1 or indent + end - start > _RIGHT_MARGIN
    return words_end if stands_off else end
