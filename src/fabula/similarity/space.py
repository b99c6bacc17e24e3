"""What was learned from MPST about the spread of stories. `recipes/similarity.py` rebuilds it.

It is fixed, so two stories are as alike in one library as in any other.
"""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

FILE = Path(__file__).parents[1] / "data" / "similarity.safetensors"

Floats = NDArray[np.float32]


@cache
def space() -> dict[str, NDArray[Any]]:
    """For each signal, `<signal>.centre` and `<signal>.axes`; and the default `blend`."""
    return load_file(FILE)


def placed(signal: str, measures: Floats) -> NDArray[np.int8]:
    """The direction in which each row departs from the usual story."""
    vectors = (measures - space()[f"{signal}.centre"]).astype(np.float64) @ space()[
        f"{signal}.axes"
    ]
    largest = np.abs(vectors).max(1, keepdims=True, initial=1e-9)
    directions: NDArray[np.int8] = np.rint(127 * vectors / largest).astype(np.int8)
    return directions


def unit(vectors: NDArray[Any]) -> Floats:
    """Rows of length one. A row of zeros, which is a missing signal, stays so."""
    rows = vectors.astype(np.float32)
    rows /= np.sqrt(np.einsum("ij,ij->i", rows, rows)).clip(1e-9)[:, None]
    return rows
