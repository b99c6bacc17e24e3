"""The forms in which Python callers give texts and labels."""

import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from os import PathLike
from typing import Any

import numpy as np

from fabula.errors import InputError
from fabula.labels import parse_labels
from fabula.story import Story
from fabula.text.batch import Texts

_BATCH = 512


def batches_of(stories: Iterable[Any]) -> Iterator[tuple[list[Any], Texts]]:
    """A few hundred stories at a time, each batch with its texts."""
    remaining = iter(_checked(stories))
    while batch := list(islice(remaining, _BATCH)):
        yield batch, texts_of(batch)


def text_batches(stories: Iterable[Any]) -> Iterator[Texts]:
    if isinstance(stories, Texts):
        return (stories.take(slice(at, at + _BATCH)) for at in range(0, len(stories), _BATCH))
    return (texts for _, texts in batches_of(stories))


def texts_of(stories: Iterable[Any]) -> Texts:
    if isinstance(stories, Texts):
        return stories
    return Texts.of(s if isinstance(s, str) else _text(s) for s in _checked(stories))


def labels_of(rows: Iterable[Any], expected: int) -> list[list[str]]:
    """Each row's labels, from lists or cells, or from a 0/1 matrix whose columns are numbered."""
    if hasattr(rows, "columns"):
        rows = [rows.columns[row].tolist() for row in np.asarray(rows) != 0]
    elif isinstance(rows, np.ndarray) and rows.ndim == 2 and rows.dtype.kind in "biuf":
        digits = len(str(rows.shape[1] - 1))  # padded, so that sorting keeps their order
        rows = [[f"{column:0{digits}}" for column in np.flatnonzero(row)] for row in rows]
    labels = [parse_labels(row) for row in rows]
    if len(labels) != expected:
        raise InputError(f"got {expected} texts but {len(labels)} rows of labels; give one each")
    return labels


def _checked(stories: Iterable[Any]) -> Iterable[Any]:
    if isinstance(stories, PathLike):
        raise InputError("expected texts, not a path; read the file with fabula.read first")
    if hasattr(stories, "columns") or isinstance(stories, Mapping):
        raise InputError("expected texts, not a whole table; pass its column of text")
    if isinstance(stories, str | bytes) or not isinstance(stories, Iterable):
        raise InputError(f"expected a list of texts, not one {type(stories).__name__}")
    return stories.to_pylist() if hasattr(stories, "to_pylist") else stories


def _text(story: object) -> str:
    if isinstance(story, Story):
        return story.text
    is_nan = isinstance(story, float) and math.isnan(story)
    if story is None or is_nan or type(story).__name__ == "NAType":  # pandas' missing values
        return ""
    raise InputError(f"expected a text or a Story, not {type(story).__name__}")
