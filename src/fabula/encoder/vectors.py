"""The encoder's arithmetic, from a text's terms to its vector.

With c the count of a term, and l the text's length from -1 to 1:

    s = sum(sqrt(c) * term_scale * term_row)
    x = [s / sqrt(1 + s @ s), 1, l, l * l]
    vector = x[:-3] + [max(x @ hidden, 0), x[-3:]] @ output
"""

import math

import numpy as np
from numpy.typing import NDArray

from fabula.arrays import Floats
from fabula.compiled import kernel
from fabula.encoder.products import add_product, add_rows
from fabula.text.vocabulary import WordCounts

POWERS = 3
"""1, l and l * l."""


@kernel
def directions(rows: NDArray[np.int8], scales: Floats, texts: WordCounts) -> Floats:
    """x for each text, with its last `POWERS` columns left at zero. `scales[0]` must be 0."""
    width = rows.shape[1]
    x = np.zeros((len(texts.words), width + POWERS), np.float32)
    terms, factors = np.empty(len(scales) + 1, np.uint32), np.empty(len(scales) + 1, np.float32)
    ids, counts = texts.ids, texts.counts
    for row in range(len(x)):
        used = np.uint64(0)
        for at in range(np.uint64(texts.bounds[row]), np.uint64(texts.bounds[row + 1])):
            term = terms[used] = ids[at] if ids[at] < len(scales) else np.uint32(0)
            factors[used] = np.sqrt(np.float32(counts[at])) * scales[term]
            used += np.uint64(scales[term] != 0)
        sums, square = x[row], np.float32(1)
        add_rows(rows, terms[:used], factors, sums)
        for j in range(width):
            square += sums[j] * sums[j]
        inverse = np.float32(1 / math.sqrt(square))
        for j in range(width):
            sums[j] *= inverse
    return x


@kernel
def vectors(x: Floats, hidden: Floats, output: Floats) -> Floats:
    """The vector for each x."""
    units, width = hidden.shape[1], output.shape[1]
    h, result = np.zeros((len(x), units + POWERS), np.float32), np.empty((len(x), width), x.dtype)
    add_product(x, hidden, h)
    for row in range(len(x)):
        for j in range(units):
            h[row, j] = max(h[row, j], np.float32(0))
        for j in range(POWERS):
            h[row, units + j] = x[row, width + j]
        for j in range(width):
            result[row, j] = x[row, j]
    add_product(h, output, result)
    return result
