"""Where the records of a CSV end, which decides where a stream of it can be cut."""

import numpy as np

from fabula.compiled import kernel
from fabula.text.machine import bytes_between, lowest_bit
from fabula.text.tokens import Bytes

_QUOTE, _LINE_FEED, _RETURN, _SPACE = b'"\n\r '


@kernel
def scan_records(data: Bytes, separator: int) -> tuple[int, int, bool]:
    """Where the last whole record ends, how many lines lie before that, and if it is a dead end.

    As in Arrow and Python's `csv`, a quote opens a cell only at the cell's start. A dead end is
    a cell that runs over a line and then closes in mid-text: a stray quote has swallowed rows.
    """
    size, end, lines, lines_to_end = len(data), 0, 0, 0
    quoted, opened_on, closed_at = False, 0, -2
    for block in range(0, size, 64):
        marks = _marks(data, block)
        while marks:
            at = block + lowest_bit(marks)
            marks &= marks - np.uint64(1)
            after = data[at + 1] if at + 1 < size else _RETURN
            if data[at] != _QUOTE:
                if data[at] == _LINE_FEED or (data[at] == _RETURN and after != _LINE_FEED):
                    if data[at] == _RETURN and at + 1 == size:
                        break  # its line feed may be in the next block
                    lines += 1
                    if not quoted:
                        end, lines_to_end = at + 1, lines
            elif quoted:
                quoted, closed_at = False, at
                if lines > opened_on and after != _QUOTE and not _ends(data, at + 1, separator):
                    return end, lines_to_end, True
            elif at in (end, closed_at + 1) or data[at - 1] == separator:
                quoted, opened_on = True, opened_on if at == closed_at + 1 else lines
    return end, lines_to_end, False


@kernel
def _ends(data: Bytes, at: int, separator: int) -> bool:
    """Whether nothing but spaces is left of a cell."""
    while at < len(data) and data[at] == _SPACE:
        at += 1
    return at == len(data) or data[at] in (separator, _LINE_FEED, _RETURN)


@kernel
def _marks(data: Bytes, block: int) -> np.uint64:
    """A mask of the quotes and line ends among 64 bytes; near the end, of all that are left."""
    if block + 64 <= len(data):
        ends = bytes_between(data, block, _LINE_FEED, _RETURN)
        return np.uint64(ends | bytes_between(data, block, _QUOTE, _QUOTE))
    return (np.uint64(1) << np.uint64(len(data) - block)) - np.uint64(1)
