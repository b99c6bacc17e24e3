"""The character network of Lee, Jo and Jung (2018), and what it says of each character."""

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.int64]

_DAMPING = 0.85


def hearing(speeches: NDArray[np.float64]) -> Counts:
    """a[i, j]: the speeches by i, summed over the scenes that j speaks in.

    `speeches[i, s]` counts those of character i in scene s.
    """
    return (speeches @ (speeches > 0).T.astype(np.float64)).astype(np.int64)


def ties(network: Counts) -> NDArray[np.float64]:
    """What each pair of different characters hear of one another."""
    both = (network + network.T).astype(np.float64)
    np.fill_diagonal(both, 0)
    return both


def centrality(ties: NDArray[np.float64]) -> NDArray[np.float64]:
    """PageRank, which is defined also where the network falls into parts. It sums to one."""
    steps = ties / ties.sum(0).clip(1)
    ranks = np.linalg.solve(np.eye(len(ties)) - _DAMPING * steps, np.ones(len(ties)))
    shares: NDArray[np.float64] = ranks / ranks.sum()
    return shares


def communities(ties: NDArray[np.float64]) -> list[int]:
    """Each character's community, numbered from 1 in the order of their first members.

    Joins the two communities that most raise modularity until none do (Clauset, Newman and
    Moore, 2004). NetworkX does the same, in more time than it takes to read the script.
    """
    strengths = ties.sum(0)
    gains = ties * strengths.sum() - np.outer(strengths, strengths)  # whole numbers: no rounding
    np.fill_diagonal(gains, -np.inf)
    leaders = np.arange(len(ties))
    while gains.flat[best := int(gains.argmax())] > 0:
        kept, joined = divmod(best, len(ties))  # gains are symmetric, so kept < joined
        gains[kept] += gains[joined]
        gains[:, kept] = gains[kept]
        gains[joined] = gains[:, joined] = -np.inf
        leaders[leaders == joined] = kept
    numbers: list[int] = (np.unique(leaders, return_inverse=True)[1] + 1).tolist()
    return numbers
