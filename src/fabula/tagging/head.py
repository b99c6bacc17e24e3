"""From the encoder's vectors to the scores of tags.

A cue is a term that points to a tag. With c the count of a cue in a text:

    [ln gain, base, ln cue_gain, ln half] = [1, l, l * l] @ scales[telling]
    m = sum(sqrt(c) * cue_weight)
    score = sigmoid([gain * vector, 1] @ weights + base + cue_gain * m / (m + half))
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fabula.arrays import Floats
from fabula.compiled import kernel
from fabula.encoder.model import TELLINGS, Encoded
from fabula.encoder.products import add_product
from fabula.encoder.vectors import POWERS
from fabula.text.vocabulary import WordCounts

_SUREST = np.float32(16)


class CueList(NamedTuple):
    """A term, a tag and a weight for each cue."""

    terms: NDArray[np.intp]
    tags: NDArray[np.intp]
    weights: Floats


class Cues(NamedTuple):
    """Term i is a cue for `tags[bounds[i] : bounds[i + 1]]`, with those `weights`."""

    bounds: NDArray[np.uint32]
    tags: NDArray[np.uint32]
    weights: Floats

    @classmethod
    def of(cls, size: int, *lists: CueList) -> Self:
        """For a vocabulary of `size` terms."""
        terms, tags, weights = map(np.concatenate, zip(*lists, strict=True))
        order = np.argsort(terms, kind="stable")
        bounds = np.searchsorted(terms[order], np.arange(size + 1)).astype(np.uint32)
        return cls(bounds, tags[order].astype(np.uint32), weights[order].astype(np.float32))

    def listed(self, numbers: NDArray[np.intp]) -> CueList:
        """The cues of some tags. `numbers` gives each tag its new number, or -1."""
        terms, tags = (
            np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds)),
            numbers[self.tags],
        )
        return CueList(terms[tags >= 0], tags[tags >= 0], self.weights[tags >= 0])


class Head(NamedTuple):
    weights: Floats
    scales: Floats
    cues: Cues

    def is_sound(self, terms: int, width: int, tags: int) -> bool:
        """Whether the arrays fit one another. The kernels check no bounds."""
        bounds, cued, _ = self.cues
        arrays = [self.weights, self.scales, *self.cues]
        shapes = [(width + 1, tags), (len(TELLINGS), POWERS, 4), (terms + 1,), *[(cued.size,)] * 2]
        return (
            [array.shape for array in arrays] == shapes
            and [array.dtype for array in arrays] == ["f4", "f4", "u4", "u4", "f4"]
            and all(np.isfinite(array).all() for array in arrays)
            and bool((bounds[:-1] <= bounds[1:]).all() and bounds[-1] == len(cued))
            and cued.max(initial=0) < tags
        )

    def factors(self, encoded: Encoded) -> Floats:
        """gain, base, cue_gain and half, for each text."""
        factors: Floats = (encoded.lengths[:, :, None] * self.scales[encoded.tellings]).sum(1)
        factors[:, [0, 2, 3]] = np.exp(factors[:, [0, 2, 3]].astype(np.float64))
        return factors


@kernel
def scores(head: Head, vectors: Floats, factors: Floats, texts: WordCounts) -> Floats:
    """The score of each text for each column of the head's weights."""
    x = np.ones((len(vectors), len(head.weights)), np.float32)
    for row in range(len(x)):
        for j in range(vectors.shape[1]):
            x[row, j] = factors[row, 0] * vectors[row, j]
    result = np.zeros((len(x), head.weights.shape[1]), np.float32)
    add_product(x, head.weights, result)
    masses, cued = np.zeros(result.shape[1], np.float32), np.empty(len(head.cues.bounds), np.int64)
    for row in range(len(x)):
        _add_masses(head.cues, texts, row, cued, masses)
        _finish(result[row], masses, factors[row, 1], factors[row, 2], factors[row, 3])
    return result


@kernel
def _add_masses(
    cues: Cues, texts: WordCounts, row: int, cued: NDArray[np.int64], masses: Floats
) -> None:
    """Add one text's m for each tag. `cued` is working space, for the terms that are cues."""
    bounds, tags, weights = cues
    ids, counts, found, one = texts.ids, texts.counts, np.uint64(0), np.uint64(1)
    for at in range(np.uint64(texts.bounds[row]), np.uint64(texts.bounds[row + 1])):
        term = np.uint64(ids[at] if ids[at] < len(bounds) - 1 else 0)
        cued[found] = at
        found += np.uint64(bounds[term] != bounds[term + one] and term > 0)
    for at in cued[:found]:
        amount, term = np.sqrt(np.float32(counts[at])), np.uint64(ids[at])
        for cue in range(bounds[term], bounds[term + one]):
            masses[tags[cue]] += amount * weights[cue]


@kernel
def _finish(
    logits: Floats, masses: Floats, base: np.float32, cue_gain: np.float32, half: np.float32
) -> None:
    """From products to scores, in place. It leaves `masses` at zero."""
    for j in range(len(logits)):
        logits[j] = _sigmoid(logits[j] + base + cue_gain * masses[j] / (masses[j] + half))
        masses[j] = 0


@kernel
def _sigmoid(logit: np.float32) -> np.float32:
    """To five digits. exp(z) is a series for z / 64, squared six times, since that vectorises."""
    one = np.float32(1)
    z = min(max(-logit, -_SUREST), _SUREST) * np.float32(1 / 64)
    power = one + z * np.float32(1 / 4) * (one + z * np.float32(1 / 5))
    power = one + z * (one + z * np.float32(1 / 2) * (one + z * np.float32(1 / 3) * power))
    power = (power * power) * (power * power)
    power = (power * power) * (power * power)
    power = (power * power) * (power * power)
    return np.float32(one / (one + power))
