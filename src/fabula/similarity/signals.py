"""The ways in which stories can be alike, and the weights that blend them.

Each signal is a cosine, between -1 and 1, of two stories' departures from the usual story. Where
one of them lacks the signal it is 0, as it is on average, so that the pair neither gains nor loses.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from fabula.arrays import Floats
from fabula.errors import InputError
from fabula.similarity import METHODS, SIGNALS, paper
from fabula.similarity.postings import paired_cosines
from fabula.similarity.profiles import Profiles
from fabula.similarity.space import space, unit

_KEYWORD_SHARE = 0.77
_SHARED_TAGS = 4


@dataclass(frozen=True)
class Weights:
    """Overall similarity is sigmoid(bias + the sum of each signal's weight times its cosine)."""

    blend: dict[str, float]
    bias: float
    network_share: float = 0.5
    """For the paper's method: theta_F / (theta_F + theta_G)."""

    @classmethod
    def default(cls) -> Self:
        *blend, bias = space()["blend"].tolist()
        return cls(dict(zip(SIGNALS, blend, strict=True)), bias)


@dataclass(frozen=True)
class Comparer:
    """Compares each row of some profiles with the same row of others."""

    tags: list[str]
    prior: Floats
    """The tags by which stories compare, and the share of stories that have each."""
    weights: Weights
    labels: Sequence[str] = ()
    """The names of the tags that are shown."""

    def similarities(self, one: Profiles, other: Profiles, by: str = "overall") -> Floats:
        """From 0 to 1, or NaN where a story lacks what `by` needs."""
        if by == "paper":
            values: NDArray[Any] = self.by_paper(one, other)
        else:
            terms = self.terms(by).items()
            zero = np.zeros(len(one), np.float32)
            values = self.scaled(sum((w * self.cosines(one, other, f) for f, w in terms), zero), by)
        return np.where(self.has(one, by) & self.has(other, by), values, np.nan).astype(np.float32)

    def shared_tags(self, one: Profiles, other: Profiles) -> list[list[str]]:
        """The tags that are shown of both stories, the most telling first."""
        mine, theirs = one["labels"], other["labels"]
        ranks = np.arange(mine.shape[1])
        same = (mine[:, :, None] == theirs[:, None, :]) & (mine[:, :, None] > 0)
        lateness = np.where(same.any(2), ranks + same.argmax(2) + mine / 1e5, np.inf)
        best = np.take_along_axis(mine, np.argsort(lateness)[:, :_SHARED_TAGS], 1).tolist()
        counts = same.sum((1, 2)).tolist()
        return [[self.labels[i - 1] for i in row[:n]] for row, n in zip(best, counts, strict=True)]

    def has(self, profiles: Profiles, by: str) -> NDArray[np.bool_]:
        """Which stories can be compared in this way."""
        if by == "paper":
            return np.logical_and(profiles["network"][:, 0] > 0, profiles["genres"].any(1))
        present = np.zeros(len(profiles), bool)
        for field in self.terms(by) or ("themes",):
            present |= profiles[field].any(1)
        return present

    def terms(self, by: str) -> dict[str, float]:
        """The fields of a profile whose cosines make up `by`, with their weights."""
        if by not in METHODS:
            raise InputError(f"stories are compared by {', '.join(METHODS)}; not by {by!r}")
        weights = dict(self.weights.blend) if by == "overall" else {by: 1.0}
        plot = weights.pop("plot", 0)
        weights["keywords"] = _KEYWORD_SHARE * plot
        weights["themes"] = weights.get("themes", 0) + (1 - _KEYWORD_SHARE) * plot
        return {field: weight for field, weight in weights.items() if weight}

    def scaled(self, sums: Floats, by: str) -> Floats:
        """From sums of `terms` to similarities."""
        if by == "overall":
            chances: Floats = 1 / (1 + np.exp(-(sums + np.float32(self.weights.bias))))
            return chances
        return ((1 + sums) / 2).clip(0, 1)

    def vectors(self, profiles: Profiles, field: str) -> Floats:
        """Rows whose products are the field's cosines. Keywords have `postings` instead."""
        if field != "tags":
            return unit(profiles[field])
        scores = profiles["tags"].astype(np.float32)
        totals = scores.sum(1, keepdims=True)  # scripts score higher on every tag, and blurbs lower
        shares, usual = scores / totals.clip(1e-9), self.prior / self.prior.sum()
        return unit((np.sqrt(shares) - np.sqrt(usual)) * (totals > 0))

    def cosines(self, one: Profiles, other: Profiles, field: str) -> Floats:
        if field == "keywords":
            return paired_cosines(one[field], other[field])
        cosines: Floats = (self.vectors(one, field) * self.vectors(other, field)).sum(1)
        return cosines

    def by_paper(self, one: Profiles, other: Profiles) -> paper.Values:
        return paper.similarity(*paper_distances(one, other), self.weights.network_share)


def paper_distances(one: Profiles, other: Profiles) -> tuple[paper.Values, paper.Values]:
    """D_F and D_G."""
    networks = paper.network_distance(one["network"], other["network"])
    return networks, paper.genre_distance(one["genres"], other["genres"])
