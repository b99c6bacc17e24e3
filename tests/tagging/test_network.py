import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fabula.tagging.network import Network, features, features_without_each, scores
from fabula.text.batch import Texts
from fabula.text.vocabulary import FIRST_ID, Vocabulary

KNOWN = "widow island storm letter ghost".split()
VOCABULARY = Vocabulary(" ".join(KNOWN).encode())

# Sizes below, at and above a tile, which is where the kernels change their path.
sizes = st.sampled_from([1, 7, 128, 131, 256])
sentences = st.lists(st.sampled_from([*KNOWN, "table", "qzxv", "Qzxv"]), max_size=12)


def score_texts(network, counts):
    return scores(network, features(network, counts))


@st.composite
def networks(draw):
    generator = np.random.default_rng(draw(st.integers(0, 99)))
    words, width, units, labels = VOCABULARY.size, draw(sizes), draw(sizes), draw(sizes)
    return Network(
        generator.integers(-127, 128, (words, width), np.int8),
        generator.uniform(0.005, 0.02, words).astype(np.float32),
        (generator.uniform(1, 4, words) * (np.arange(words) >= FIRST_ID)).astype(np.float32),
        generator.normal(0, 2 / np.sqrt(width + 2), (width + 2, units)).astype(np.float32),
        generator.normal(0, 1 / np.sqrt(units), (units + 1, labels)).astype(np.float32),
    )


def plain_scores(network, words):
    counts = np.array([0] * FIRST_ID + [words.count(word) for word in KNOWN])
    a = np.where(counts > 0, 1 + np.log(counts.clip(1)), 0) * network.word_weights
    mean = (a * network.word_scales) @ network.word_rows / (np.sqrt(a @ a) or 1)
    z = np.array([*mean, np.log(1 + len(words)), 1]) @ network.hidden
    h = np.array([*z * np.clip(0.5 + z / 4, 0, 1), 1])
    return 1 / (1 + np.exp(-h @ network.output))


def count(texts):
    return VOCABULARY.count(Texts.of(map(" ".join, texts)))


@given(networks(), st.lists(sentences, min_size=1, max_size=4))
def test_scores_follow_the_formula(network, texts):
    texts.append(["ghost"] * 300 + texts[0])
    expected = [plain_scores(network, words) for words in texts]
    np.testing.assert_allclose(score_texts(network, count(texts)), expected, atol=1e-4)


@given(networks(), st.lists(sentences, min_size=1, max_size=5))
def test_scores_without_a_part_are_those_of_the_other_parts(network, parts):
    found = count(parts)
    totals = np.bincount(found.ids, found.counts).astype(np.uint32)
    rests = [
        [word for j, part in enumerate(parts) if j != i for word in part] for i in range(len(parts))
    ]
    expected = [plain_scores(network, words) for words in rests]
    np.testing.assert_allclose(
        scores(network, features_without_each(network, found, totals)), expected, atol=1e-3
    )


@given(networks(), st.lists(sentences, min_size=2, max_size=4))
def test_a_score_does_not_depend_on_its_batch(network, texts):
    alone = score_texts(network, count(texts[-1:]))
    assert np.array_equal(score_texts(network, count(texts))[-1:], alone)


@pytest.mark.parametrize("name", Network._fields)
def test_arrays_that_do_not_fit_are_unsound(book_tagger, name):
    network = book_tagger.network_
    shape = book_tagger.vocabulary.size, network.output.shape[1]
    assert network.is_sound(*shape)
    assert not network._replace(**{name: getattr(network, name)[1:]}).is_sound(*shape)
