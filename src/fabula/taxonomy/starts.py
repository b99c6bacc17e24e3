"""Where the centres start, which decides which of its many optima c-means finds."""

import numpy as np

from fabula.taxonomy.fuzzy import Distance, Matrix, c_means, euclidean

_FINE_M, _FINE_STEPS = 1.1, 10


def scattered(points: Matrix, count: int, distance: Distance, seed: int) -> Matrix:
    """k-means++: each centre is a point, drawn by its squared distance from those before it.

    No point is drawn twice, so `points` must hold `count` different ones.
    """
    generator, chosen = np.random.default_rng(seed), []
    nearest = np.full(len(points), 1e9)
    for _ in range(count):
        point = points[generator.choice(len(points), p=nearest / nearest.sum())]
        squares = distance(points, point[None])[0].clip(1e-12)
        twins = np.flatnonzero(points[:, 0] == point[0])
        squares[twins[(points[twins] == point).all(1)]] = 0
        nearest = np.minimum(nearest, squares)
        chosen.append(point)
    return np.array(chosen)


def hierarchy(points: Matrix, count: int, seed: int) -> dict[int, Matrix]:
    """Centres for every number of clusters up to `count`, by joining small clusters in pairs.

    Many small clusters cover the stories wherever they start, so what they join into depends
    little on the seed. Each join is the one that adds least to the squared distances (Ward).
    """
    start = scattered(points, count, euclidean, seed)
    centres, shares = c_means(points, start, euclidean, _FINE_M, steps=_FINE_STEPS)
    sizes, levels = shares.sum(1) + 1e-6, {count: centres.copy()}
    while len(centres) > 1:
        costs = euclidean(centres, centres) / np.add.outer(1 / sizes, 1 / sizes)
        np.fill_diagonal(costs, np.inf)
        kept, gone = pair = list(divmod(int(costs.argmin()), len(centres)))
        centres[kept] = np.average(centres[pair], 0, sizes[pair])
        sizes[kept] += sizes[gone]
        centres, sizes = np.delete(centres, gone, 0), np.delete(sizes, gone)
        levels[len(centres)] = centres.copy()
    return levels
