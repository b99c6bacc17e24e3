"""Stories as the fixed-size records by which they are compared. Reading them needs NumPy alone."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fabula.labels import GENRES
from fabula.similarity import paper
from fabula.similarity.postings import KEYWORDS
from fabula.similarity.space import space

VERSION = 1
"""Raise it with any change to how stories compare: libraries then compute their profiles again,
and drop their taxonomies."""

LABELS = 8
"""The most tags that are shown of a story."""

PLACED = ("themes", "genre", "emotion", "characters")

Profiles = NDArray[np.void]


def profile_type(tags: int) -> np.dtype[Any]:
    """The fields of a profile, for a model of so many tags. A missing field is all zeros.

    Each of `PLACED` is a direction in `space`. `tags` are the scores by which stories compare,
    and `labels` numbers, from 1, the tags that are shown. `genres` marks those of `GENRES`, given
    or else predicted, and `network` is `paper.normalised`.
    """
    return np.dtype(
        [
            ("keywords", "<u4", (KEYWORDS,)),
            ("network", "<f4", (paper.SIZE,)),
            ("tags", "<f2", (tags,)),
            ("labels", "<u2", (LABELS,)),
            ("genres", "?", (len(GENRES),)),
            *((name, "i1", space()[f"{name}.axes"].shape[1:]) for name in PLACED),
        ],
        align=True,
    )
