import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from fabula.tagging.learning import linear


@given(st.integers(0, 999), st.integers(1, 40), st.integers(1, 30))
def test_ridge_solves_the_normal_equations_of_each_columns_known_rows(seed, rows, words):
    generator = np.random.default_rng(seed)
    bags = generator.random((rows, words), np.float32) * (generator.random((rows, words)) < 0.4)
    bags /= np.linalg.norm(bags, axis=1, keepdims=True).clip(1e-6)
    targets = generator.standard_normal((rows, 3), np.float32)
    known = generator.random((rows, 3)) < [1, 0.5, 0]

    weights = linear.ridge(sparse.csr_array(bags), targets, known)

    for column in range(3):
        x, y = bags[known[:, column]], targets[known[:, column], column]
        expected = np.linalg.solve(x.T @ x + linear._PENALTY * np.eye(words), x.T @ y)
        np.testing.assert_allclose(weights[:, column], expected, atol=1e-4)


def test_targets_are_centred_on_the_labelled_rows_alone():
    targets, known = linear.ridge_targets(np.array([[1, 0], [1, 1], [0, 0]], bool), most=5)
    assert targets.tolist() == [[0, -0.5], [0, 0.5], [0, 0]]
    assert known.tolist() == [[True, True], [True, True], [False, False]]
