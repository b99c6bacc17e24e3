"""Matrix products whose every row is the same in any batch, which BLAS does not promise."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fabula.arrays import Floats
from fabula.compiled import kernel
from fabula.text.machine import TILE, add_tile

_LINE = 64
_BLOCK, _STRIP = 32, 26


@kernel
def add_product(x: Floats, table: Floats, out: Floats) -> None:
    """out += x @ table, in blocks of both that stay in the nearest caches."""
    every = np.arange(len(table)).astype(np.uint32)
    whole = table.shape[1] - table.shape[1] % TILE
    for first in range(0, len(x), _BLOCK):
        block = range(first, min(first + _BLOCK, len(x)))
        for start in range(0, len(table), _STRIP):
            rows = every[start : start + _STRIP]
            for column in range(0, whole, TILE):
                for row in block:
                    add_tile(table, column, rows, x[row, start : start + _STRIP], out[row])
        for row in block:
            _add_rest(table, every, x[row], out[row])


@kernel
def add_rows(
    table: NDArray[np.int8] | Floats, rows: NDArray[np.uint32], factors: Floats, out: Floats
) -> None:
    """out += factors @ table[rows]"""
    whole = table.shape[1] - table.shape[1] % TILE
    for column in range(0, whole, TILE):
        add_tile(table, column, rows, factors, out)
    _add_rest(table, rows, factors, out)


@kernel
def _add_rest(
    table: NDArray[np.int8] | Floats, rows: NDArray[np.uint32], factors: Floats, out: Floats
) -> None:
    """The same, for the columns after the last whole tile."""
    whole = table.shape[1] - table.shape[1] % TILE
    for i in range(len(rows) if whole < table.shape[1] else 0):
        for j in range(np.uint64(whole), np.uint64(table.shape[1])):
            out[j] += factors[i] * np.float32(table[rows[i], j])


def aligned(array: Any) -> Any:
    """The array, starting on a cache line."""
    if array.flags.c_contiguous and array.ctypes.data % _LINE == 0:
        return array
    room = np.empty(array.nbytes + _LINE, np.uint8)
    start = -room.ctypes.data % _LINE
    copy = room[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


def tiled(table: Floats) -> Floats:
    """An aligned copy, with columns of zeros that fill its last tile."""
    padded: Floats = aligned(np.pad(table, [(0, 0), (0, -table.shape[1] % TILE)]))
    return padded
