"""Tags by name alone, and with a few examples: mean average precision on three catalogues.

A set's tags are those that 25 of its rows or more have. Settings were chosen on the rows of even
number, so the others are also reported apart. Examples are drawn from the even rows.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

import numpy as np
from common import print_table
from encoder_peers import cosines, minilm, model2vec

import fabula
from fabula.readers.tables.columns import Columns
from fabula.tagging.base import indicator_matrix
from fabula.tagging.corpus import Corpus, read_corpus
from fabula.tagging.metrics import average_precisions
from fabula.tagging.models import as_tagger

SETS = ("subgenres", "keywords", "books")
FEWEST_ROWS = 25


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peers", type=Path, help="a folder for model2vec; also runs MiniLM")
    arguments = parser.parse_args()
    peers = {}
    if arguments.peers:
        peers = {"MiniLM": minilm(), "model2vec": model2vec(arguments.peers)}
    figures: dict[str, list[str]] = {}
    for name in SETS:
        corpus = read_corpus(arguments.data / f"blurbs/{name}.csv.gz", Columns())
        for system, figure in measure(corpus, peers).items():
            figures.setdefault(system, []).append(f"{figure:.3f}")
    print_table(["System", *SETS], ([system, *row] for system, row in figures.items()))


def measure(corpus: Corpus, peers: dict) -> dict[str, float]:
    uses = Counter(tag for row in corpus.tags for tag in row)
    names = sorted(tag for tag, count in uses.items() if count >= FEWEST_ROWS)
    true, odd = indicator_matrix(corpus.tags, names), np.arange(len(corpus)) % 2 == 1

    def quality(scores: np.ndarray, rows: np.ndarray | slice = slice(None)) -> float:
        return average_precisions(scores[rows], true[rows], np.ones_like(true[rows])).mean()

    named = as_tagger(None, dict.fromkeys(names, "")).predict_proba(corpus.texts)
    figures = {"Fabula, by name": quality(named)}
    for peer, embed in peers.items():
        figures[peer] = quality(cosines(embed, list(corpus.texts), names))
    figures["Odd rows: by name"] = quality(named, odd)
    generator = random.Random(0)
    for examples in (3, 10):
        having = (np.flatnonzero(marks & ~odd).tolist() for marks in true.T)
        rows = sorted(
            {r for some in having for r in generator.sample(some, min(examples, len(some)))}
        )
        tags = [[tag for tag in corpus.tags[row] if tag in names] for row in rows]
        tagger = fabula.EncoderTagger().fit(corpus.texts.take(np.array(rows)), tags)
        assert tagger.classes_.tolist() == names
        scores = tagger.predict_proba(corpus.texts)
        figures[f"Odd rows: with {examples} examples of each tag"] = quality(scores, odd)
    even = corpus.where(~odd)
    tags = [[tag for tag in row if tag in names] for row in even.tags]
    scores = fabula.EncoderTagger().fit(even.texts, tags).predict_proba(corpus.texts)
    return figures | {"Odd rows: with all the even ones": quality(scores, odd)}


if __name__ == "__main__":
    main()
