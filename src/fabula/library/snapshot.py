"""A library at one moment, in memory and without its texts: what every query works on."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fabula.errors import InputError, LibraryError
from fabula.labels import GENRES
from fabula.library.database import Database
from fabula.library.records import title_key
from fabula.library.results import Entry
from fabula.library.store import Store, labels_from
from fabula.similarity.profiles import LABELS, Profiles, profile_type
from fabula.similarity.search import Index
from fabula.similarity.signals import Comparer, Weights

TOP_TAGS = 5

_COLUMNS = "id, title, title_key, year, genres, tags, has_synopsis, has_script, skipped"
_FETCHED, _CANDIDATES = 4096, 8


class Snapshot:
    """Each of its columns has a cell for each row of `index.profiles`."""

    def __init__(self, database: Database) -> None:
        self.path, self.exists, self.state = database.path, database.exists, database.state
        rows = database.execute(f"SELECT {_COLUMNS} FROM stories ORDER BY number").fetchall()
        columns: list[Any] = list(zip(*rows, strict=True)) or [()] * len(_COLUMNS.split())
        self.ids, self.titles, self.title_keys, self.years, self.genres, self.own_tags = columns[:6]
        self._has_synopsis, self._has_script, self.skipped = columns[6:]
        self.verdicts = Store(database).judged()
        model = database.setting("model")
        prior, self.implies = np.array(model["prior"], np.float32), model["implies"]
        comparer = Comparer(model["tags"], prior, _weights(database), model["labels"])
        self.index = Index(_profiles(database, len(rows), len(model["tags"])), comparer)
        self.masks: dict[object, NDArray[np.bool_]] = {}
        """What recent filters gave, since a filter takes longer than a search."""

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def rows(self) -> dict[str, int]:
        """The row of each id."""
        return dict(zip(self.ids, range(len(self)), strict=True))

    @cached_property
    def all_entries(self) -> list[Entry]:
        return self.entries(np.arange(len(self)))

    def entries(self, rows: NDArray[np.intp]) -> list[Entry]:
        names, marks = self.index.comparer.labels, self.index.profiles["genres"][rows].tolist()
        return [
            Entry(
                self.ids[row],
                self.titles[row],
                self.years[row],
                labels_from(self.genres[row]) or _marked(GENRES, genres),
                not self.genres[row] and any(genres),
                tuple(names[tag - 1] for tag in tags if tag),
                labels_from(self.own_tags[row]),
                bool(self._has_synopsis[row]),
                bool(self._has_script[row]),
                self.skipped[row],
            )
            for row, genres, tags in zip(
                rows.tolist(), marks, self._labels[rows, :TOP_TAGS].tolist(), strict=True
            )
        ]

    def predicted(self, tag: str) -> NDArray[np.bool_]:
        """The stories that are shown with this tag, or with a narrower one.

        For one that only MPST's model has, those that have it among that model's best five.
        """
        comparer = self.index.comparer
        if tag in comparer.labels:
            fits = [tag in (name, *self.implies.get(name, ())) for name in comparer.labels]
            return np.asarray(np.array([False, *fits])[self._labels].any(1))
        if tag in comparer.tags:
            scores = self.index.profiles["tags"].view(np.uint16)  # in the same order, and quicker
            own = scores[:, comparer.tags.index(tag), None]
            return np.asarray((own[:, 0] > 0) & ((scores > own).sum(1) < TOP_TAGS))
        return np.zeros(len(self), bool)

    def predicted_rows(self) -> dict[str, set[int]]:
        """`predicted`, for each tag that is shown of some story or implied."""
        holders, names = defaultdict[str, set[int]](set), self.index.comparer.labels
        order = np.argsort(self._labels, axis=None, kind="stable")
        ends = self._labels.ravel()[order].searchsorted(np.arange(len(names) + 1), "right")
        for name, cells in zip(names, np.split(order // LABELS, ends)[1:-1], strict=True):
            for tag in (name, *self.implies.get(name, ())):
                holders[tag].update(cells.tolist())
        return holders

    @cached_property
    def _labels(self) -> NDArray[np.uint16]:
        return np.ascontiguousarray(self.index.profiles["labels"])

    def find(self, name: str) -> int:
        """The row of an id, or else of a title, which may end in its year: `Heat (1995)`."""
        if (row := self.rows.get(name, self.rows.get(name.strip()))) is not None:
            return row
        rows = self._titled.get(title_key(name), [])
        if not rows and (dated := re.fullmatch(r"(.+)\((\d{4})\)\s*", name)):
            namesakes = self._titled.get(title_key(dated[1]), [])
            rows = [row for row in namesakes if self.years[row] == int(dated[2])]
        if len(rows) > 1:
            raise InputError(
                f"{name!r} is the title of {len(rows):,} stories; give an id: {self._listed(rows)}"
            )
        if not rows:
            raise InputError(f"{name[:100]!r} is no file, {self._why_not(name)}")
        return rows[0]

    def search(self, words: str) -> list[int]:
        """The rows whose titles hold all the words. One without a title goes by its id."""
        rows: Iterable[int] = range(len(self))
        for word in title_key(words).split():
            rows = [r for r in rows if word in self.title_keys[r]]
        return list(rows)

    @cached_property
    def _titled(self) -> dict[str, list[int]]:
        rows: dict[str, list[int]] = {}
        for row, key in enumerate(self.title_keys):
            rows.setdefault(key, []).append(row)
        return rows

    def _why_not(self, name: str) -> str:
        if not self.exists:
            return f"and there is no library at {self.path}; make one with `fabula library add`"
        near = self.search(name) if name.strip() else []
        advice = f"did you mean {self._listed(near)}" if near else "see `fabula library list`"
        return f"and no id or title in {self.path}; {advice}"

    def _listed(self, rows: list[int]) -> str:
        shown = [self._label(row) for row in rows[:_CANDIDATES]]
        more = len(rows) - _CANDIDATES
        return ", ".join(shown) + (f" and {more:,} more" if more > 0 else "")

    def _label(self, row: int) -> str:
        title = f" = {self.titles[row]}" if self.titles[row] else ""
        year = f" ({self.years[row]})" if self.years[row] else ""
        return f"{self.ids[row]}{title}{year}"


def _marked(names: list[str], marks: list[bool]) -> tuple[str, ...]:
    return tuple(name for name, marked in zip(names, marks, strict=True) if marked)


def _weights(database: Database) -> Weights:
    """The shipped ones, but for what the user has calibrated."""
    default = Weights.default()
    fitted = database.setting("calibration.default") or {}
    blend = {name: fitted.get("blend", {}).get(name, w) for name, w in default.blend.items()}
    paper = database.setting("calibration.paper") or {}
    share = paper.get("network_share", default.network_share)
    return Weights(blend, fitted.get("bias", default.bias), share)


def _profiles(database: Database, count: int, tags: int) -> Profiles:
    profiles = np.empty(count, profile_type(tags))
    data, filled = profiles.view(np.uint8), 0
    cursor = database.execute("SELECT profile FROM profiles ORDER BY number")
    while block := b"".join([profile for (profile,) in cursor.fetchmany(_FETCHED)]):
        if (filled := filled + len(block)) <= len(data):
            data[filled - len(block) : filled] = np.frombuffer(block, np.uint8)
    if filled != len(data):
        raise LibraryError(
            f"{database.path}: the library is damaged (its profiles do not fit its stories); "
            "restore it, or make a new one"
        )
    return profiles
