import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fabula.similarity import paper as measures
from fabula.taxonomy import paper
from fabula.taxonomy.fuzzy import Partition, c_means, euclidean, have_merged, memberships
from fabula.taxonomy.starts import hierarchy, scattered

seeds, exponents = st.integers(0, 1000), st.floats(1.1, 4)


def plain_memberships(distances, m):
    return 1 / ((distances[:, None] / distances) ** (2 / (m - 1))).sum(1)


def plain_d(point, centre, share):
    size = measures.SIZE
    d_f = np.linalg.norm(point[:size] - centre[:size])
    d_g = 1 - np.minimum(point, centre)[size:].sum() / np.maximum(point, centre)[size:].sum()
    return 1 / (share / (d_f + measures.FLOOR) + (1 - share) / (d_g + measures.FLOOR))


@given(seeds, exponents)
def test_steps_follow_bezdeks_formulas(seed, m):
    points, start = np.split(np.random.default_rng(seed).normal(size=(34, 3)), [30])
    centres = start
    for _ in range(5):
        weights = plain_memberships(np.linalg.norm(points - centres[:, None], axis=2), m) ** m
        centres = np.array([np.average(points, 0, row) for row in weights])
    found = c_means(points, start, euclidean, m, tolerance=0, steps=5)
    assert found.centres == pytest.approx(centres)
    distances = np.linalg.norm(points - centres[:, None], axis=2)
    assert found.memberships == pytest.approx(plain_memberships(distances, m))


@given(seeds, exponents)
def test_no_step_raises_the_objective(seed, m):
    points, start = np.split(np.random.default_rng(seed).normal(size=(34, 3)), [30])
    runs = [c_means(points, start, euclidean, m, 0, steps) for steps in range(6)]
    costs = [(shares**m * euclidean(points, centres)).sum() for centres, shares in runs]
    assert (np.diff(costs) < 1e-9).all()


@pytest.mark.parametrize("kind", [np.float32, np.float64])
@pytest.mark.parametrize("m", [1.0001, 1.2, 2])
def test_a_point_on_a_centre_is_its_own_and_a_far_centre_stays_finite(kind, m):
    points, centres = np.array([[0], [1]], kind), np.array([[0], [1], [1e6]], kind)
    assert memberships(euclidean(points, centres), m) == pytest.approx(np.eye(3, 2), abs=1e-6)
    assert np.isfinite(c_means(points, centres, euclidean, m).centres).all()


def test_clusters_with_the_same_members_have_merged():
    centres = np.zeros((3, 1))
    assert have_merged(Partition(centres, np.array([[0.5, 0], [0.49, 0.01], [0.01, 0.99]])))
    assert not have_merged(Partition(centres, np.eye(3)))


@given(seeds)
def test_no_point_starts_two_centres_though_the_papers_distance_is_never_zero(planted, seed):
    points = paper.points_of(planted([20, 1, 1], noise=0)[0])
    assert len(np.unique(scattered(points, 3, paper.distance_with(0.5), seed), axis=0)) == 3


def test_the_hierarchy_joins_the_nearest_clusters_first():
    levels = hierarchy(np.array([[0.0], [1], [10], [12], [100]]), 5, seed=0)
    assert np.sort(levels[3].ravel()) == pytest.approx([0.5, 11, 100], abs=1e-3)
    assert levels[1].item() == pytest.approx(24.6, abs=1e-3)


def test_the_papers_centres_memberships_and_index_follow_its_formulas(planted):
    points, distance = paper.points_of(planted([8, 8, 8], noise=0.2)[0]), paper.distance_with(0.3)
    centres, shares = found = c_means(points, points[::8], distance, 1.5, tolerance=1e-10)
    distances = np.array([[plain_d(point, centre, 0.3) for point in points] for centre in centres])
    assert shares == pytest.approx(plain_memberships(distances, 1.5))
    assert centres == pytest.approx(np.array([np.average(points, 0, u**1.5) for u in shares]))
    apart = np.array([[plain_d(centre, centres.mean(0), 0.3)] for centre in centres])
    index = (shares**1.5 * (distances - apart)).sum()
    assert paper.fukuyama_sugeno(points, found, distance, 1.5) == pytest.approx(index)


@pytest.mark.parametrize(("momentum", "count"), [(0, 2), (0.5, 4), (1, 1)])
def test_momentum_carries_the_papers_search_over_a_small_setback(momentum, count):
    assert paper.grown([10, 5, 6, 2, 20, 0], momentum) == count
