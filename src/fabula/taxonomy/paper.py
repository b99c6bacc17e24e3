"""The clustering of Lee, Jo and Jung (2018). A point is a network, followed by its genres."""

from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np

from fabula.similarity import paper
from fabula.similarity.profiles import Profiles
from fabula.taxonomy.fuzzy import Distance, Matrix, Partition, c_means
from fabula.taxonomy.starts import scattered

M = 1.2
"""The paper has 2, at which the centres of a real corpus merge."""
MOMENTUM = 0.5


def points_of(profiles: Profiles) -> Matrix:
    return np.hstack([profiles["network"], profiles["genres"]], dtype=np.float64)


def distance_with(share: float) -> Distance:
    """The paper's D, where `share` is the network's part in it."""
    return partial(_squares, share=share)


def cluster(points: Matrix, count: int, distance: Distance, m: float, seed: int) -> Partition:
    return c_means(points, scattered(points, count, distance, seed), distance, m)


def fukuyama_sugeno(points: Matrix, partition: Partition, distance: Distance, m: float) -> float:
    """Q = sum of u^m (D(story, centre) - D(centre, the centres' mean)). Smaller is better."""
    centres, shares = partition
    apart = distance(centres.mean(0, keepdims=True), centres)
    return float((shares**m * (np.sqrt(distance(points, centres)) - np.sqrt(apart))).sum())


def qualities(
    points: Matrix, most: int, distance: Distance, m: float, seed: int
) -> Iterator[float]:
    """Q for 1, 2, 3... clusters, each computed only when it is asked for."""
    for count in range(1, most + 1):
        yield fukuyama_sugeno(points, cluster(points, count, distance, m, seed), distance, m)


def grown(values: Iterable[float], momentum: float) -> int:
    """Given Q for 1, 2, 3... clusters, the last number that brought a benefit.

    The benefit is (1 - momentum) times the fall in Q, plus momentum times the fall before it.
    """
    remaining = iter(values)
    count, last, last_fall = 1, next(remaining), 0.0
    for quality in remaining:
        fall = last - quality
        if (1 - momentum) * fall + momentum * last_fall <= 0:
            break
        count, last, last_fall = count + 1, quality, fall
    return count


def _squares(points: Matrix, centres: Matrix, share: float) -> Matrix:
    networks, genres = np.hsplit(points, [paper.SIZE])
    rows = [
        paper.distance(
            paper.network_distance(networks, centre[: paper.SIZE]),
            paper.genre_distance(genres, centre[paper.SIZE :]),
            share,
        )
        for centre in centres
    ]
    return np.square(rows)
