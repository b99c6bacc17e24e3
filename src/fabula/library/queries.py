"""From what a caller names (an id, a title, a file, a story) to its profile."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike

import numpy as np

from fabula.errors import InputError
from fabula.library.matching import Queries
from fabula.library.profiler import Profiler
from fabula.library.records import Record
from fabula.library.snapshot import Snapshot
from fabula.library.store import Store
from fabula.readers import read
from fabula.similarity.profiles import Profiles
from fabula.story import Story

Query = Story | str | PathLike[str]
"""A `str` is an id or a title in the library, and never a file."""


@dataclass(frozen=True)
class Resolver:
    """Its callers hold the transaction in which `snapshot` is true."""

    snapshot: Snapshot
    store: Store
    profiler: Profiler

    def resolve(self, stories: Sequence[Query]) -> Queries:
        known = {id(story): self._resolve(story) for story in {id(s): s for s in stories}.values()}
        found = [known[id(story)] for story in stories]
        profiles = np.empty(len(found), self.snapshot.index.profiles.dtype)
        for at, (_, profile, _, _) in enumerate(found):
            profiles[at] = profile[0]
        ids, _, rows, skipped = zip(*found, strict=True) if found else [()] * 4
        return Queries(ids, profiles, np.array(rows, np.intp), skipped)

    def _resolve(self, story: Query) -> tuple[str, Profiles, int, str | None]:
        if isinstance(story, str):
            return self._stored(self.snapshot.find(story))
        if not isinstance(story, Story | PathLike):
            raise InputError(f"expected a Story, a Path, an id or a title, not {story!r:.50}")
        record, row = Record.of(story if isinstance(story, Story) else read(story)), -1
        if stored := self._stored_self(record):
            record, row = stored.updated(record), self.snapshot.rows[stored.id]
            if record.profiles_like(stored):
                return self._stored(row)
        profiles, (skipped,) = self.profiler.profile([record])
        return record.id, profiles, row, skipped

    def _stored(self, row: int) -> tuple[str, Profiles, int, str | None]:
        profile = self.snapshot.index.profiles[row : row + 1]
        return self.snapshot.ids[row], profile, row, self.snapshot.skipped[row]

    def _stored_self(self, record: Record) -> Record | None:
        if number := self.store.number_of(record):
            return self.store.get(number)
        if number := self.store.holder_of(record.id):  # a file that has moved has the same words
            namesake = self.store.get(number)
            return namesake if namesake.updated(record).profiles_like(namesake) else None
        return None
