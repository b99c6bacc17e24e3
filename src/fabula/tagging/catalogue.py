"""Tagging a stream of files and tables, and the records that come of it."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from fabula.labels import parse_tags, split_labels
from fabula.parallel import map_in_threads
from fabula.readers.inputs import Batch, parts_of
from fabula.tagging.base import Tagger
from fabula.tagging.results import Tagging
from fabula.tagging.selection import Selection

if TYPE_CHECKING:
    import pyarrow as pa

    from fabula.readers.tables.rows import Rows

_OWN_NAMES = ("id", "title", "tags", "scores", "evidence", "predicted_genres", "skipped")
_MOST_TAGS = 100_000
"""In one batch of results."""


@dataclass(frozen=True)
class Tagged:
    """A batch of results, with what is carried through from its table."""

    results: list[Tagging]
    carried: dict[str, "pa.ChunkedArray"] = field(default_factory=dict)
    own_tags: dict[int, str] = field(default_factory=dict)
    """The cells of the rows that keep the tags they came with."""

    def records(self) -> list[dict[str, Any]]:
        records = [result.to_dict() for result in self.results]
        for name, column in self.carried.items():
            from fabula.readers.tables.cells import column_values

            for record, value in zip(records, column_values(column), strict=True):
                record[name] = value
        return records


def tag_batches(
    batches: Iterable[Batch],
    tagger: Tagger,
    selection: Selection,
    *,
    keep_columns: bool = False,
    only_missing: bool = False,
    jobs: int | None = None,
) -> Iterator[Tagged]:
    """Tag batches on several threads while the next ones are read. Order is kept."""

    def tag(batch: Batch) -> Tagged:
        results = selection.apply(tagger, *parts_of(batch))
        if isinstance(batch, list):
            return Tagged(results)
        own_tags = _restore_own_tags(batch, results) if only_missing else {}
        return Tagged(results, _carried(batch, only_missing) if keep_columns else {}, own_tags)

    size = _MOST_TAGS // selection.most_tags(tagger)
    return map_in_threads(tag, (part for batch in batches for part in _cut(batch, size)), jobs)


def as_table(tagged: Tagged, selection: Selection, flat: bool) -> "pa.Table":
    """A row for each story. Where cells must be `flat` text, lists are joined by `|`."""
    import pyarrow as pa

    def lists(rows: list[Any], kind: pa.DataType) -> pa.Array:
        return pa.array(map(_joined, rows), pa.string()) if flat else pa.array(rows, pa.list_(kind))

    results = tagged.results
    tags: list[Any] = [result.names for result in results]
    for row, cell in tagged.own_tags.items() if flat else ():
        tags[row] = cell
    columns = {
        "id": pa.array([result.id for result in results], pa.string()),
        "title": pa.array([result.title for result in results], pa.string()),
        "tags": lists(tags, pa.string()),
        "scores": lists([result.scores for result in results], pa.float64()),
    }
    if selection.explain:
        columns["evidence"] = pa.array(
            [r.evidence for r in results], pa.list_(pa.list_(pa.string()))
        )
    if selection.genres:
        columns["predicted_genres"] = lists([list(r.genres or ()) for r in results], pa.string())
    columns["skipped"] = pa.array([result.skipped for result in results], pa.string())
    return pa.table(columns | tagged.carried)


def _cut(batch: Batch, size: int) -> Iterator[Batch]:
    for at in range(0, len(batch), size):
        if isinstance(batch, list):
            yield batch[at : at + size]
        else:
            yield replace(batch, table=batch.table.slice(at, size), first=batch.first + at)


def _joined(items: list[Any] | str) -> str:
    """A cell that `parse_labels` reads back."""
    if isinstance(items, str):
        return items
    cell = "|".join(str(item) for item in items if item is not None)
    is_plain = "," not in cell and ";" not in cell and cell.count("|") < max(len(items), 1)
    return cell if is_plain else json.dumps(items, ensure_ascii=False)


def _restore_own_tags(rows: "Rows", results: list[Tagging]) -> dict[int, str]:
    cells = {}
    for row, (cell, result) in enumerate(zip(rows.field("tags"), results, strict=True)):
        if (names := split_labels(cell)) or parse_tags(cell):  # which may say "none"
            cells[row] = cell
            results[row] = Tagging(
                result.id, result.title, names, [None for _ in names], genres=result.genres
            )
    return cells


def _carried(rows: "Rows", only_missing: bool) -> dict[str, "pa.ChunkedArray"]:
    """The table's columns, but for those that the results repeat. A clash gets `input_`."""
    repeated = ("id", "title", "tags") if only_missing else ("id", "title")
    carried = {}
    for name, column in zip(rows.table.column_names, rows.table.columns, strict=True):
        if name.lower() in repeated and rows.columns.get(name.lower()) == name:
            continue
        renamed = name
        while renamed.lower() in _OWN_NAMES or (
            renamed != name and renamed in rows.table.column_names
        ):
            renamed = f"input_{renamed}"
        carried[renamed] = column
    return carried
