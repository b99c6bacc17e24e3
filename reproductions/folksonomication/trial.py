"""The trained models' predictions for some films."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fabula.tagging.base import Tagger, indicator_matrix
from fabula.tagging.corpus import Corpus
from fabula.tagging.metrics import Marks, Measures, measure


class Trial:
    """Each model reads the films' synopses, or else their `stories`, when first asked."""

    def __init__(
        self, films: Corpus, models: dict[str, Tagger], stories: Sequence[Any] | None = None
    ) -> None:
        self.films, self.models = films, models
        self.stories = films.texts if stories is None else stories
        self.tags: list[str] = models["frequent"].classes_.tolist()
        self.true = indicator_matrix(films.tags, self.tags)
        self._rankings: dict[str, list[list[str]]] = {}

    def top(self, run: str, k: int = 5) -> list[list[str]]:
        if run not in self._rankings:
            self._rankings[run] = self.models[run].predict(self.stories, len(self.tags))
        return [ranking[:k] for ranking in self._rankings[run]]

    def marks(self, run: str, k: int = 5) -> Marks:
        return indicator_matrix(self.top(run, k), self.tags)

    def measures(self, runs: Iterable[str], k: int = 5) -> Measures:
        """With a value for each run."""
        return Measures(*np.hstack([measure(self.marks(run, k), self.true) for run in runs]))

    def recalls(self, runs: Iterable[str]) -> NDArray[np.float64]:
        """Runs by tags: the percentage of a tag's films that have it in their top five."""
        hits = np.array([(self.marks(run) & self.true).sum(0) for run in runs])
        recalls: NDArray[np.float64] = 100 * hits / self.true.sum(0).clip(1)
        return recalls
