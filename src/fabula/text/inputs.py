"""The forms in which Python callers give stories."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from os import PathLike
from typing import Any

import numpy as np

from fabula.errors import InputError
from fabula.story import Screenplay, Story
from fabula.text.batch import Texts

_BATCH = 512


def is_one(stories: object) -> bool:
    """One story, or one missing value, as `Series.map` passes them."""
    return isinstance(stories, str) or not isinstance(stories, Iterable | PathLike)


def batches_of(stories: Iterable[Any]) -> Iterator[tuple[list[Any], Texts]]:
    """A few hundred stories at a time, each batch with its texts."""
    remaining = iter(_checked(stories))
    while batch := list(islice(remaining, _BATCH)):
        yield batch, texts_of(batch)


def names_of(stories: Sequence[object]) -> tuple[list[str | None], list[str | None]]:
    """Their ids and their titles. A plain text has neither."""
    ids = [story.id if isinstance(story, Story) else None for story in stories]
    return ids, [story.title if isinstance(story, Story) else None for story in stories]


def text_batches(stories: Iterable[Any]) -> Iterator[Texts]:
    if isinstance(stories, Texts):
        return (stories.take(slice(at, at + _BATCH)) for at in range(0, len(stories), _BATCH))
    return (texts for _, texts in batches_of(stories))


def texts_of(stories: Iterable[Any]) -> Texts:
    if isinstance(stories, Texts):
        return stories
    every = list(_checked(stories))
    texts = Texts.of(story if isinstance(story, str) else _text(story) for story in every)
    if not any(isinstance(story, Screenplay) for story in every):
        return texts
    forms = [story.telling if isinstance(story, Story) else "prose" for story in every]
    return replace(texts, forms=np.array(forms, object))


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
