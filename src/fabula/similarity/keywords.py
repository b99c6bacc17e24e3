"""The words, names included, that most mark a story out: its TF-IDF vector, cut to 128 words."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from fabula.arrays import Floats
from fabula.compiled import kernel
from fabula.similarity.postings import KEYWORDS, WEIGHT_BITS, WORD_BITS
from fabula.similarity.space import space
from fabula.tagging.default import DefaultTagger
from fabula.text.batch import Texts
from fabula.text.tokens import Bytes
from fabula.text.vocabulary import ENGLISH, FIRST_ID, word_keys

_SHIFT = np.uint64(64 - WORD_BITS)
_MOST_COUNTED = 500
_UNKNOWN_WEIGHT = 6.4
_NAME_GAIN = 1.25
"""Names tell more about which story this is than about its tags, for which they were weighed."""


def keywords(texts: Texts, tagger: DefaultTagger) -> NDArray[np.uint32]:
    """For each text, a hash and a weight for each keyword, packed as `postings` reads them."""
    out = np.zeros((len(texts), KEYWORDS), np.uint32)
    tally = np.zeros(1 << WORD_BITS, np.uint32)
    is_script = np.zeros(len(texts), bool) if texts.forms is None else texts.forms != "prose"
    for scripts in np.unique(is_script).tolist():
        some, found = texts.take(is_script == scripts), out[is_script == scripts]
        _fill(some.data, some.starts, some.ends, _weights(tagger, scripts), tally, found)
        out[is_script == scripts] = found
    return out


@kernel
def hashes_of(text: Bytes) -> NDArray[np.uint64]:
    return word_keys(text, False) >> _SHIFT


@cache
def _weights(tagger: DefaultTagger, scripts: bool) -> Floats:
    """The inverse document frequency for each hash. In scripts, their own usual words lose it."""
    vocabulary, known = tagger.vocabulary, tagger.network_.word_weights[FIRST_ID:]
    is_name = vocabulary.kinds[FIRST_ID : vocabulary.size] & ENGLISH == 0
    hashes = hashes_of(np.frombuffer(vocabulary.words, np.uint8))
    weights = np.full(1 << WORD_BITS, _UNKNOWN_WEIGHT, np.float32)
    given = (np.where(is_name, _NAME_GAIN, 1) * known - 1).clip(0.01)
    weights[hashes[::-1]] = given[::-1]  # where two words collide, the commoner has its way
    if scripts:
        weights[space()["keywords.usual"].astype(np.intp)] *= space()["keywords.rarity"]
    return weights


@kernel
def _fill(
    data: Bytes,
    starts: NDArray[np.int64],
    ends: NDArray[np.int64],
    weights: Floats,
    tally: NDArray[np.uint32],
    out: NDArray[np.uint32],
) -> None:
    """A word's weight is (1 + ln count) * weights[hash], then all are scaled to length 1."""
    for row in range(len(starts)):
        hashes = hashes_of(data[starts[row] : ends[row]])
        for word in hashes:
            tally[word] += 1
        ranked, used = np.empty(len(hashes), np.int64), 0
        for word in hashes:
            if tally[word]:
                damped = 1 + np.log(tally[word]) if tally[word] > 1 else 1.0
                weight = np.int64(1000 * damped * weights[word])
                ranked[used] = weight << WORD_BITS | np.int64(word)
                tally[word] = 0
                used += 1
        kept = _largest(ranked[:used])
        length = 0.0
        for entry in kept:
            length += float(entry >> WORD_BITS) ** 2
        for i, entry in enumerate(kept):
            share = (entry >> WORD_BITS) / np.sqrt(length) * ((1 << WEIGHT_BITS) - 1)
            out[row, i] = (entry & (1 << WORD_BITS) - 1) << WEIGHT_BITS | np.int64(share + 0.5)


@kernel
def _largest(entries: NDArray[np.int64]) -> NDArray[np.int64]:
    """sorted(entries)[-KEYWORDS:], for entries that all differ.

    Counting the entries above each one has no branch to mispredict, and so beats sorting.
    """
    if len(entries) > _MOST_COUNTED:
        entries = np.sort(entries)[-KEYWORDS:]
    kept = np.empty(min(len(entries), KEYWORDS), np.int64)
    for entry in entries:
        above = 0
        for i in range(len(entries)):
            above += entries[i] > entry
        if above < len(kept):
            kept[len(kept) - 1 - above] = entry
    return kept
