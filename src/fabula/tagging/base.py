"""What every tagger can do, in scikit-learn's conventions."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from numbers import Integral, Real
from os import PathLike
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fabula import limits
from fabula.arrays import Floats
from fabula.errors import InputError, ModelError
from fabula.labels import NONE
from fabula.parallel import map_in_threads
from fabula.story import Quote, Story
from fabula.tagging.inputs import labels_of
from fabula.tagging.metrics import measure
from fabula.text.batch import Texts
from fabula.text.inputs import text_batches, texts_of
from fabula.text.language import can_judge, judge
from fabula.text.vocabulary import Vocabulary, WordCounts

Tensors = dict[str, NDArray[Any]]


class ParameterError(InputError, ValueError):
    """Also a `ValueError`, which scikit-learn's users expect."""


class Scores(NamedTuple):
    """A row for each text. Texts that cannot be judged have a verdict, and scores of zero."""

    tags: Floats
    genres: Floats
    verdicts: NDArray[np.uint8]


class Examples(NamedTuple):
    """What a tagger learns from. A row with no label set is unlabelled, not negative."""

    texts: Texts
    tags: NDArray[np.bool_]
    genres: NDArray[np.bool_]
    rejected: NDArray[np.bool_]
    """The tags that are known to be wrong for each row."""
    labelled: NDArray[np.bool_]
    """The rows that have tags, or are said to have none."""
    validation: tuple[Texts, NDArray[np.bool_]] | None = None
    """Other texts and their tags, by which a tagger may decide when to stop."""


