"""Finding the words of a text that carry an emotion."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fabula.compiled import kernel
from fabula.emotion.lexicon import FEELING, OFTEN_A_NAME, Lexicon
from fabula.text.batch import Texts
from fabula.text.tokens import Bytes, make_scratch
from fabula.text.vocabulary import find_ids, is_capital

_SPACE, _COMMA, _STOP, _T = b" ,.t"


class Found(NamedTuple):
    """Text i has `words[i]` words, and its emotional ones are `bounds[i] : bounds[i + 1]`."""

    words: NDArray[np.int64]
    bounds: NDArray[np.int64]
    places: NDArray[np.uint32]
    """Which word of its text each one is, from 0."""
    ids: NDArray[np.uint32]


def find_emotions(texts: Texts, lexicon: Lexicon) -> Found:
    sizes = (texts.ends - texts.starts + 1) // 2
    found = Found(
        np.empty(len(texts), np.int64),
        np.zeros(len(texts) + 1, np.int64),
        np.empty(sizes.sum() + 1, np.uint32),
        np.empty(sizes.sum() + 1, np.uint32),
    )
    tables = lexicon.vocabulary.slots, lexicon.flags, lexicon.knows_names
    _find(texts.data, texts.starts, texts.ends, int(sizes.max(initial=0)), *tables, found)
    used = found.bounds[-1]
    return found._replace(places=found.places[:used].copy(), ids=found.ids[:used].copy())


@kernel
def _find(
    data: Bytes,
    starts: NDArray[np.int64],
    ends: NDArray[np.int64],
    most_words: int,
    slots: NDArray[np.uint64],
    flags: NDArray[np.uint16],
    skip_names: bool,
    out: Found,
) -> None:
    """Fill `out`.

    A word with a capital is a name if this text has it so in mid-sentence, or if it often is one
    and is not shouted. Capitals tell nothing in a text where most words have one.
    """
    folded, edges = make_scratch(2 * most_words)
    ids = np.empty(most_words + 1, np.uint64)
    named_in = np.full(len(flags), -1, np.int32)
    used = 0
    for row in range(len(starts)):
        text = data[starts[row] : ends[row]]
        words = find_ids(text, slots, folded, edges, ids, False)
        first = last = used
        capitals = 0
        for i in range(words):
            out.places[last] = i
            last += int(flags[ids[i]] & FEELING != 0)
            capitals += int(text[edges[2 * i]] < 0x61)
        cased = skip_names and 3 * capitals <= 2 * words
        for i in out.places[first:last]:
            if cased and is_capital(text, edges[2 * i]) and _is_named(text, edges, i):
                named_in[ids[i]] = row
        for i in out.places[first:last]:
            word = ids[i]
            usually = flags[word] & OFTEN_A_NAME != 0 and text[edges[2 * i + 1] - 1] >= 0x61
            if cased and (usually or named_in[word] == row) and is_capital(text, edges[2 * i]):
                continue
            if i + 1 < words and _is_contracted(folded, edges, i):
                continue
            out.places[used], out.ids[used] = i, word
            used += 1
        out.words[row], out.bounds[row + 1] = words, used


@kernel
def _is_named(text: Bytes, edges: NDArray[np.uint32], i: int) -> bool:
    """Whether a word with a capital ends in lower case, and is in mid-sentence or after `Mr.`"""
    if i == 0 or text[edges[2 * i + 1] - 1] < 0x61:
        return False
    before, gap = edges[2 * i - 2], edges[2 * i - 1]
    if text[gap] == _STOP:
        return bool(gap - before <= 3 and text[before] < 0x61 and text[gap + 1] == _SPACE)
    return bool(text[gap] in (_SPACE, _COMMA) and text[edges[2 * i] - 1] == _SPACE)


@kernel
def _is_contracted(folded: Bytes, edges: NDArray[np.uint32], i: int) -> bool:
    """Whether the next word is `t`: nobody has won in "won't"."""
    start = edges[2 * i + 2]
    return bool(folded[start] == _T and edges[2 * i + 3] == start + 1)
