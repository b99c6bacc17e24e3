import numpy as np
import pytest
from scipy.optimize import approx_fprime

import fabula
from fabula.tagging import logistic
from fabula.text.inputs import texts_of

TEXTS = [
    "Vampires, more vampires and a heist.",
    "A chef falls in love in Paris.",
    "The end is near",
]


@pytest.fixture(scope="module")
def tagger():
    return fabula.load_model()


def test_scores_follow_their_formula(tagger, examples):
    texts = texts_of([*TEXTS, fabula.read(examples / "screenplays" / "the-salt-house.fountain")])
    head, found = tagger.head_, tagger.vocabulary.count(texts)
    encoded, cues = tagger.encoder_.encode(texts), head.cues.listed(np.arange(len(tagger.classes_)))
    for row, scores in enumerate(tagger.predict_proba(texts)):
        own = slice(found.bounds[row], found.bounds[row + 1])
        counts = np.bincount(found.ids[own], found.counts[own], len(tagger.vocabulary.kinds))
        m = np.bincount(cues.tags, np.sqrt(counts[cues.terms]) * cues.weights, len(scores))
        gain, base, cue_gain, half = encoded.lengths[row] @ head.scales[encoded.tellings[row]]
        logits = np.r_[np.exp(gain) * encoded.vectors[row], 1] @ head.weights + base
        logits += np.exp(cue_gain) * m / (m + np.exp(half))
        np.testing.assert_allclose(scores, 1 / (1 + np.exp(-logits)), atol=1e-4)


def test_training_scores_texts_as_tagging_does(tagger):
    texts = texts_of(TEXTS)
    found, scores = tagger.vocabulary.count(texts), tagger.predict_proba(texts)
    block = logistic.block_of(tagger.head_, tagger.encoder_.encode(texts), found, scores, scores)
    np.testing.assert_allclose(logistic.probabilities(tagger.head_, block), scores, atol=1e-4)


def test_minimising_finds_the_bottom_of_a_skewed_bowl():
    generator = np.random.default_rng(0)
    matrix, target = generator.normal(size=(30, 8)), generator.normal(size=30)

    def value(point):
        return float(np.logaddexp(matrix @ point, target - matrix @ point).sum())

    def loss(point):
        return value(point), approx_fprime(point.astype(float), value).astype(np.float32)

    assert np.abs(loss(logistic.minimise(loss, np.ones(8, np.float32)))[1]).max() < 0.01
