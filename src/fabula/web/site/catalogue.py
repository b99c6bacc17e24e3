"""A library as it is browsed: its stories in the order of their titles, and their types."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fabula.labels import NONE
from fabula.library.api import Library
from fabula.library.filters import passing
from fabula.library.records import title_key
from fabula.library.snapshot import Snapshot
from fabula.library.store import labels_from
from fabula.taxonomy.api import kept_scheme
from fabula.taxonomy.results import Taxonomy
from fabula.taxonomy.scheme import Scheme, shipped_scheme

Rows = NDArray[np.intp]

_EXAMPLES = 4


class _Story(NamedTuple):
    id: str
    title: str | None


@dataclass(eq=False)
class Catalogue:
    """It is made anew after every write, so it works on whole columns and builds no entries."""

    snapshot: Snapshot
    kept: Scheme | None
    """The library's own taxonomy."""

    @classmethod
    def of(cls, library: Library) -> Self:
        while True:
            catalogue = cls(library.snapshot, kept_scheme(library))
            if catalogue.is_true_of(library):  # unless a write came between those reads
                return catalogue

    def is_true_of(self, library: Library) -> bool:
        return library.snapshot is self.snapshot

    @cached_property
    def taxonomy(self) -> Taxonomy | None:
        """Only the types that have stories, as they are today. None if no story has a type."""
        scheme, snapshot, index = self.kept or shipped_scheme(), self.snapshot, self.snapshot.index
        if not snapshot or scheme.tags != index.comparer.tags:
            return None
        stories = list(map(_Story, snapshot.ids, snapshot.titles))
        placed = scheme.place(stories, index.profiles, index.comparer, snapshot.skipped)
        clusters = {}
        for number, cluster in enumerate(placed.clusters):
            if len(rows := placed.members(number)):
                typical = list(dict.fromkeys(map(self.name_of, rows[:_EXAMPLES])))
                clusters[number] = replace(cluster, size=len(rows), examples=typical)
        order = sorted(clusters, key=lambda number: -clusters[number].size)
        largest_first, memberships = [clusters[n] for n in order], placed.memberships[:, order]
        filled = replace(placed, clusters=largest_first, memberships=memberships)
        return filled if clusters else None

    @cached_property
    def types(self) -> list[tuple[str, int]]:
        """Each story type, and how many stories are of it."""
        return sorted((c.name, c.size) for c in self.taxonomy.clusters) if self.taxonomy else []

    @cached_property
    def tags(self) -> list[tuple[str, int]]:
        """Each tag that is shown of a story, and on how many the filter finds it."""
        snapshot, holders = self.snapshot, self.snapshot.predicted_rows()
        for row, cell in enumerate(snapshot.own_tags):
            for name in labels_from(cell):
                holders[name].add(row)
        for id, verdicts in snapshot.verdicts.items():
            for name, accepted in verdicts.items():
                for broader in snapshot.implies.get(name, ()) if accepted else ():
                    if broader not in verdicts:
                        holders[broader].add(snapshot.rows[id])
                (set.add if accepted else set.discard)(holders[name], snapshot.rows[id])
        return sorted((name, len(rows)) for name, rows in holders.items() if rows and name != NONE)

    def name_of(self, row: int) -> str:
        name: str = self.snapshot.titles[row] or self.snapshot.ids[row]
        return name

    def type_of(self, row: int) -> str | None:
        if self.taxonomy is None or (label := int(self.taxonomy.labels[row])) < 0:
            return None
        return self.taxonomy.clusters[label].name

    def find(self, title: str, tag: str = "", type: str = "", order: str = "title") -> Rows:
        """The stories that pass the filters. Titles that begin with `title` come first."""
        rows = np.flatnonzero(passing(self.snapshot, {"title": title, "tags": [tag]}))
        if type:
            if not self.taxonomy or type not in (names := [c.name for c in self.taxonomy.clusters]):
                return rows[:0]
            typical = self.taxonomy.members(names.index(type))
            rows = typical[np.isin(typical, rows)]
        if order == "typical" and type:
            return rows
        if order == "newest":
            return np.sort(rows)[::-1]
        rows = rows[np.argsort(self._ranks[rows])]
        if sought := title_key(title):
            keys = [self.snapshot.title_keys[row] for row in rows.tolist()]
            rows = rows[np.argsort([not key.startswith(sought) for key in keys], kind="stable")]
        return rows

    @cached_property
    def _ranks(self) -> Rows:
        keys = self.snapshot.title_keys
        return np.argsort(sorted(range(len(keys)), key=keys.__getitem__))
