"""Which of a library's stories are wanted."""

import logging
from collections.abc import Callable, Hashable, Iterable, Sequence
from difflib import get_close_matches
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from fabula.labels import GENRES, genre_name, parse_labels
from fabula.library.snapshot import Snapshot
from fabula.library.store import labels_from

Mask = NDArray[np.bool_]

_KEPT_MASKS = 64

log = logging.getLogger("fabula")


class Filters(TypedDict, total=False):
    """A story must pass all that are given."""

    title: str | None
    """Words that its title holds, in any order."""
    tags: str | Iterable[str] | None
    """Each is one of its own, or one that the model gives it. A verdict on it decides."""
    genres: str | Iterable[str] | None
    year: int | tuple[int | None, int | None] | None
    """One year, or the first and the last."""
    ids: Iterable[str] | None


def passing(snapshot: Snapshot, filters: Filters) -> Mask:
    if unknown := filters.keys() - Filters.__optional_keys__:
        raise TypeError(f"there is no filter {min(unknown)!r}")
    tests: list[tuple[Callable[[Snapshot, Any], Mask], Hashable]] = [
        *((_tagged, tag) for tag in parse_labels(filters.get("tags") or ())),
        *((_of_genre, genre_name(genre)) for genre in parse_labels(filters.get("genres") or ())),
    ]
    if title := filters.get("title"):
        tests.append((_titled, title))
    if (year := filters.get("year")) is not None:
        tests.append((_of_years, tuple(year) if isinstance(year, Sequence) else (year, year)))
    if len(snapshot.masks) > _KEPT_MASKS:
        snapshot.masks.clear()
    mask = np.ones(len(snapshot), bool)
    for test, value in tests:
        if (test, value) not in snapshot.masks:
            snapshot.masks[test, value] = test(snapshot, value)
        mask &= snapshot.masks[test, value]
    if (ids := filters.get("ids")) is not None:
        wanted = [ids] if isinstance(ids, str) else map(str, ids)
        mask &= _among(snapshot, [snapshot.rows[id] for id in wanted if id in snapshot.rows])
    return mask


def _tagged(snapshot: Snapshot, tag: str) -> Mask:
    mask = _labelled(snapshot.own_tags, tag) | snapshot.predicted(tag)
    for id, verdicts in snapshot.verdicts.items():
        if tag in verdicts:
            mask[snapshot.rows[id]] = verdicts[tag]
        elif any(right and tag in snapshot.implies.get(t, ()) for t, right in verdicts.items()):
            mask[snapshot.rows[id]] = True
    labels = snapshot.index.comparer.labels
    near = [] if mask.any() or tag in labels else get_close_matches(tag, labels, 1, 0.75)
    return _noting_none(mask, f"the tag {tag!r}" + "".join(f"; try {name!r}" for name in near))


def _of_genre(snapshot: Snapshot, genre: str) -> Mask:
    mask = _labelled(snapshot.genres, genre)
    if genre in GENRES:
        predicted = ~np.fromiter(map(bool, snapshot.genres), bool, len(snapshot))
        mask |= predicted & snapshot.index.profiles["genres"][:, GENRES.index(genre)]
    return _noting_none(mask, f"the genre {genre!r}")


def _titled(snapshot: Snapshot, words: str) -> Mask:
    return _among(snapshot, snapshot.search(words))


def _of_years(snapshot: Snapshot, span: tuple[int | None, int | None]) -> Mask:
    """A story without a year is of none."""
    years, (first, last) = np.array(snapshot.years, float), span
    return np.logical_and(years >= (first or -np.inf), years <= (last or np.inf))


def _labelled(cells: Sequence[str | None], label: str) -> Mask:
    having = {cell for cell in set(cells) if label in labels_from(cell)}
    return np.fromiter(map(having.__contains__, cells), bool, len(cells))


def _among(snapshot: Snapshot, rows: list[int]) -> Mask:
    mask = np.zeros(len(snapshot), bool)
    mask[rows] = True
    return mask


def _noting_none(mask: Mask, what: str) -> Mask:
    if not mask.any():
        log.info(f"No story in the library has {what}")
    return mask
