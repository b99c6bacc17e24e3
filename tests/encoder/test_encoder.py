import numpy as np
import pytest

import fabula
from fabula.encoder.model import Encoder
from fabula.text.batch import Texts
from fabula.text.inputs import texts_of

TEXTS = ["A crew of thieves plans to rob the casino in 1962.", "", "War, war and more war. " * 90]


@pytest.fixture(scope="module")
def encoder():
    return fabula.load_model().encoder_


def test_vectors_follow_their_formula(encoder):
    weights, texts = encoder.weights, Texts.of(TEXTS)
    found, encoded = encoder.terms.count(texts), encoder.encode(texts)
    for row, vector in enumerate(encoded.vectors):
        ids, counts = (part[found.bounds[row] : found.bounds[row + 1]] for part in found[1:3])
        ids, counts = ids[ids < len(weights.rows)], counts[ids < len(weights.rows)]
        s = (np.sqrt(counts) * weights.scales[ids]) @ weights.rows[ids]
        length = np.clip((np.log1p(found.words[row]) - 5) / 3, -1, 1)
        x = np.r_[s / np.sqrt(1 + s @ s), 1, length, length**2]
        expected = x[:-3] + np.r_[np.maximum(x @ weights.hidden, 0), x[-3:]] @ weights.output
        np.testing.assert_allclose(vector, expected, atol=1e-4)


def test_a_vector_is_the_same_in_any_batch(encoder, examples):
    stories = [*TEXTS, *map(fabula.read, sorted((examples / "screenplays").iterdir()))]
    alone = [encoder.encode(texts_of([story])).vectors for story in stories]
    assert np.array_equal(encoder.encode(texts_of(stories)).vectors, np.vstack(alone))


def test_a_name_is_known_however_it_is_spelled(encoder):
    assert encoder.known("Sci Fi") == encoder.known("sci-fi") >= 0
    assert encoder.known("zombie") == encoder.known("ZOMBIES") >= 0
    assert encoder.known("zorblax") == -1


def test_new_terms_are_counted_and_change_no_vector(encoder):
    spellings = [("zorblax",), ("zorblax", "war", "ends"), ("time", "loop"), ("casino",)]
    extended, ids = encoder.with_terms(spellings)
    texts = Texts.of(["The Zorblax war ends in a time loop at the casino.", *TEXTS])
    found = extended.terms.count(texts)
    assert set(ids) <= set(found.ids[: found.bounds[1]])
    np.testing.assert_allclose(
        extended.encode(texts).vectors, encoder.encode(texts).vectors, atol=1e-6
    )
    _, old_ids = encoder.with_terms(spellings[2:])
    assert extended.same_terms(encoder, old_ids).tolist() == ids[2:].tolist()


@pytest.mark.parametrize("name", ["rows", "scales", "hidden", "phrases", "known_offsets"])
def test_arrays_that_do_not_fit_are_refused(encoder, name):
    with pytest.raises(ValueError, match="do not fit"):
        Encoder(encoder.weights._replace(**{name: getattr(encoder.weights, name)[:-1]}))


def test_a_rare_word_in_a_name_is_read_by_its_stem_or_its_halves(encoder):
    found = map(encoder.nearest_words, ["casino", "vampirings", "moonheist", "zorblax"])
    assert list(found) == ["casino", "vampire", "moon heist", "zorblax"]
