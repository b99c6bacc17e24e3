"""A vocabulary that also counts numbers and phrases, and tells a name from a word."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fabula.compiled import kernel
from fabula.text.batch import Texts
from fabula.text.tokens import Bytes, count_numbers, count_other_letters, make_scratch
from fabula.text.vocabulary import (
    FIRST_ID,
    ID_MASK,
    Vocabulary,
    WordCounts,
    append_counts,
    claim,
    find_ids,
    is_capital,
    slot_of,
)

STAND_IN = "someone"
"""The first of the words. A name such as Hunter or Rose is counted as this."""

_SIEVE_BITS = 19
_NONE, _ONE = np.uint64(0), np.uint64(1)


class _Tables(NamedTuple):
    words: NDArray[np.uint64]
    phrases: NDArray[np.uint64]
    sieve: NDArray[np.uint64]
    """A bit for each phrase's key. It is small enough to stay in the cache."""
    is_name: NDArray[np.bool_]


class Terms(Vocabulary):
    """Numbers the words from `FIRST_ID`, and then the phrases. A phrase counts beside its words.

    Args:
        words: One on each line, beginning with `STAND_IN`.
        phrases: Pairs of ids: a word or a phrase of two, and the word that follows it.
        names: The ids of words that are taken for names where they have a capital.
    """

    numbers = True

    def __init__(
        self, words: bytes, phrases: NDArray[np.uint32], names: NDArray[np.uint32]
    ) -> None:
        super().__init__(words, spare=len(phrases))
        self.phrases, self.names = phrases, names
        self._tables = _Tables(
            self.slots,
            np.zeros(1 << (3 * len(phrases)).bit_length(), np.uint64),
            np.zeros(1 << _SIEVE_BITS - 6, np.uint64),
            np.zeros(len(self.kinds), bool),
        )
        self._tables.is_name[names] = True
        _insert(phrases.astype(np.uint64), self.size - len(phrases), self._tables)

    def _most_ids(self, sizes: NDArray[np.int64]) -> NDArray[np.int64]:
        return 3 * super()._most_ids(sizes)

    def _fill(self, texts: Texts, longest: int, tally: NDArray[np.uint32], out: WordCounts) -> None:
        _count(texts.data, texts.starts, texts.ends, longest, self._tables, tally, out)


@kernel
def _count(
    data: Bytes,
    starts: NDArray[np.int64],
    ends: NDArray[np.int64],
    longest: int,
    tables: _Tables,
    tally: NDArray[np.uint32],
    out: WordCounts,
) -> None:
    """Fill `out`. Numbers do not add to a text's `words`."""
    folded, edges = make_scratch(longest)
    ids = np.empty(3 * (longest // 2 + 1), np.uint64)
    places = np.empty(longest // 2 + 2, np.uint32)
    for row in range(len(starts)):
        text = data[starts[row] : ends[row]]
        tokens = find_ids(text, tables.words, folded, edges, ids, True)
        terms = _append_phrases(ids, tokens, tables, places)
        _hide_names(text, edges, ids[:tokens], tables.is_name, places)
        out.words[row] = tokens - count_numbers(folded, len(text))
        out.other_letters[row] = count_other_letters(folded, len(text))
        append_counts(ids[:terms], tally, row, out)


@kernel
def _append_phrases(
    ids: NDArray[np.uint64], words: int, tables: _Tables, places: NDArray[np.uint32]
) -> int:
    """Put the ids of a text's phrases after those of its words. Returns how many there are now.

    The few places that may hold one are listed first, in a loop without a branch to mispredict.
    """
    slots, sieve, found, used = tables.phrases, tables.sieve, _NONE, np.uint64(words)
    for i in range(np.uint64(max(words - 1, 0))):
        cell, bit = _place(_key(ids[i], ids[i + _ONE]))
        places[found] = i
        found += np.uint64(sieve[cell] & bit != _NONE)
    for i in places[:found]:
        pair = ids[used] = slots[slot_of(slots, _key(ids[i], ids[i + _ONE]))] & ID_MASK
        used += np.uint64(pair != _NONE)
        if pair and i + 2 < words:
            ids[used] = slots[slot_of(slots, _key(pair, ids[i + 2]))] & ID_MASK
            used += np.uint64(ids[used] != _NONE)
    return int(used)


@kernel
def _hide_names(
    text: Bytes,
    edges: NDArray[np.uint32],
    ids: NDArray[np.uint64],
    is_name: NDArray[np.bool_],
    places: NDArray[np.uint32],
) -> None:
    found = _NONE
    for i in range(np.uint64(len(ids))):
        places[found] = i
        found += np.uint64(is_name[ids[i]])
    for i in places[:found]:
        if is_capital(text, edges[2 * i]):
            ids[i] = FIRST_ID


@kernel
def _insert(phrases: NDArray[np.uint64], first: int, tables: _Tables) -> None:
    for i in range(len(phrases)):
        key = _key(phrases[i, 0], phrases[i, 1])
        cell, bit = _place(key)
        tables.sieve[cell] |= bit
        claim(tables.phrases, key, first + i)


@kernel
def _key(left: np.uint64, right: np.uint64) -> np.uint64:
    key = (left << np.uint64(20) | right) * np.uint64(0x9E3779B97F4A7C15)
    return np.uint64(key ^ key >> np.uint64(32))


@kernel
def _place(key: np.uint64) -> tuple[np.uint64, np.uint64]:
    """A key's cell in the sieve, and its bit there."""
    return key >> np.uint64(64 - _SIEVE_BITS + 6), np.uint64(1) << (key & np.uint64(63))
