"""The default tagger's arithmetic: three weighted sums of rows.

With c the count of a word in a text of n words:

    a = (1 + ln c) * word_weight
    x = [sum(a * word_scale * word_row) / sqrt(sum(a * a)), ln(1 + n), 1]
    z = x @ hidden
    h = [z * clip(0.5 + z / 4, 0, 1), 1]
    p = sigmoid(h @ output)
"""

import math
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fabula.arrays import Floats
from fabula.compiled import kernel
from fabula.encoder.products import add_product, add_rows, aligned, tiled
from fabula.text.vocabulary import WordCounts

_DAMPED = np.concatenate([[0], 1 + np.log(np.arange(1, 256))]).astype(np.float32)


class Adapter(NamedTuple):
    """Makes a network read another kind of text: x becomes x @ translation."""

    translation: Floats
    output: Floats


class Network(NamedTuple):
    word_rows: NDArray[np.int8]
    word_scales: Floats
    word_weights: Floats
    hidden: Floats
    output: Floats

    def adapted(self, adapter: Adapter) -> Self:
        return self._replace(hidden=adapter.translation @ self.hidden, output=adapter.output)

    def tiled(self) -> Self:
        """A faster copy: its arrays start on cache lines, and spare outputs fill the last tile."""
        return type(self)(*map(aligned, self._replace(output=tiled(self.output))))

    def is_sound(self, words: int, labels: int) -> bool:
        """Whether the arrays fit one another. The kernels check no bounds."""
        width, units = self.word_rows.shape[-1], self.hidden.shape[-1]
        shapes = [(words, width), (words,), (words,), (width + 2, units), (units + 1, labels)]
        return (
            [array.shape for array in self] == shapes
            and self.word_rows.dtype == np.int8
            and all(array.dtype == np.float32 and np.isfinite(array).all() for array in self[1:])
        )


@kernel
def features(network: Network, texts: WordCounts) -> Floats:
    """x for each text."""
    x = np.zeros((len(texts.words), len(network.hidden)), np.float32)
    for row in range(len(x)):
        span = slice(texts.bounds[row], texts.bounds[row + 1])
        square = _add_words(network, texts.ids[span], texts.counts[span], 1, x[row])
        _normalise(x[row], square, texts.words[row])
    return x


@kernel
def features_without_each(
    network: Network, parts: WordCounts, totals: NDArray[np.uint32]
) -> Floats:
    """x for a text with each of its parts deleted in turn, in time linear in the text.

    `totals[id]` is the count of a word over all the parts.
    """
    present = np.nonzero(totals)[0].astype(np.uint32)
    whole = np.zeros(len(network.hidden), np.float32)
    whole_square = _add_words(network, present, totals[present], 1, whole)
    x = np.empty((len(parts.words), len(whole)), np.float32)
    words = parts.words.sum()
    for row in range(len(x)):
        span = slice(parts.bounds[row], parts.bounds[row + 1])
        ids = parts.ids[span]
        counts = totals[ids]
        for j in range(len(whole)):
            x[row, j] = whole[j]
        square = whole_square - _add_words(network, ids, counts, -1, x[row])
        counts -= parts.counts[span]
        square += _add_words(network, ids, counts, 1, x[row])
        _normalise(x[row], square, words - parts.words[row])
    return x


@kernel
def scores(network: Network, x: Floats) -> Floats:
    """p for each x."""
    h = np.zeros((len(x), len(network.output)), np.float32)
    add_product(x, network.hidden, h)
    for row in range(len(x)):
        for j in range(h.shape[1]):
            gate = np.float32(0.5) + h[row, j] * np.float32(0.25)
            h[row, j] *= min(max(gate, np.float32(0)), np.float32(1))
        h[row, -1] = 1
    p = np.zeros((len(x), network.output.shape[1]), np.float32)
    add_product(h, network.output, p)
    for row in range(len(x)):
        for j in range(p.shape[1]):
            p[row, j] = np.float32(1) / (np.float32(1) + math.exp(-p[row, j]))
    return p


@kernel
def _add_words(
    network: Network, ids: NDArray[np.uint32], counts: NDArray[np.uint32], sign: int, out: Floats
) -> np.float32:
    """Add sign * sum(a * word_scale * word_row) to `out`, and return sum(a * a)."""
    rows, factors = np.empty(len(ids), np.uint32), np.empty(len(ids), np.float32)
    used, square = 0, np.float32(0)
    for i in range(len(ids)):
        word, count = ids[i], counts[i]
        if word < len(network.word_weights):
            damped = _DAMPED[count] if count < len(_DAMPED) else np.float32(1 + math.log(count))
            amount = damped * network.word_weights[word]
            square += amount * amount
            rows[used] = word
            factors[used] = np.float32(sign) * amount * network.word_scales[word]
            used += 1
    add_rows(network.word_rows, rows[:used], factors, out)
    return square


@kernel
def _normalise(x: Floats, square: np.float32, words: int) -> None:
    """From the sum over words to x, in place."""
    inverse = np.float32(1 / math.sqrt(square) if square > 1e-2 else 0)
    for j in range(len(x) - 2):
        x[j] *= inverse
    x[-2], x[-1] = math.log(1 + words), 1
