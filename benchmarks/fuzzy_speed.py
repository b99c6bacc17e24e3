"""Fuzzy c-means against scikit-fuzzy's: the same start, the same steps, and CPU time."""

import time
from functools import partial

import numpy as np
import skfuzzy
from common import print_table

from fabula.taxonomy.fuzzy import c_means, euclidean, memberships

CASES = [(10_000, 2, 5, 2.0), (10_000, 10, 10, 2.0), (15_000, 93, 24, 2.0), (15_000, 93, 24, 1.23)]
STEPS, RUNS = 30, 5


def main() -> None:
    header = ["Points", "Dimensions", "Clusters", "m", "scikit-fuzzy, s", "Fabula, s", "Times"]
    print_table([*header, "Largest difference"], (compare(*case) for case in CASES))


def compare(size: int, dimensions: int, count: int, m: float) -> list[object]:
    generator = np.random.default_rng(0)
    means = generator.normal(size=(count, dimensions))
    points = means[generator.integers(count, size=size)] + generator.normal(size=(size, dimensions))
    start = generator.normal(size=means.shape)
    shares = memberships(euclidean(points, start), m)
    theirs = partial(skfuzzy.cmeans, points.T, count, m, error=0, maxiter=STEPS, init=shares)
    ours = partial(c_means, points, start, euclidean, m, tolerance=0, steps=STEPS)

    results = zip(theirs()[:2], ours(), strict=True)
    difference = max(np.abs(one - other).max() for one, other in results)
    slow, fast = np.median([[cpu_seconds(theirs), cpu_seconds(ours)] for _ in range(RUNS)], 0)
    times = f"{slow:.3f}", f"{fast:.3f}", slow / fast
    return [f"{size:,}", dimensions, count, f"{m:g}", *times, f"{difference:.0e}"]


def cpu_seconds(work: partial[object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


if __name__ == "__main__":
    main()
