"""The tags that a report and a library show of a story."""

import numpy as np
from numpy.typing import NDArray

from fabula.arrays import Floats
from fabula.labels import UNKIND_TAGS
from fabula.tagging.base import Tagger
from fabula.tagging.selection import DEFAULT_K, Selection

_DISTINCTIVE = 4
_LEAST_SCORE, _LEAST_LIFT = 0.1, 2.5


def headline(
    tagger: Tagger, scores: Floats, most: int
) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
    """For each row of scores: the columns of the tags that `fabula tag` gives, then those of
    other unusual ones, then -1. Also which of them most set the story apart.

    A tag's lift is its share of the story's scores over its share of the usual story's. Shares,
    because scripts score higher on every tag, and blurbs lower.
    """
    top = np.full((len(scores), most), -1, np.int32)
    chosen = Selection(most).columns(tagger, scores)
    top[:, : chosen.shape[1]] = chosen
    own, usual = np.take_along_axis(scores, top, 1), tagger.prior_[top]
    lift = own / scores.sum(1, keepdims=True).clip(1e-9) / (usual / tagger.prior_.sum())
    unkind = np.array([name in UNKIND_TAGS for name in tagger.classes_])
    unusual = (top >= 0) & (lift >= _LEAST_LIFT) & (own >= _LEAST_SCORE) & ~unkind[top]
    distinctive = unusual & (np.argsort(np.argsort(-lift * unusual, kind="stable")) < _DISTINCTIVE)
    top[~unusual & (np.arange(most) >= DEFAULT_K)] = -1
    order = np.argsort(top < 0, kind="stable")
    return np.take_along_axis(top, order, 1), np.take_along_axis(distinctive, order, 1)
