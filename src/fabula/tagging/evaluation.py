"""How good a tagger is on stories whose tags are known, and whether it beats another."""

import logging
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fabula import limits
from fabula.errors import InputError
from fabula.labels import NONE
from fabula.tagging.base import Tagger, indicator_matrix
from fabula.tagging.inputs import labels_of
from fabula.tagging.metrics import (
    Marks,
    Measures,
    average_precisions,
    bootstrap,
    calibration_gap,
    measure,
)
from fabula.tagging.models import Names, as_tagger, mpst
from fabula.tagging.selection import Selection
from fabula.text.batch import Texts
from fabula.text.inputs import texts_of

DEPTHS = (3, 5, 10)
_DETAIL_DEPTH = 5

log = logging.getLogger("fabula")


@dataclass(frozen=True)
class Estimate:
    """A figure, and its 95% bootstrap interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class TagQuality:
    """One tag's figures. Precision, recall and F1 are percentages."""

    tag: str
    support: int
    predicted: int
    precision: float
    recall: float
    f1: float


Figures = dict[int, dict[str, Estimate]]
"""For each number of tags, each of `metrics.Measures`."""


@dataclass(frozen=True)
class Evaluation:
    stories: int
    unlabelled: int
    """Rows whose tags are blank, which are left out."""
    skipped: int
    """Stories that the tagger would not judge. Their tags count as missed."""
    top: Figures
    calibration_gap: float
    """Among the top five."""
    mean_average_precision: float
    """How well each tag ranks the stories, averaged over the tags that some story has."""
    tags: list[TagQuality]
    tags_depth: int
    """The top that `tags` counts: five, or one for a model whose top five is all its tags."""
    difference: Figures | None = None
    """This tagger's figures minus the other's, on the same resampled stories."""

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}

    def __repr__(self) -> str:
        figures = (f"{each['f1'].value:.1f} at {k}" for k, each in self.top.items())
        return f"<Evaluation on {self.stories:,} stories: micro-F1 {', '.join(figures)}>"


def evaluate(
    texts: Iterable[Any],
    tags: Iterable[Any],
    *,
    model: Tagger | str | PathLike[str] | None = None,
    against: Tagger | str | PathLike[str] | None = None,
    diverse: bool = False,
    names: Names | None = None,
    vocabulary: str | PathLike[str] | None = None,
    rejected: Iterable[Any] | None = None,
) -> Evaluation:
    """Measure a model on texts and their true tags. A row's tags are `"none"` if it has none.

    Blank rows are left out, unless all others have one and the same tag: then they lack it.

    Args:
        model: By default, the shipped model scores the names that `tags` holds: by MPST's model
            if all are its, and otherwise by their meaning.
        against: A model to compare it with.
        names: Score only these tags, by their meaning, as `fabula.tag` does its `tags`.
        vocabulary: The same for a file of tags, or `"mpst"`.
        rejected: Each row's tags that are known to be wrong. A row that has only these counts
            for them alone.
    """
    batch = texts_of(texts)
    every = labels_of(tags, len(batch))
    wrong = labels_of([()] * len(batch) if rejected is None else rejected, len(batch))
    if len(set().union(*every)) == 1 and not any(wrong):
        every = [row or [NONE] for row in every]
    rows = [row for row in range(len(batch)) if every[row] or wrong[row]]
    batch, labels = batch.take(np.array(rows, np.intp)), [every[row] for row in rows]
    uses = Counter(tag for row in labels for tag in row if tag != NONE)
    if not uses:
        raise InputError("no row has tags, so there is nothing to measure against")
    chosen = names is not None or vocabulary is not None
    taggers = [as_tagger(model, names, vocabulary) if chosen or model else _tagger_of(uses)]
    taggers += [] if against is None else [as_tagger(against)]
    if uses.keys().isdisjoint(taggers[0].classes_):
        log.warning("The model knows none of these tags; check the model, or train one on them.")
    measured = set() if chosen else set(uses)
    columns = sorted(measured.union(*(tagger.classes_ for tagger in taggers)))
    true = indicator_matrix(labels, columns)
    judged = indicator_matrix([wrong[row] for row in rows], columns)
    judged[[bool(row) for row in labels]] = True

    tags_depth = taggers[0].depth()
    depths = sorted({tags_depth, *DEPTHS})
    scores, predicted = _predict(taggers[0], batch, columns, depths, diverse, judged)
    figures = {k: _figures(marks, true) for k, marks in predicted.items()}
    difference = None
    if against is not None:
        _, other = _predict(taggers[1], batch, columns, depths, diverse, judged)
        difference = {k: _estimates(figures[k] - _figures(other[k], true)) for k in depths}
    detail = predicted[_DETAIL_DEPTH]
    return Evaluation(
        stories=len(batch),
        unlabelled=len(every) - len(batch),
        skipped=int((~scores.any(1)).sum()),
        top={k: _estimates(values) for k, values in figures.items()},
        calibration_gap=round(calibration_gap(scores[detail], true[detail]), 4),
        mean_average_precision=round(float(average_precisions(scores, true, judged).mean()), 4),
        tags=_tag_qualities(predicted[tags_depth], true, columns),
        tags_depth=tags_depth,
        difference=difference,
    )


def _tagger_of(uses: Counter[str]) -> Tagger:
    if uses.keys() <= set(mpst().classes_):
        return mpst()
    names = (name for name, _ in uses.most_common(limits.TAGS))
    return as_tagger(None, {name: "" for name in names if len(name) <= limits.TAG_CHARACTERS})


def _predict(
    tagger: Tagger, texts: Texts, names: list[str], depths: list[int], diverse: bool, judged: Marks
) -> tuple[NDArray[np.float32], dict[int, Marks]]:
    """The scores, and the tags given at each depth, in the columns of `names`.

    A model of five tags or fewer is judged by those that it would give, not by its ranking.
    """
    own = tagger.score_all(texts).tags
    columns = np.searchsorted(np.array(names, object), tagger.classes_)
    scores = np.zeros((len(texts), len(names)), np.float32)
    scores[:, columns] = own
    predicted = {k: np.zeros(scores.shape, bool) for k in depths}
    for k, marks in predicted.items():
        top = Selection(k, 0 if tagger.depth() > 1 else None, diverse).columns(tagger, own)
        marks[np.nonzero(top >= 0)[0], columns[top[top >= 0]]] = True
        marks &= judged
    return scores, predicted


def _figures(predicted: Marks, true: Marks) -> NDArray[np.float64]:
    """A row for each measure: its value, then its bootstrap samples."""
    return np.hstack([measure(predicted, true), bootstrap(predicted, true)])


def _estimates(figures: NDArray[np.float64]) -> dict[str, Estimate]:
    return {
        name: Estimate(*np.round([row[0], *np.percentile(row[1:], [2.5, 97.5])], 2).tolist())
        for name, row in zip(Measures._fields, figures, strict=True)
    }


def _tag_qualities(predicted: Marks, true: Marks, names: list[str]) -> list[TagQuality]:
    def percent(part: int, whole: int) -> float:
        return round(100 * part / max(whole, 1), 2)

    counts = (marks.sum(0).tolist() for marks in (predicted & true, predicted, true))
    qualities = [
        TagQuality(
            name, n, given, percent(hits, given), percent(hits, n), percent(2 * hits, given + n)
        )
        for name, hits, given, n in zip(names, *counts, strict=True)
    ]
    return sorted(qualities, key=lambda quality: -quality.support)
