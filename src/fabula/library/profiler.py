"""Keeping a library's profiles in step with its stories and with the model."""

import logging
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fabula.errors import ModelError
from fabula.library.database import Database
from fabula.library.records import Record
from fabula.library.store import Numbered, Store
from fabula.parallel import map_in_threads
from fabula.similarity import profiles, space
from fabula.similarity.profiles import Profiles

if TYPE_CHECKING:
    from fabula.cluster.connection import Cluster
    from fabula.tagging.base import Tagger
    from fabula.tagging.models import Portable

SHIPPED = "shipped"
"""In place of a model's folder: go back to the shipped model."""

_DATA = space.FILE.parent
_DATA_FILES = ("similarity.safetensors", "vectors.safetensors", "lexicon.txt", "english.txt")
_CONFIG = "model.json"
"""It names the weights by their checksum, so it changes with them."""

log = logging.getLogger("fabula")


@dataclass
class Profiler:
    """Imports the model only when there is something to compute."""

    database: Database
    wanted: str | None
    """A model's folder, or `SHIPPED`. By default, whichever the library has."""
    remember: bool = True
    """If not, a model other than the library's own works on a copy of it."""

    def refresh(self) -> None:
        """Compute every profile again, if anything that they depend on has changed."""
        if self._is_fresh():
            return
        self.check_model()
        own = (self.database.setting("model") or {}).get("folder", self._folder())
        if lent := not self.remember and own != self._folder():
            log.info(f"{self.database.path}: keeps its own model; `library add --model` changes it")
        with self.database.refreshing(on_a_copy=lent):
            if self._is_fresh():  # another process did it while this one waited
                return
            folder = self._folder()
            tagger = self._tagger(folder)
            if size := self.database.value("SELECT count(*) FROM stories"):
                log.info(f"{self.database.path}: the model changed; updating {size:,} stories")
            model = {"folder": folder, "checksum": _checksum(folder)} | _described(tagger)
            if _basis(model) != _basis(self.database.setting("model") or {}):
                self.database.execute("DELETE FROM settings WHERE NOT lasting")
            self.database.set_setting("model", model)
            self.write(Store(self.database).batches())

    def check_model(self) -> None:
        """Refuse a bad model before a file is made for it, or another writer waited for."""
        if self.wanted:
            self._tagger(self.wanted)

    def profile(self, records: Sequence[Record]) -> tuple[Profiles, list[str | None]]:
        return _profile(records, self._tagger(self._folder()))

    def write(
        self, batches: Iterable[Numbered], jobs: int | None = None, cluster: "Cluster | None" = None
    ) -> Counter[str]:
        """Profile and store stories. Gives how many could not be judged, for each reason."""
        work, skipped = _work(self._tagger(self._folder())), Counter[str]()
        batches = filter(None, batches)
        for done in cluster.map(work, batches) if cluster else map_in_threads(work, batches, jobs):
            for number, profile, reason in done:
                sql = "UPDATE stories SET skipped = ? WHERE number = ?"
                if self.database.execute(sql, reason, number).rowcount:  # it may have been merged
                    self.database.execute("REPLACE INTO profiles VALUES (?, ?)", number, profile)
                if reason:
                    skipped[reason] += 1
        return skipped

    def _folder(self) -> str:
        folder: str = self.wanted or (self.database.setting("model") or {}).get("folder", SHIPPED)
        return folder

    def _is_fresh(self) -> bool:
        stored, folder = self.database.setting("model"), self._folder()
        if not stored or (stored["folder"], stored["data"]) != (folder, _data_checksum()):
            return False
        # Without its model, a library still answers about the stories that it has.
        checksum = _checksum(folder)
        return checksum == stored["checksum"] or (checksum is None and not self.wanted)

    def _tagger(self, folder: str) -> "Tagger":
        if (checksum := _checksum(folder)) is None and not self.wanted:
            raise ModelError(
                f"{self.database.path}: its model is no longer at {folder}; "
                f"give its new place with --model, or use --model {SHIPPED}"
            )
        return _load(folder, checksum)


@lru_cache(2)
def _work(tagger: "Tagger") -> Callable[[Numbered], list[tuple[int, bytes, str | None]]]:
    """The same function for a model each time, so that a worker gets it once."""
    from fabula.tagging.models import Portable

    return partial(_profile_rows, Portable(tagger))


def _profile_rows(model: "Portable", batch: Numbered) -> list[tuple[int, bytes, str | None]]:
    made, reasons = _profile([record for _, record in batch], model.tagger)
    rows = map(bytes, made.view("u1").reshape(len(made), -1))
    return list(zip([number for number, _ in batch], rows, reasons, strict=True))


def _profile(records: Sequence[Record], tagger: "Tagger") -> tuple[Profiles, list[str | None]]:
    from fabula.similarity.profiling import Subject, profile

    return profile([Subject(r.synopsis, r.script, r.genres) for r in records], tagger)


@lru_cache(2)
def _load(folder: str, checksum: int | None) -> "Tagger":
    from fabula.tagging.models import as_tagger

    return as_tagger(None if folder == SHIPPED else folder)


def _described(tagger: "Tagger") -> dict[str, Any]:
    """What a library must know of its model to answer without it."""
    from fabula.similarity.profiling import compared_by
    from fabula.tagging.choosing import IMPLIES

    compared, names = compared_by(tagger), tagger.classes_
    implied = {names[i]: names[row == IMPLIES].tolist() for i, row in enumerate(tagger.overlaps)}
    return {
        "data": _data_checksum(),
        "basis": _basis_checksum(),
        "tags": compared.classes_.tolist(),
        "prior": compared.prior_.tolist(),
        "labels": names.tolist(),
        "implies": {tag: broader for tag, broader in implied.items() if broader},
    }


def _basis(model: dict[str, Any]) -> tuple[object, ...]:
    """What a taxonomy rests on. Version 1.0 kept it as `data`."""
    return model.get("folder"), model.get("checksum"), model.get("basis", model.get("data"))


def _checksum(folder: str) -> int | None:
    """Of the model by which stories compare."""
    try:
        path = _DATA / "mpst" if folder == SHIPPED else Path(folder)
        return zlib.crc32((path / _CONFIG).read_bytes())
    except OSError:
        return None


def _basis_checksum() -> str:
    return f"{profiles.VERSION}-{_shipped_checksum():08x}"


def _data_checksum() -> str:
    """Of all that is shipped and goes into a profile."""
    return f"{_basis_checksum()}-{_labels_checksum():08x}"


@lru_cache(1)
def _labels_checksum() -> int:
    return zlib.crc32((_DATA / "tagger" / _CONFIG).read_bytes())


@lru_cache(1)
def _shipped_checksum() -> int:
    checksum = _checksum(SHIPPED) or 0
    for name in _DATA_FILES:
        checksum = zlib.crc32((_DATA / name).read_bytes(), checksum)
    return checksum
