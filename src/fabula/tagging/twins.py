"""Texts that nearly repeat one another, which must fall on the same side of every split."""

import numpy as np
from numpy.typing import NDArray

from fabula.compiled import kernel
from fabula.text.batch import Texts
from fabula.text.vocabulary import Vocabulary

_BANDS, _HASHES = 24, 3
_LEAST_OVERLAP = 0.6


def deal(groups: NDArray[np.int64], piles: int, seed: int) -> NDArray[np.int64]:
    """Deal rows at random into equal piles, each group together. Gives each row's pile."""
    distinct, group_of_row = np.unique(groups, return_inverse=True)
    return (np.random.default_rng(seed).permutation(len(distinct)) % piles)[group_of_row]


def twin_groups(texts: Texts) -> NDArray[np.int64]:
    """The first twin of each text, or itself. Twins share 60% of their distinct words.

    MinHash (Broder, 1997) proposes the pairs to compare, so the time is linear in the texts.
    """
    vocabulary = Vocabulary()
    found = vocabulary.count(texts)
    generator = np.random.default_rng(0)
    groups = np.arange(len(texts))
    filled = np.flatnonzero(found.words)
    for _ in range(_BANDS if len(filled) else 0):
        key = np.zeros(len(filled), np.uint32)
        for _ in range(_HASHES):
            ranks = generator.integers(0, 1 << 32, len(vocabulary.kinds), np.uint32)
            key = key * np.uint32(31) + np.minimum.reduceat(ranks[found.ids], found.bounds[filled])
        order = np.argsort(key, kind="stable")
        same = key[order[1:]] == key[order[:-1]]
        pairs = np.column_stack([filled[order[:-1][same]], filled[order[1:][same]]])
        _join_twins(pairs, found.bounds, found.ids, np.full(len(vocabulary.kinds), -1), groups)
    while (groups != groups[groups]).any():
        groups = groups[groups]
    return groups


@kernel
def _join_twins(
    pairs: NDArray[np.int64],
    bounds: NDArray[np.int64],
    ids: NDArray[np.uint32],
    owner: NDArray[np.int64],
    parent: NDArray[np.int64],
) -> None:
    """Union-find over the pairs whose Jaccard index is high enough."""
    for pair in range(len(pairs)):
        a, b = pairs[pair, 0], pairs[pair, 1]
        shared = 0
        for word in ids[bounds[a] : bounds[a + 1]]:
            owner[word] = a
        for word in ids[bounds[b] : bounds[b + 1]]:
            shared += owner[word] == a
        either = bounds[a + 1] - bounds[a] + bounds[b + 1] - bounds[b] - shared
        if shared >= _LEAST_OVERLAP * either:
            while parent[a] != a:
                parent[a] = a = parent[parent[a]]
            while parent[b] != b:
                parent[b] = b = parent[parent[b]]
            parent[max(a, b)] = min(a, b)
