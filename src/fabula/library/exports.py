"""A library's stories as a table that `add` takes back whole."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from fabula.library.records import Record
from fabula.library.results import Entry
from fabula.library.scripts import script_from_json, script_to_json

if TYPE_CHECKING:
    import pyarrow as pa

COLUMN = "fabula"
"""It holds what no usual column can: a script, and where a story without an id came from."""

_DEFUSED = re.compile(r"^'(?=[=+\-@\t\r])")


def exported(record: Record, entry: Entry) -> dict[str, Any]:
    """Predictions have columns of their own, so that they never come back as given."""
    rest: dict[str, Any] = {"id_given": record.id_given, "origins": record.origins}
    if record.script:
        rest["script"] = script_to_json(record.script)
    return {
        "id": record.id,
        "title": record.shown_title,
        "year": record.year,
        "genres": record.genres,
        "tags": record.tags,
        "predicted_genres": entry.genres if entry.genres_predicted else (),
        "predicted_tags": entry.tags,
        "skipped": entry.skipped,
        "synopsis": record.synopsis,
        COLUMN: rest,
    }


def imported(record: Record, cell: str, from_csv: bool) -> Record:
    """Raises KeyError, TypeError or ValueError if `cell` is not as `exported` gave it."""
    rest = json.loads(cell)
    if from_csv:  # the apostrophes that keep a spreadsheet from running a cell
        id, title, synopsis = (
            _DEFUSED.sub("", text or "") for text in (record.id, record.title, record.synopsis)
        )
        record = replace(record, id=id, title=title or None, synopsis=synopsis)
    origins = tuple(map(str, rest["origins"])) or record.origins
    return replace(
        record,
        id_given=record.id_given and (bool(rest["id_given"]) or not origins),
        origins=origins,
        script=script_from_json(rest["script"]) if "script" in rest else None,
    )


def as_tables(batches: Iterator[list[dict[str, Any]]]) -> Iterator["pa.Table"]:
    """With lists as JSON, which keeps a tag that has a comma in one piece."""
    import pyarrow as pa

    names = "id title year genres tags predicted_genres predicted_tags skipped synopsis".split()
    schema = pa.schema({n: pa.int64() if n == "year" else pa.string() for n in (*names, COLUMN)})
    yield schema.empty_table()
    for rows in batches:
        cells = [{name: _cell(value) for name, value in row.items()} for row in rows]
        yield pa.Table.from_pylist(cells, schema)


def _cell(value: Any) -> Any:
    if not isinstance(value, tuple | dict):
        return value
    return json.dumps(value, ensure_ascii=False) if value else None
