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
_ID_MASK = np.uint64((1 << 20) - 1)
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

    def __init__(self, words: bytes = b"") -> None:
        groups = {
            0: words,
            ENGLISH: wordlists.english_words(),
            GRAMMAR: wordlists.GRAMMAR.encode(),
            FOREIGN: wordlists.FOREIGN.encode(),
            PARTICLE: wordlists.PARTICLES.encode(),
            PLACEHOLDER: wordlists.PLACEHOLDER.encode(),
        }
        keys = [word_keys(np.frombuffer(group, np.uint8)) for group in groups.values()]
        every = np.concatenate(keys)
        self.words = words
        self.size = FIRST_ID + len(keys[0])
        """One more than the id of the last given word."""
        self.slots = np.zeros(1 << (3 * len(every)).bit_length(), np.uint64)
        self.kinds = np.zeros(FIRST_ID + len(every), np.uint8)
        self.kinds[_UNKNOWN_WORD] = UNKNOWN
        kinds = np.repeat(np.array(list(groups), np.uint8), [len(part) for part in keys])
        _insert(every, kinds, self.slots, self.kinds)

    def count(self, texts: Texts) -> WordCounts:
        longest = int((texts.ends - texts.starts).max(initial=0))
        most = int(np.minimum((texts.ends - texts.starts + 1) // 2, len(self.kinds)).sum())
        result = WordCounts(
            np.zeros(len(texts) + 1, np.int64),
            np.empty(most + 1, np.uint32),
            np.empty(most + 1, np.uint32),
            np.empty(len(texts), np.int64),
            np.empty(len(texts), np.int64),
        )
        tally = np.zeros(len(self.kinds), np.uint32)
        _count(texts.data, texts.starts, texts.ends, longest, self.slots, tally, result)
        used = result.bounds[-1]
        return result._replace(ids=result.ids[:used], counts=result.counts[:used])


@kernel
def find_ids(
    text: Bytes,
    slots: NDArray[np.uint64],
    folded: Bytes,
    edges: NDArray[np.uint32],
    ids: NDArray[np.uint64],
) -> int:
    """Like `find_words`, and `ids[i]` is then word i's id in the vocabulary of `slots`."""
    words = find_words(text, folded, edges)
    for i in range(words):  # two short loops let the processor overlap its cache misses
        ids[i] = word_key(folded, edges[2 * i], edges[2 * i + 1])
    for i in range(words):
        word = slots[_slot_of(slots, ids[i])] & _ID_MASK
        if word == _UNKNOWN_WORD and is_capital(text, edges[2 * i]):
            word = np.uint64(_UNKNOWN_NAME)
        ids[i] = word
    return words


@kernel
def is_capital(text: Bytes, at: int) -> bool:
    """Whether the letter here is a capital of ASCII or Latin-1."""
    return bool(text[at] < 0x61 or (text[at] == 0xC3 and text[min(at + 1, len(text) - 1)] < 0x9F))


@kernel
def word_keys(text: Bytes) -> NDArray[np.uint64]:
    """The key of each word of a text."""
    folded, edges = make_scratch(len(text))
    keys = np.empty(find_words(text, folded, edges), np.uint64)
    for i in range(len(keys)):
        keys[i] = word_key(folded, edges[2 * i], edges[2 * i + 1])
    return keys


@kernel
def _slot_of(slots: NDArray[np.uint64], key: np.uint64) -> np.uint64:
    """Where a key is or would go, by linear probing."""
    last = np.uint64(len(slots) - 1)
    at = key & last
    while (slots[at] ^ key) > _ID_MASK and slots[at] != _EMPTY:
        at = (at + np.uint64(1)) & last
    return at


@kernel
def _insert(keys: NDArray[np.uint64], kinds: Bytes, slots: NDArray[np.uint64], out: Bytes) -> None:
    """Give key i the id `FIRST_ID + i` unless it has one, and add its kind to `out[id]`."""
    for i in range(len(keys)):
        at = _slot_of(slots, keys[i])
        if slots[at] == _EMPTY:
            slots[at] = keys[i] & ~_ID_MASK | np.uint64(FIRST_ID + i)
        out[slots[at] & _ID_MASK] |= kinds[i]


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
    ids, counts = out.ids, out.counts
    used = np.uint64(0)
    for row in range(len(starts)):
        text = data[starts[row] : ends[row]]
        words = find_ids(text, slots, folded, edges, keys)
        first = used
        for i in range(words):
            word = keys[i]
            ids[used] = word
            used += np.uint64(tally[word] == 0)
            tally[word] += 1
        for at in range(first, used):
            counts[at] = tally[ids[at]]
            tally[ids[at]] = 0
        out.bounds[row + 1] = used
        out.words[row] = words
        out.other_letters[row] = count_other_letters(folded, len(text))
