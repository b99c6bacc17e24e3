"""Words as numbers: a hash table from the tokeniser's keys to ids, and counting by it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fabula.compiled import kernel
from fabula.text import wordlists
from fabula.text.batch import Texts
from fabula.text.tokens import Bytes, count_other_letters, find_words, make_scratch, word_key

ENGLISH, GRAMMAR, FOREIGN, PARTICLE, PLACEHOLDER, UNKNOWN = 1, 2, 4, 8, 16, 32
"""Bits of `Vocabulary.kinds`."""

# A slot holds a key's top 44 bits, and its word's id in the other 20.
ID_MASK = np.uint64((1 << 20) - 1)
_EMPTY = np.uint64(0)
_UNKNOWN_WORD, _UNKNOWN_NAME = 0, 1
FIRST_ID = 2
"""Ids below this stand for words that are not in the vocabulary: in lower case, and not."""


class WordCounts(NamedTuple):
    """A sparse matrix of texts by words: text i owns `bounds[i] : bounds[i + 1]`."""

    bounds: NDArray[np.int64]
    ids: NDArray[np.uint32]
    counts: NDArray[np.uint32]
    words: NDArray[np.int64]
    """How many words each text has, known or not."""
    other_letters: NDArray[np.int64]
    """How many of each text's characters lie beyond the Latin alphabets."""


class Vocabulary:
    """Numbers the given words from `FIRST_ID`, and after them those of `wordlists`."""

    numbers = False
    """Whether digits count as letters."""

    def __init__(self, words: bytes = b"", spare: int = 0) -> None:
        """`spare` ids are left free between the two."""
        groups = {
            0: words,
            ENGLISH: wordlists.english_words(),
            GRAMMAR: wordlists.GRAMMAR.encode(),
            FOREIGN: wordlists.FOREIGN.encode(),
            PARTICLE: wordlists.PARTICLES.encode(),
            PLACEHOLDER: wordlists.PLACEHOLDER.encode(),
        }
        keys = [word_keys(np.frombuffer(g, np.uint8), self.numbers) for g in groups.values()]
        keys[0] = np.pad(keys[0], (0, spare))
        every = np.concatenate(keys)
        self.words = words
        self.size = FIRST_ID + len(keys[0])
        """One more than the last id that is given or spare."""
        self.slots = np.zeros(1 << (3 * len(every)).bit_length(), np.uint64)
        self.kinds = np.zeros(FIRST_ID + len(every), np.uint8)
        self.kinds[_UNKNOWN_WORD] = UNKNOWN
        kinds = np.repeat(np.array(list(groups), np.uint8), [len(part) for part in keys])
        _insert(every, kinds, self.slots, self.kinds)

    def count(self, texts: Texts) -> WordCounts:
        most = int(np.minimum(self._most_ids(texts.ends - texts.starts), len(self.kinds)).sum())
        result = WordCounts(
            np.zeros(len(texts) + 1, np.int64),
            np.empty(most + 1, np.uint32),
            np.empty(most + 1, np.uint32),
            np.empty(len(texts), np.int64),
            np.empty(len(texts), np.int64),
        )
        longest = int((texts.ends - texts.starts).max(initial=0))
        self._fill(texts, longest, np.zeros(len(self.kinds), np.uint32), result)
        used = result.bounds[-1]
        return result._replace(ids=result.ids[:used], counts=result.counts[:used])

    def _most_ids(self, sizes: NDArray[np.int64]) -> NDArray[np.int64]:
        return (sizes + 1) // 2

    def _fill(self, texts: Texts, longest: int, tally: NDArray[np.uint32], out: WordCounts) -> None:
        _count(texts.data, texts.starts, texts.ends, longest, self.slots, tally, out)


@kernel
def find_ids(
    text: Bytes,
    slots: NDArray[np.uint64],
    folded: Bytes,
    edges: NDArray[np.uint32],
    ids: NDArray[np.uint64],
    numbers: bool,
) -> int:
    """Like `find_words`, and `ids[i]` is then word i's id in the vocabulary of `slots`."""
    words = find_words(text, folded, edges, numbers)
    for i in range(words):  # two short loops let the processor overlap its cache misses
        ids[i] = word_key(folded, edges[2 * i], edges[2 * i + 1])
    for i in range(words):
        word = slots[slot_of(slots, ids[i])] & ID_MASK
        if word == _UNKNOWN_WORD and is_capital(text, edges[2 * i]):
            word = np.uint64(_UNKNOWN_NAME)
        ids[i] = word
    return words


@kernel
def is_capital(text: Bytes, at: int) -> bool:
    """Whether the letter here is a capital of ASCII or Latin-1."""
    return bool(text[at] < 0x61 or (text[at] == 0xC3 and text[min(at + 1, len(text) - 1)] < 0x9F))


@kernel
def word_keys(text: Bytes, numbers: bool) -> NDArray[np.uint64]:
    """The key of each word of a text."""
    folded, edges = make_scratch(len(text))
    keys = np.empty(find_words(text, folded, edges, numbers), np.uint64)
    for i in range(len(keys)):
        keys[i] = word_key(folded, edges[2 * i], edges[2 * i + 1])
    return keys


@kernel
def slot_of(slots: NDArray[np.uint64], key: np.uint64) -> np.uint64:
    """Where a key is or would go, by linear probing."""
    last = np.uint64(len(slots) - 1)
    at = key & last
    while (slots[at] ^ key) > ID_MASK and slots[at] != _EMPTY:
        at = (at + np.uint64(1)) & last
    return at


@kernel
def _insert(keys: NDArray[np.uint64], kinds: Bytes, slots: NDArray[np.uint64], out: Bytes) -> None:
    """Claim the id `FIRST_ID + i` for key i, and add its kind to `out[id]`. 0 is no key."""
    for i in range(len(keys)):
        if keys[i]:
            out[claim(slots, keys[i], FIRST_ID + i)] |= kinds[i]


@kernel
def claim(slots: NDArray[np.uint64], key: np.uint64, id: int) -> np.uint64:
    """Give a key this id unless it has one. Returns its id."""
    at = slot_of(slots, key)
    if slots[at] == _EMPTY:
        slots[at] = key & ~ID_MASK | np.uint64(id)
    return np.uint64(slots[at] & ID_MASK)


@kernel
def _count(
    data: Bytes,
    starts: NDArray[np.int64],
    ends: NDArray[np.int64],
    longest: int,
    slots: NDArray[np.uint64],
    tally: NDArray[np.uint32],
    out: WordCounts,
) -> None:
    """Fill `out`."""
    folded, edges = make_scratch(longest)
    keys = np.empty(longest // 2 + 1, np.uint64)
    for row in range(len(starts)):
        text = data[starts[row] : ends[row]]
        out.words[row] = find_ids(text, slots, folded, edges, keys, False)
        out.other_letters[row] = count_other_letters(folded, len(text))
        append_counts(keys[: out.words[row]], tally, row, out)


@kernel
def append_counts(
    found: NDArray[np.uint64], tally: NDArray[np.uint32], row: int, out: WordCounts
) -> None:
    """Make a text's ids the next row of `out`. `tally` is all zeros, before and after."""
    ids, counts = out.ids, out.counts
    first = used = np.uint64(out.bounds[row])
    for word in found:
        ids[used] = word
        used += np.uint64(tally[word] == 0)
        tally[word] += 1
    for at in range(first, used):
        counts[at] = tally[ids[at]]
        tally[ids[at]] = 0
    out.bounds[row + 1] = used
