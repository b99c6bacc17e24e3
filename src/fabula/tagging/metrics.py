"""The measures of Kar et al. (2018), and calibration. F1 and recall are percentages."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Marks = NDArray[np.bool_]
"""A row for each story and a column for each tag."""


class Measures(NamedTuple):
    """Each holds a value for each row of weights that `measure` was given."""

    f1: NDArray[np.float64]
    """Micro-averaged over all stories and tags."""
    tag_recall: NDArray[np.float64]
    """Recall, averaged over the tags that some story truly has."""
    tags_learned: NDArray[np.float64]
    """How many distinct tags were predicted."""


def measure(predicted: Marks, true: Marks, weights: NDArray[np.number] | None = None) -> Measures:
    """Score predictions, counting each story as many times as a row of `weights` says."""
    times = np.ones((1, len(true)), np.float32) if weights is None else weights.astype(np.float32)
    hits, given, wanted = (
        (times @ marks.astype(np.float32)).astype(np.float64)
        for marks in (predicted & true, predicted, true)
    )
    return Measures(
        200 * hits.sum(1) / (given + wanted).sum(1).clip(1),
        100 * (hits / wanted.clip(1)).sum(1) / (wanted > 0).sum(1).clip(1),
        (given > 0).sum(1).astype(np.float64),
    )


def bootstrap(predicted: Marks, true: Marks, samples: int = 1000) -> Measures:
    """The measures on resampled stories. The samples depend on the number of stories alone,
    so the results for two models on the same stories are paired."""
    generator, n = np.random.default_rng(0), len(true)
    parts = []
    for _ in range(samples // 100):
        weights = [np.bincount(generator.integers(n, size=n), minlength=n) for _ in range(100)]
        parts.append(measure(predicted, true, np.array(weights, np.float32)))
    return Measures(*map(np.concatenate, zip(*parts, strict=True)))


def average_precisions(
    scores: NDArray[np.floating], true: Marks, judged: Marks
) -> NDArray[np.float64]:
    """For each tag that some story has: the mean precision at each such story, down the ranking
    of the judged ones. Equal scores share the last of their ranks."""
    precisions = []
    for column in np.flatnonzero(true.any(0)):
        ranked, hits = (np.sort(-scores[rows[:, column], column]) for rows in (judged, true))
        found, passed = hits.searchsorted(hits, "right"), ranked.searchsorted(hits, "right")
        precisions.append((found / passed).mean())
    return np.array(precisions or [0.0])


def calibration_gap(scores: NDArray[np.floating], hits: Marks, bins: int = 10) -> float:
    """|mean score - hit rate| in equal bins of score, averaged by the bins' sizes."""
    which = np.minimum((scores * bins).astype(int), bins - 1)
    return float(np.abs(np.bincount(which, scores - hits)).sum() / max(len(scores), 1))


def rarity(prior: NDArray[np.floating]) -> NDArray[np.float64]:
    """ln(a typical tag's frequency / each tag's own), or 0 for those that are commoner."""
    logs = np.log(prior, dtype=np.float64)
    rarities: NDArray[np.float64] = np.average(logs, weights=prior) - logs
    return rarities.clip(0)
