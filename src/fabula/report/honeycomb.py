"""Laying things out on a honeycomb, so that kin are neighbours and no two overlap."""

import math

import numpy as np
from numpy.typing import NDArray

_ROOM, _TRIES, _WORK = 1.2, 40, 40_000


def arrange(kinship: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each thing's x and y, in cells from 0, with a low sum of kinship times distance."""
    count = len(kinship)
    columns = min(math.ceil(math.sqrt(_ROOM * count)), count)
    rows, across = np.divmod(np.arange(columns * math.ceil(_ROOM * count / columns)), columns)
    cells = np.column_stack([across + rows % 2 / 2, rows])
    apart = np.linalg.norm(cells[:, None] - cells, axis=2)
    ties = np.pad(kinship * ~np.eye(count, dtype=bool), (0, len(cells) - count))

    generator = np.random.default_rng(0)
    tries = range(min(max(_WORK // len(cells) ** 2, 1), _TRIES))
    settled = (_settled(ties, apart, generator.permutation(len(cells))) for _ in tries)
    best = min(settled, key=lambda places: (ties * apart[np.ix_(places, places)]).sum())
    taken: NDArray[np.float64] = cells[best[:count]] - cells[best[:count]].min(0)
    return taken


def _settled(
    ties: NDArray[np.float64], apart: NDArray[np.float64], places: NDArray[np.int64]
) -> NDArray[np.int64]:
    """Make the best swap of two things' cells, until none helps."""
    while True:
        distances = apart[np.ix_(places, places)]
        costs = ties @ distances  # of each thing, were it in each other thing's cell
        moves = costs - costs.diagonal()[:, None]
        swaps = moves + moves.T + 2 * ties * distances
        if swaps.min() > -1e-9:
            return places
        one, other = divmod(int(swaps.argmin()), len(places))
        places[[one, other]] = places[[other, one]]
