"""Rebuild the list of English words and their vectors: `python recipes/words.py MPST.csv`.

The list holds the words that three or more English synopses use in lower case. Each vector is
the word's embedding by all-mpnet-base-v2, reduced to 128 dimensions. No tag is read, and no
film of the test split.
"""

import argparse
import re
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.numpy import save
from transformers import AutoModel, AutoTokenizer

from fabula.files import write_atomically
from fabula.readers.tables.columns import Columns
from fabula.tagging.corpus import read_corpus
from fabula.tagging.learning.bags import VECTORS_FILE
from fabula.text import wordlists
from fabula.text.batch import Texts

ENCODER = "sentence-transformers/all-mpnet-base-v2"
DIMENSIONS = 128
FEWEST_TEXTS = 3
LOWER_CASE_SHARE = 0.3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mpst", type=Path)
    corpus = read_corpus(parser.parse_args().mpst, Columns())
    words = common_words(corpus.where(corpus.splits != "test").texts)
    vectors = reduced(embed(words))
    with write_atomically(wordlists.ENGLISH_FILE) as stream:
        stream.write("".join(f"{word}\n" for word in words).encode())
    with write_atomically(VECTORS_FILE) as stream:
        stream.write(save({"vectors": vectors}))
    print(f"{len(words):,} words")


def common_words(texts: Texts) -> list[str]:
    """The commonest first. A word that is mostly capitalised is a name, and is left out."""
    grammar, foreign = set(wordlists.GRAMMAR.split()), set(wordlists.FOREIGN.split())
    uses: Counter[str] = Counter()
    in_lower_case: Counter[str] = Counter()
    for text in texts:
        words = set(re.findall(r"[^\W\d_]+", text))
        if len(words & grammar) > 2 * len(words & foreign):
            uses.update({word.lower() for word in words})
            in_lower_case.update(word for word in words if word.islower())
    kept = [
        word
        for word, count in uses.items()
        if count >= FEWEST_TEXTS and in_lower_case[word] >= LOWER_CASE_SHARE * count
    ]
    return sorted({*kept, "i"} - foreign, key=lambda word: (-uses[word], word))


def embed(words: list[str]) -> NDArray[np.float32]:
    model = AutoModel.from_pretrained(ENCODER).eval().to(torch.bfloat16)
    pieces = AutoTokenizer.from_pretrained(ENCODER)(words)["input_ids"]
    by_length = defaultdict(list)
    for row, ids in enumerate(pieces):
        by_length[len(ids)].append(row)
    vectors = np.empty((len(words), model.config.hidden_size), np.float32)
    with torch.inference_mode():
        for rows in by_length.values():
            for batch in np.array_split(rows, len(rows) // 512 + 1):
                states = model(torch.tensor([pieces[row] for row in batch])).last_hidden_state
                vectors[batch] = states.float().mean(1).numpy()
    return vectors


def reduced(vectors: NDArray[np.float32]) -> NDArray[np.int8]:
    """Principal components, half whitened. Only a vector's direction is kept."""
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    left, sizes, _ = np.linalg.svd(vectors - vectors.mean(0), full_matrices=False)
    vectors = (left * np.sqrt(sizes))[:, :DIMENSIONS]
    return np.rint(127 * vectors / np.abs(vectors).max(1, keepdims=True)).astype(np.int8, order="C")


if __name__ == "__main__":
    main()
