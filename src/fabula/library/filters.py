"""Which of a library's stories are wanted."""

import logging
from collections.abc import Iterable, Sequence
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from fabula.labels import GENRES, genre_name, parse_labels
from fabula.library.snapshot import Snapshot
from fabula.library.store import labels_from

Mask = NDArray[np.bool_]

log = logging.getLogger("fabula")


class Filters(TypedDict, total=False):
    """A story must pass all that are given."""

    title: str | None
    """Words that its title holds, in any order."""
    tags: str | Iterable[str] | None
    """Each is one of its own, or of the model's best five."""
    genres: str | Iterable[str] | None
    year: int | tuple[int | None, int | None] | None
    """One year, or the first and the last."""
    ids: Iterable[str] | None


def passing(snapshot: Snapshot, filters: Filters) -> Mask:
    if unknown := filters.keys() - Filters.__optional_keys__:
        raise TypeError(f"there is no filter {min(unknown)!r}")
    mask = np.ones(len(snapshot), bool)
    if title := filters.get("title"):
        mask &= _among(snapshot, snapshot.search(title))
    for tag in parse_labels(filters.get("tags") or ()):
        mask &= _noting_none(_tagged(snapshot, tag), f"the tag {tag!r}")
    for genre in map(genre_name, parse_labels(filters.get("genres") or ())):
        mask &= _noting_none(_of_genre(snapshot, genre), f"the genre {genre!r}")
    if (year := filters.get("year")) is not None:
        first, last = year if isinstance(year, Sequence) else (year, year)
        years = np.array(snapshot.years, float)
        mask &= years >= (-np.inf if first is None else first)
        mask &= years <= (np.inf if last is None else last)
    if (ids := filters.get("ids")) is not None:
        wanted = [ids] if isinstance(ids, str) else map(str, ids)
        mask &= _among(snapshot, [snapshot.rows[id] for id in wanted if id in snapshot.rows])
    return mask


def _tagged(snapshot: Snapshot, tag: str) -> Mask:
    mask, names = _labelled(snapshot.own_tags, tag), snapshot.index.comparer.tags
    if tag in names:
        mask |= (snapshot.top_tags == names.index(tag)).any(1)
    return mask


def _of_genre(snapshot: Snapshot, genre: str) -> Mask:
    mask = _labelled(snapshot.genres, genre)
    if genre in GENRES:
        predicted = ~np.fromiter(map(bool, snapshot.genres), bool, len(snapshot))
        mask |= predicted & snapshot.index.profiles["genres"][:, GENRES.index(genre)]
    return mask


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
