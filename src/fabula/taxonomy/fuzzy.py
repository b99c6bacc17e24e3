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
    shares = memberships(distance(points, centres), m)
    for _ in range(steps):
        centres = _means(points, shares, m, centres)
        change, shares = shares, memberships(distance(points, centres), m)
        change -= shares
        if np.vdot(change, change) < tolerance**2 * len(points):
            break
    return Partition(centres, shares)


def memberships(squares: Matrix, m: float) -> Matrix:
    """u[k] = 1 / sum over j of (d[k] / d[j])^(2 / (m - 1)), written over the squared distances."""
    precision = np.finfo(squares.dtype)
    np.maximum(squares, precision.eps**2, out=squares)
    np.divide(squares.min(0), squares, out=squares)
    if m != 2:
        # Numbers too small for the type's full precision are many times slower to work with.
        np.maximum(squares, float(precision.tiny) ** ((m - 1) / (2 * m)), out=squares)
        squares **= 1 / (m - 1)
    squares *= 1 / squares.sum(0)
    return squares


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


def _means(points: Matrix, shares: Matrix, m: float, centres: Matrix) -> Matrix:
    """A centre that no point belongs to stays where it is."""
    weights = shares**m
    totals = weights.sum(1, keepdims=True)
    means: Matrix = np.divide(weights @ points, totals, out=centres.copy(), where=totals > 0)
    return means
