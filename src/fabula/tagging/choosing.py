"""Picks each story's tags from its scores: the best that pass, without near-duplicates."""

import numpy as np
from numpy.typing import NDArray

from fabula.arrays import Floats
from fabula.compiled import kernel

IMPLIES, ALIKE, EXCLUDES = 1, 2, 4
"""Values of `overlaps[a, b]`: b goes without saying beside a; the two say much the same; or b
cannot be right where a is."""

_LOW = (1 << 32) - 1


@kernel
def choose(
    scores: Floats, floors: Floats, weights: Floats, overlaps: NDArray[np.uint8], k: int
) -> NDArray[np.int32]:
    """The columns of up to `k` tags for each row, by falling score * weight, and then -1.

    A tag needs a score of its floor or more. It is left out if another that passes implies or
    excludes it, or if one that was chosen before it is alike.
    `overlaps` may be empty.
    """
    chosen = np.full((len(scores), k), -1, np.int32)
    passing, heap = np.empty(len(floors), np.uint32), np.empty(len(floors), np.int64)
    for row in range(len(scores)):
        own, count, size, rank = scores[row], 0, 0, 0
        for tag in range(len(floors)):
            if own[tag] >= floors[tag]:
                passing[count] = tag
                count += 1
        for tag in passing[:count]:
            if not _any(overlaps, passing[:count], tag, IMPLIES | EXCLUDES):
                merit = np.float32(own[tag] * weights[tag]).view(np.int32)  # which keeps its order
                heap[size] = np.int64(merit) << 32 | _LOW - tag
                size += 1
        for at in range(size // 2, -1, -1):
            _sift(heap, at, size)
        while size and rank < k:
            tag, size = _LOW - (heap[0] & _LOW), size - 1
            heap[0] = heap[size]
            _sift(heap, 0, size)
            if not _any(overlaps, passing[:rank], tag, ALIKE):
                chosen[row, rank] = passing[rank] = tag
                rank += 1
    return chosen


@kernel
def _any(overlaps: NDArray[np.uint8], others: NDArray[np.uint32], tag: int, how: int) -> bool:
    found = False
    for at in range(len(others) if len(overlaps) else 0):
        found |= overlaps[others[at], tag] & how != 0
    return found


@kernel
def _sift(heap: NDArray[np.int64], at: int, size: int) -> None:
    """Move `heap[at]` down until it is no less than its children."""
    while 2 * at + 1 < size:
        child = 2 * at + 1
        child += child + 1 < size and heap[child + 1] > heap[child]
        if heap[at] >= heap[child]:
            break
        heap[at], heap[child] = heap[child], heap[at]
        at = child
