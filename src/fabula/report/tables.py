"""`fabula.to_table`."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import pyarrow as pa

from fabula.characters import exports as casts
from fabula.characters.results import Cast
from fabula.emotion import exports as flows
from fabula.emotion.results import Flow
from fabula.errors import InputError
from fabula.library.results import Comparison, Entry, Match
from fabula.tagging import catalogue
from fabula.tagging.results import Tagging
from fabula.tagging.selection import Selection
from fabula.tagging.vocabulary import Definition
from fabula.taxonomy.results import Placement, Taxonomy

_KINDS = {Tagging, Flow, Cast, Placement, Entry, Match, Comparison, Definition}


def to_table(results: Any, *, edges: bool = False) -> pa.Table:
    """Results of one kind as an Arrow table, for `.to_pandas()` or `polars.DataFrame(...)`.

    Tags, flows and casts get the columns that their commands write to Parquet, and a text
    without an id gets its number, from 1. Other results get a row each, with their fields.

    Args:
        results: One or many, of `tag`, `emotions`, `cast`, `story_type`, a taxonomy or a library.
        edges: For casts, a row for each edge rather than for each character.
    """
    if isinstance(results, Taxonomy):
        results = results.placements()
    is_many = isinstance(results, Iterable) and not hasattr(results, "_fields")
    every = list(results) if is_many else [results]
    every = [result for item in every for result in (item if isinstance(item, list) else [item])]
    kinds = {type(result) for result in every}
    if len(kinds) > 1 or not kinds <= _KINDS:
        found = " and ".join(sorted(kind.__name__ for kind in kinds))
        raise InputError(f"expected results for stories, all of one kind, not {found}")
    if kinds == {Tagging}:
        explain = any(result.evidence is not None for result in every)
        asked = Selection(explain=explain, genres=any(r.genres is not None for r in every))
        return catalogue.as_table(catalogue.Tagged(_numbered(every)), asked, flat=False)
    if kinds == {Flow}:
        return flows.as_table(_numbered(every))
    if kinds == {Cast}:
        tabulate = casts.edge_table if edges else casts.character_table
        return pa.concat_tables(map(tabulate, _numbered(every)))
    records = [result.to_dict() for result in every]
    names = dict.fromkeys(name for record in records for name in record)
    return pa.table({name: [record.get(name) for record in records] for name in names})


def _numbered(results: list[Any]) -> list[Any]:
    return [replace(r, id=str(n)) if r.id is None else r for n, r in enumerate(results, 1)]
