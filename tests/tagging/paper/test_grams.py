"""The hand-crafted baseline's n-grams."""

from itertools import pairwise

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from fabula.tagging.paper.grams import Columns, tally
from fabula.text.tokens import split_words

PLAIN = {
    "words": lambda words: words,
    "pairs": lambda words: [*pairwise(words)],
    "triples": lambda words: [*zip(words, words[1:], words[2:], strict=False)],
    "skips": lambda words: [p for gap in (2, 3) for p in zip(words, words[gap:], strict=False)],
    "letters": lambda words: [
        line[at : at + size]
        for line in [" ".join(words)]
        for size in (3, 4)
        for at in range(len(line) - size + 1)
    ],
}


@pytest.mark.parametrize("kind", PLAIN)
def test_texts_are_as_alike_as_by_scikit_learns_tf_idf(books, kind):
    texts = [*books.texts[:60], "", "Ship"]
    tallies = [tally(text)[kind] for text in texts]
    ours = Columns.commonest(tallies, 10_000).weigh(tallies)
    theirs = TfidfVectorizer(
        analyzer=lambda text: PLAIN[kind](split_words(text)),
        min_df=3,
        sublinear_tf=True,
        smooth_idf=False,
    ).fit_transform(texts)
    assert np.allclose((ours @ ours.T).toarray(), (theirs @ theirs.T).toarray(), atol=1e-5)
