"""From a tagger's scores to the tags that a story is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from fabula.arrays import Floats
from fabula.errors import InputError
from fabula.story import Screenplay, Story
from fabula.tagging.base import Tagger
from fabula.tagging.choosing import choose
from fabula.tagging.evidence import explain
from fabula.tagging.models import genre_tagger, kinds_of
from fabula.tagging.results import Tagging
from fabula.text.batch import Texts
from fabula.text.language import REASONS

DEFAULT_K = 5

_DIVERSITY, _TELLING = 0.3, 0.08
"""A tag's merit is its score / prior^power: one power for `diverse`, and one for a vocabulary
that has both broad and narrow tags."""
_DIGITS = 4
_MOST_SCORES = 600_000
"""Scores that are held at once, so that a large vocabulary takes no more memory."""


@dataclass(frozen=True)
class Selection:
    """Which tags to give, and what to say besides. `fabula.tag` explains the fields."""

    k: int | None = None
    threshold: float | None = None
    diverse: bool = False
    explain: bool = False
    genres: bool = False

    def __post_init__(self) -> None:
        if self.k is not None and not (isinstance(self.k, int | np.integer) and self.k >= 1):
            raise InputError(f"k must be a whole number from 1 up, not {self.k!r}")
        if self.threshold is not None and not (
            isinstance(self.threshold, float | int | np.number) and 0 <= self.threshold <= 1
        ):
            raise InputError(f"threshold must lie in 0 to 1, not {self.threshold!r}")

    def most_tags(self, tagger: Tagger) -> int:
        every = len(tagger.classes_)
        return min(int(self.k or (DEFAULT_K if self.threshold is None else every)), every)

    def columns(self, tagger: Tagger, scores: Floats) -> NDArray[np.int32]:
        """For each row of scores, the columns of its tags in their order, and then -1."""
        floors, overlaps = tagger.floors, tagger.overlaps
        if self.threshold is not None:
            floors = np.full_like(floors, self.threshold)
            overlaps = overlaps if self.threshold else overlaps[:0]
        power = _DIVERSITY if self.diverse else _TELLING * bool(len(overlaps))
        weights = tagger.prior_ ** np.float32(-power)
        top = choose(
            np.ascontiguousarray(scores), floors, weights, overlaps, self.most_tags(tagger)
        )
        top[~scores.any(1)] = -1
        if self.diverse:
            falling = np.where(top < 0, 1, -np.take_along_axis(scores, top, 1))
            top = np.take_along_axis(top, np.lexsort((top, falling)), 1)
        return top

    def apply(
        self,
        tagger: Tagger,
        texts: Texts,
        ids: Sequence[str | None],
        titles: Sequence[str | None],
        stories: Sequence[object] = (),
    ) -> list[Tagging]:
        """Tag one batch. Where its texts are those of `stories`, evidence can cite scenes."""
        size = _MOST_SCORES // len(tagger.classes_) + 1
        parts = (slice(at, at + size) for at in range(0, len(texts), size))
        return [
            result
            for rows in parts
            for result in self._tag(
                tagger, texts.take(rows), ids[rows], titles[rows], stories[rows]
            )
        ]

    def _tag(
        self,
        tagger: Tagger,
        texts: Texts,
        ids: Sequence[str | None],
        titles: Sequence[str | None],
        stories: Sequence[object],
    ) -> list[Tagging]:
        scored = tagger.score_batch(texts)
        top = self.columns(tagger, scored.tags)
        rows, ranks = np.nonzero(top >= 0)
        columns = top[rows, ranks]
        spans = [slice(*ends) for ends in pairwise(rows.searchsorted(range(len(top) + 1)).tolist())]
        fields = (
            tagger.classes_[columns],
            rounded(scored.tags[rows, columns]),
            kinds_of(tagger)[columns],
        )
        names, scores, kinds = (map(field.tolist().__getitem__, spans) for field in fields)
        reasons = map(REASONS.__getitem__, scored.verdicts.tolist())
        results = list(map(Tagging, ids, titles, names, scores, reasons, kinds))
        if self.explain:
            for row, result in enumerate(results):
                story = stories[row] if stories else None
                story = story if isinstance(story, Story) else Story(texts[row])
                quotes = explain(tagger, story, columns[spans[row]].astype(np.intp))
                result.evidence = [[quote.text for quote in each] for each in quotes]
                if isinstance(story, Screenplay):
                    result.places = [[q.place for q in each if q.place] for each in quotes]
        if self.genres:
            source = genre_tagger(tagger)
            likely = rounded((scored if source is tagger else source.score_batch(texts)).genres)
            for result, genres in zip(results, likely, strict=True):
                result.genres = {} if result.skipped else _likely(source.genres_, genres)
        return results


def rounded(scores: Floats) -> NDArray[np.float64]:
    return scores.astype(np.float64).round(_DIGITS)


def _likely(names: NDArray[np.object_], scores: NDArray[np.float64]) -> dict[str, float]:
    """The genres that are more likely than not, or else the likeliest."""
    best = np.argsort(-scores, kind="stable")[: max((scores >= 0.5).sum(), 1)]
    return dict(zip(names[best].tolist(), scores[best].tolist(), strict=True))
