"""Fuzzy c-means (Bezdek), under any distance."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.floating[Any]]

Distance = Callable[[Matrix, Matrix], Matrix]
"""From points and centres to their squared distances: a new array, with a row for each centre."""

_MERGED = 0.15


class Partition(NamedTuple):
    centres: Matrix
    memberships: Matrix
    """A row for each centre. Each column sums to one."""


def c_means(
    points: Matrix,
    centres: Matrix,
    distance: Distance,
    m: float,
    tolerance: float = 1e-4,
    steps: int = 300,
) -> Partition:
    """Move each centre to the mean of the points, weighted by membership^m, again and again.

    It ends when the root mean square of the change in a point's memberships is under `tolerance`.
    """
    shares, weights = _weighed(distance(points, centres), m)
    for _ in range(steps):
        centres, change = weights @ points / weights.sum(1, keepdims=True), shares
        shares, weights = _weighed(distance(points, centres), m)
        change -= shares
        if np.vdot(change, change) < tolerance**2 * len(points):
            break
    return Partition(centres, shares)


def memberships(squares: Matrix, m: float) -> Matrix:
    """u[k] = 1 / sum over j of (d[k] / d[j])^(2 / (m - 1)). It overwrites the squares of d."""
    return _weighed(squares, m)[0]


def euclidean(points: Matrix, centres: Matrix) -> Matrix:
    """|p - c|^2 = |p|^2 - 2 p.c + |c|^2, which is one matrix product."""
    squares = (-2 * centres) @ points.T
    squares += np.einsum("ij,ij->i", points, points)
    squares += np.einsum("ij,ij->i", centres, centres)[:, None]
    return squares


def have_merged(partition: Partition) -> bool:
    """Whether two clusters' memberships are so alike that they are one cluster counted twice."""
    shares = partition.memberships.astype(np.float64)
    products = shares @ shares.T
    sums = np.add.outer(products.diagonal(), products.diagonal())
    differences = (sums - 2 * products) / sums
    return bool((differences[np.triu_indices(len(shares), 1)] < _MERGED**2).any())


def _weighed(squares: Matrix, m: float) -> tuple[Matrix, Matrix]:
    """u and u^m, for the cost of one power: with r = min(d^2) / d^2, and u = r^(1 / (m - 1)) / s,
    u^m is u r / s^(m - 1)."""
    precision = np.finfo(squares.dtype)
    ratios = np.maximum(squares, precision.eps**2, out=squares)
    np.divide(ratios.min(0), ratios, out=ratios)
    # No weight is zero, so every centre has a mean; nor subnormal, which is many times slower.
    np.maximum(ratios, float(precision.tiny) ** ((m - 1) / (2 * m)), out=ratios)
    shares = ratios ** (1 / (m - 1))
    sums = shares.sum(0)
    shares *= 1 / sums
    ratios *= shares
    ratios *= sums ** (1 - m)
    return shares, ratios
