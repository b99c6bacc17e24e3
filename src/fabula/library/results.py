"""What a library gives its callers."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

_NOTED_IDS = 5


class Entry(NamedTuple):
    """A story in a library."""

    id: str
    title: str | None
    year: int | None
    genres: tuple[str, ...]
    genres_predicted: bool
    """False for those that the user gave."""
    tags: tuple[str, ...]
    """The model's, five at most."""
    own_tags: tuple[str, ...]
    has_synopsis: bool
    has_script: bool
    skipped: str | None
    """Why its text could not be judged."""

    def to_dict(self) -> dict[str, Any]:
        return _without_empty(self._asdict(), "skipped")


class Match(NamedTuple):
    """A neighbour of `query`. A query that cannot be judged has one match, that says `skipped`."""

    query: str
    id: str | None
    title: str | None = None
    year: int | None = None
    similarity: float | None = None
    shared_tags: tuple[str, ...] = ()
    parts: dict[str, float] = {}  # noqa: RUF012
    """The similarity by each signal that both stories have."""
    query_title: str | None = None
    skipped: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return _without_empty(self._asdict(), "skipped")


class Comparison(NamedTuple):
    a: str
    b: str
    similarity: float | None
    shared_tags: tuple[str, ...]
    parts: dict[str, float]
    """The similarity by each signal that both stories have."""
    a_title: str | None
    b_title: str | None
    skipped: str | None = None
    """Why there is no similarity."""

    def to_dict(self) -> dict[str, Any]:
        return _without_empty(self._asdict(), "skipped")


@dataclass
class Added:
    """What one call of `add` did."""

    new: int = 0
    updated: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    """How many were kept but could not be judged, for each reason."""
    renamed: int = 0
    """How many got another id than their name or row number, since that was taken."""
    examples: dict[str, str] = field(default_factory=dict)
    """The first few of those, with their ids."""

    def __add__(self, other: "Added") -> "Added":
        return Added(
            self.new + other.new,
            self.updated + other.updated,
            self.skipped + other.skipped,
            self.renamed + other.renamed,
            dict(list((self.examples | other.examples).items())[:_NOTED_IDS]),
        )

    def note_id(self, story: str, id: str) -> None:
        self.renamed += 1
        if len(self.examples) < _NOTED_IDS:
            self.examples[story] = id


def _without_empty(record: dict[str, Any], name: str) -> dict[str, Any]:
    if not record[name]:
        del record[name]
    return record
