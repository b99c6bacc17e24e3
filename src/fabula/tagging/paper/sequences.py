"""Texts as the paper's networks read them: rows of word numbers, padded on the left."""

from collections import Counter
from collections.abc import Collection, Iterable

import numpy as np
from numpy.typing import NDArray

from fabula.text.tokens import split_words

Sequences = NDArray[np.int32]


def commonest_words(texts: Iterable[str], most: int, stop_words: Collection[str]) -> list[str]:
    uses = Counter[str]()
    for text in texts:
        uses.update(split_words(text))
    return [word for word, _ in uses.most_common() if word not in stop_words][:most]


def encode(texts: Iterable[str], words: list[str], length: int) -> Sequences:
    """Each text's last `length` known words, numbered from 1. Other words are dropped."""
    numbers = {word: number for number, word in enumerate(words, 1)}
    rows = [[*filter(None, map(numbers.get, split_words(text)))][-length:] for text in texts]
    sequences = np.zeros((len(rows), length), np.int32)
    for sequence, row in zip(sequences, rows, strict=True):
        sequence[length - len(row) :] = row
    return sequences
