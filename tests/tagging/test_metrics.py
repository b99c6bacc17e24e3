import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from fabula.tagging.metrics import bootstrap, calibration_gap, measure

marks = arrays(bool, (8, 4))


def plain_measures(predicted, true):
    hits, marked = (predicted & true).sum(), predicted.sum() + true.sum()
    recalls = [p[t].mean() for p, t in zip(predicted.T, true.T, strict=True) if t.any()]
    return [
        200 * hits / marked if marked else 0,
        100 * np.mean(recalls) if recalls else 0,
        predicted.any(0).sum(),
    ]


@given(marks, marks)
def test_measures_follow_their_formulas(predicted, true):
    assert np.ravel(measure(predicted, true)) == pytest.approx(plain_measures(predicted, true))


@given(marks, marks, arrays(int, 8, elements=st.integers(0, 3)))
def test_a_weight_counts_a_story_that_many_times(predicted, true, times):
    expected = plain_measures(predicted.repeat(times, 0), true.repeat(times, 0))
    assert np.ravel(measure(predicted, true, times[None])) == pytest.approx(expected)


def test_the_bootstrap_has_the_spread_of_a_binomial_and_repeats():
    predicted = np.tile([True, False], (400, 1))
    true = np.tile([[True, False], [False, True]], (200, 1))
    f1 = bootstrap(predicted, true).f1
    assert f1.mean() == pytest.approx(50, abs=0.3)
    assert f1.std() == pytest.approx(100 * np.sqrt(0.25 / 400), rel=0.1)
    assert np.array_equal(f1, bootstrap(predicted, true).f1)


@given(st.lists(st.tuples(st.floats(0, 1), st.booleans()), min_size=1))
def test_the_calibration_gap_is_the_weighted_gap_of_ten_bins(pairs):
    scores, hits = map(np.array, zip(*pairs, strict=True))
    bins = np.array([min(int(score * 10), 9) for score in scores])
    expected = sum(
        (bins == b).mean() * abs(scores[bins == b].mean() - hits[bins == b].mean())
        for b in set(bins)
    )
    assert calibration_gap(scores, hits) == pytest.approx(expected)
