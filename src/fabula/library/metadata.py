"""A table of titles, years, genres and ids, for files or for another table's rows."""

import json
import logging
import sqlite3
import unicodedata
from dataclasses import replace
from pathlib import Path

from fabula.labels import genre_name, parse_labels, parse_tags
from fabula.library.records import Record, origin_of, parse_year, storable
from fabula.readers.decoding import stem_of
from fabula.readers.tables import read_table_file
from fabula.readers.tables.columns import USUAL_NAMES, Columns

_FILE = ("file", "filename", "file_name", "path")
_FACTS = ("id", "title", "year", "genres", "tags")
_COLUMNS = Columns(
    required=("file or id",),
    usual={"file or id": _FILE + USUAL_NAMES["id"], "file": _FILE}
    | {role: USUAL_NAMES[role] for role in _FACTS},
)

log = logging.getLogger("fabula")


class Metadata:
    """Its rows wait in a temporary database, since it may list every film there is."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path, self.matched, self.unmatched = path, 0, 0
        self._takers: dict[tuple[int, bool], str] = {}
        self._rows = sqlite3.connect("")
        self._rows.execute("CREATE TABLE facts (file TEXT, id TEXT, cells TEXT)")
        for rows in read_table_file(path, _COLUMNS, encoding):
            facts = zip(rows.field("file"), *map(rows.field, _FACTS), strict=True)
            self._rows.executemany(
                "INSERT INTO facts VALUES (?, ?, ?)",
                ((_file_key(file), id.strip(), json.dumps(cells)) for file, id, *cells in facts),
            )
        self._rows.executescript(
            "CREATE INDEX by_file ON facts (file); CREATE INDEX by_id ON facts (id)"
        )

    def __enter__(self) -> None:
        pass

    def __exit__(self, *error: object) -> None:
        self._rows.close()
        if self.unmatched:
            total = self.matched + self.unmatched
            log.warning(f"{self.path}: has no row for {self.unmatched:,} of {total:,} stories")

    def completed(self, record: Record, file: str | None = None) -> Record:
        """With the facts of its row, which is found by `file` or else by its id."""
        row = self._row_of_file(record, file) if file else None
        if row is None and record.id_given:
            row = self._row("id", record.id)
        self.matched += row is not None
        self.unmatched += row is None
        if row is None:
            return record
        _, id, cells = row
        record = record.updated(described(record, *json.loads(cells)))
        return replace(record, id=id, id_given=True) if id else record

    def _row_of_file(self, record: Record, file: str) -> tuple[int, str, str] | None:
        """The row that gives the most of the file's path; else its name without the extension."""
        parts = _file_key(file).split("/")
        names = ["/".join(parts[start:]) for start in range(len(parts))]
        rows = (self._row("file", name) for name in (*names, _file_key(stem_of(file))))
        row = next(filter(None, rows), None) or self._row("id", stem_of(file))
        if row and row[1]:
            taker = self._takers.setdefault((row[0], bool(record.script)), origin_of(file))
            if taker != origin_of(file):  # under one id, this would overwrite that
                log.warning(
                    f"{self.path}: one row fits both {taker} and {file}; give their folders"
                )
                return None
        return row

    def _row(self, column: str, value: str) -> tuple[int, str, str] | None:
        sql = f"SELECT rowid, id, cells FROM facts WHERE {column} = ? ORDER BY rowid DESC"
        row: tuple[int, str, str] | None = self._rows.execute(sql, (value,)).fetchone()
        return row if value else None


def described(record: Record, title: str, year: str, genres: str, tags: str) -> Record:
    """With the facts of a table's cells, and no others."""
    return replace(
        record,
        title=title.strip() or None,
        year=parse_year(year),
        genres=tuple(dict.fromkeys(map(genre_name, parse_labels(genres)))) if genres else (),
        tags=tuple(parse_tags(tags)) if tags else (),
    )


def _file_key(name: str) -> str:
    """The same on every system: macOS decomposes accents, and Windows leans its slashes."""
    parts = unicodedata.normalize("NFC", storable(name)).strip().replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", ".", "..")).casefold()
