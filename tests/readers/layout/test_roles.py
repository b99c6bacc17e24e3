from itertools import pairwise, product

import numpy as np
import pytest

from fabula.readers.layout.roles import Role, add_scores, all_but, best_roles, ground_scores


@pytest.mark.parametrize("seed", range(8))
def test_the_best_roles_are_the_best_of_all_sequences(seed):
    random = np.random.default_rng(seed)
    scores = ground_scores(random.integers(0, 15, 5)) + random.normal(size=(5, 16)).astype("f4")

    def total(roles):
        pairs = enumerate(pairwise((Role.ACTION, *roles)))
        return sum(float(scores[i, 4 * a + b]) for i, (a, b) in pairs)

    sequences = (roles for roles in product(Role, repeat=5) if roles[-1] != Role.CUE)
    assert tuple(best_roles(scores)) == max(sequences, key=total)


def test_no_words_are_spoken_without_a_cue():
    scores = ground_scores(np.array([all_but(Role.DIALOGUE)]))
    assert best_roles(scores).tolist() == [Role.ACTION]


def test_scores_are_sums_of_rows():
    random = np.random.default_rng(0)
    pairs = random.normal(size=(50, 16)).astype(np.float32)
    clues, scores = random.integers(0, 50, (9, 7), np.uint16), np.ones((9, 16), np.float32)
    add_scores(clues, pairs, scores)
    np.testing.assert_allclose(scores, 1 + pairs[clues].sum(axis=1), atol=1e-5)