@dataclass(eq=False)
class Tagger(ABC):
    """A model that scores each of `classes_` for a text. Its fields are its parameters."""

    method: ClassVar[str]
    fewest_uses = 2
    """How many rows must have a tag, for it to be learned."""

    if TYPE_CHECKING:  # set by `fit`, and so hidden from the dataclass
        classes_: NDArray[np.object_] = field(init=False)
        genres_: NDArray[np.object_] = field(init=False)
        prior_: Floats = field(init=False)
        kinds_: NDArray[np.object_] = field(init=False)  # or else by `models.kinds_of`

    def fit(
        self,
        texts: Iterable[Any],
        tags: Iterable[Any],
        genres: Any = None,
        validation: tuple[Iterable[Any], Iterable[Any]] | None = None,
        rejected: Iterable[Any] | None = None,
    ) -> Self:
        """Learn from texts and their tags, and from their genres where some have them.

        A row's tags are `"none"` if it has none of them, and `rejected` gives each row's tags
        that are known to be wrong. A tagger that stops early does so by the `validation` texts
        and tags, if there are any.
        """
        self.check_params()
        batch = texts_of(texts)
        usable = np.flatnonzero(can_judge(batch))

        def usable_rows(cells: Any) -> list[list[str]]:
            rows = labels_of([()] * len(batch) if cells is None else cells, len(batch))
            return [rows[row] for row in usable]

        tag_rows = usable_rows(tags)
        tag_names, has_tag = _indicators(tag_rows, self.fewest_uses)
        genre_names, has_genre = _indicators(usable_rows(genres), self.fewest_uses)
        if not tag_names:
            raise InputError(
                f"no tag is on {self.fewest_uses} or more English texts; give more rows with tags"
            )
        # A copy learns, so that an error or an interruption leaves this tagger as it was.
        fresh = replace(self)
        fresh.classes_ = np.array(tag_names, object)
        fresh.genres_ = np.array([name.title() for name in genre_names], object)
        wrong = indicator_matrix(usable_rows(rejected), tag_names) & ~has_tag
        labelled = np.array([bool(row) for row in tag_rows], bool)
        judged = has_tag.any(1) | np.array([row == [NONE] for row in tag_rows], bool)
        judged |= len(tag_names) == 1
        fresh.prior_ = has_tag[judged].mean(0, dtype=np.float32)
        examples = Examples(batch.take(usable), has_tag, has_genre, wrong, labelled)
        if validation is not None:
            others = texts_of(validation[0])
            marks = indicator_matrix(labels_of(validation[1], len(others)), tag_names)
            examples = examples._replace(validation=(others, marks))
        fresh._learn(examples)
        for derived in ("kinds_", "floors", "overlaps", "_tiled"):
            vars(self).pop(derived, None)
        vars(self).update(vars(fresh))
        return self

    def predict_proba(self, texts: Iterable[Any]) -> Floats:
        """A score for each text and each of `classes_`; zeros where a text cannot be judged."""
        return self.score_all(texts).tags

    def predict(self, texts: Iterable[Any], k: int = 5) -> list[list[str]]:
        """Each text's `k` likeliest tags, best first. Of `k` tags or fewer, those that fit."""
        if not isinstance(k, Integral) or k < 1:
            raise InputError(f"k must be a whole number from 1 up, not {k!r}")
        scores = self.predict_proba(texts)
        best = np.argsort(-scores, axis=1, kind="stable")[:, :k]
        floors = self.floors * (len(self.classes_) <= k)
        return [
            self.classes_[top[row[top] >= floors[top]]].tolist() if row.any() else []
            for top, row in zip(best, scores, strict=True)
        ]

    def score(self, texts: Iterable[Any], tags: Iterable[Any]) -> float:
        """Micro-F1 at `depth` on the rows that have tags, from 0 to 1, for model selection."""
        predicted = self.predict(texts, self.depth())
        true = labels_of(tags, len(predicted))
        names = sorted(set(self.classes_).union(*true) - {NONE})
        given, wanted = indicator_matrix(predicted, names), indicator_matrix(true, names)
        labelled = np.array([bool(row) for row in true], bool)
        return float(measure(given[labelled], wanted[labelled]).f1[0]) / 100

    def score_all(self, texts: Iterable[Any], jobs: int | None = None) -> Scores:
        """Score any number of texts, on all cores."""
        parts = [*map_in_threads(self.score_batch, text_batches(texts), jobs)]
        parts = parts or [self.score_batch(Texts.of([]))]
        return Scores(*map(np.concatenate, zip(*parts, strict=True)))

    def score_batch(self, texts: Texts) -> Scores:
        """Score one batch, on this thread."""
        self.check_fitted()
        counts = self.vocabulary.count(texts)
        return self._judged(self._score(texts, counts), counts)

    def weigh_quotes(self, story: Story, quotes: list[Quote], columns: NDArray[np.intp]) -> Floats:
        """How well each of a story's sentences shows each of these tags: over 0 if it does."""
        raise ModelError(f"a '{self.method}' model cannot explain its tags; use a default model")

    @property
    def explains(self) -> bool:
        return type(self).weigh_quotes is not Tagger.weigh_quotes

    @cached_property
    def floors(self) -> Floats:
        """The score from which a text supports each tag. With zeros, the best tags are given."""
        return np.zeros(len(self.classes_), np.float32)

    @cached_property
    def overlaps(self) -> NDArray[np.uint8]:
        """How each tag overlaps each other, as `tagging.choosing` reads it; empty if none do."""
        return np.zeros((0, 0), np.uint8)

    def check_params(self) -> None:
        """Each must be of its default's type, and no number negative."""
        for param in fields(self):
            value, usual = getattr(self, param.name), param.default
            kinds: Any = {int: Integral, float: Real, str: str | PathLike}.get(type(usual), object)
            if not isinstance(value, kinds) or (kinds in (Integral, Real) and not value >= 0):
                raise ParameterError(f"{param.name} cannot be {value!r}; give one like {usual!r}")

    def check_fitted(self) -> None:
        if not hasattr(self, "classes_"):
            raise ModelError("this tagger has learned nothing yet; call fit first")

    def depth(self) -> int:
        """How many tags to judge it by: five, or one if its top five would be all its tags."""
        self.check_fitted()
        return 5 if len(self.classes_) > 5 else 1

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary()

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {param.name: getattr(self, param.name) for param in fields(self)}

    def set_params(self, **params: Any) -> Self:
        if unknown := params.keys() - self.get_params():
            known = ", ".join(self.get_params()) or "none"
            raise ParameterError(f"{min(unknown)!r} is no parameter of this tagger; it has {known}")
        vars(self).update(params)
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import Tags, TargetTags

        return Tags(estimator_type=None, target_tags=TargetTags(required=True))

    def tensors(self) -> Tensors:
        """What was learned, besides the labels and their prior."""
        return {}

    def restore(self, tensors: Tensors) -> None:  # noqa: B027
        """Take back what `tensors` gave. Raises ValueError or KeyError if it is unsound."""

    def _judged(self, scores: Floats, counts: WordCounts) -> Scores:
        verdicts = judge(counts, self.vocabulary.kinds)
        scores[verdicts != 0] = 0
        return Scores(scores[:, : len(self.classes_)], scores[:, len(self.classes_) :], verdicts)

    @abstractmethod
    def _learn(self, examples: Examples) -> None: ...

    @abstractmethod
    def _score(self, texts: Texts, counts: WordCounts) -> Floats:
        """A row for each text: its tags' scores, then its genres'."""


def _indicators(rows: list[list[str]], fewest: int) -> tuple[list[str], NDArray[np.bool_]]:
    """The labels that are used enough to learn, sorted, and which rows have which."""
    uses = Counter(label for row in rows for label in row if label != NONE)
    names = sorted(name for name, count in uses.most_common(limits.TAGS) if count >= fewest)
    return names, indicator_matrix(rows, names)


def indicator_matrix(rows: list[list[str]], names: list[str]) -> NDArray[np.bool_]:
    column = {name: i for i, name in enumerate(names)}
    matrix = np.zeros((len(rows), len(names)), bool)
    for i, row in enumerate(rows):
        matrix[i, [column[label] for label in row if label in column]] = True
    return matrix
