"""What the line classifier has learned. `recipes/lines.py` rebuilds it."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

WEIGHTS_FILE = Path(__file__).parents[2] / "data" / "lines.safetensors"


class Weights(NamedTuple):
    leanings: NDArray[np.int8]
    """For each word's slot: the log of how much commoner it is in dialogue than in action."""
    pairs: NDArray[np.float32]
    """For each clue's slot: a score for each role of the line above and role of this line."""


@cache
def shipped_weights() -> Weights:
    arrays = load_file(WEIGHTS_FILE)
    return Weights(arrays["leanings"], arrays["pairs"].astype(np.float32))
