"""`fabula tag`."""

import math
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from fabula.cli import options
from fabula.cli.messages import Failures
from fabula.cli.watching import Watch

if TYPE_CHECKING:
    from fabula.tagging.catalogue import Tagged
    from fabula.tagging.selection import Selection

_FORMATS = {
    "table": (".txt",),
    "jsonl": (".jsonl", ".ndjson"),
    "csv": (".csv",),
    "tsv": (".tsv",),
    "parquet": (".parquet",),
}


@click.command()
@click.argument("arguments", metavar="INPUT...", nargs=-1, required=True)
@click.option(
    "-k",
    type=click.IntRange(1),
    metavar="N",
    help="The most tags for a story.  [default: 5; no limit with --threshold]",
)
@click.option(
    "--threshold", type=click.FloatRange(0, 1), metavar="P", help="Only tags that score this much."
)
@options.diverse
@click.option("--explain", is_flag=True, help="Give the sentences that most raise each tag.")
@click.option("--genres", is_flag=True, help="Also predict genres.")
@click.option("--keep-columns", is_flag=True, help="Carry a table's other columns through.")
@click.option("--only-missing", is_flag=True, help="Leave rows that have tags as they are.")
@options.model
@options.output
@options.output_format(_FORMATS)
@options.jobs
@options.encoding
@options.column_names("text", "id", "title", "tags")
def tag(
    arguments: tuple[str, ...],
    k: int | None,
    threshold: float | None,
    diverse: bool,
    explain: bool,
    genres: bool,
    keep_columns: bool,
    only_missing: bool,
    model: Path | None,
    output: Path | None,
    kind: str | None,
    jobs: int | None,
    encoding: str | None,
    **column_names: str | None,
) -> None:
    """Tag stories.

    INPUT is a synopsis, a screenplay, subtitles, a table (CSV, TSV, JSON Lines, Parquet, xlsx),
    a folder, or - for standard input.
    """
    kind = options.choose_format(_FORMATS, kind, output)
    to_terminal = output is None and sys.stdout.isatty()
    if kind == "parquet" and to_terminal:
        raise click.UsageError("Parquet is not for a terminal; give -o FILE")
    if threshold is not None and math.isnan(threshold):  # which every range lets through
        raise click.BadParameter("give a number from 0 to 1", param_hint="--threshold")
    if kind == "table" and keep_columns:
        raise click.UsageError("--keep-columns needs --format jsonl, csv or parquet, or -o FILE")

    from fabula.errors import ModelError
    from fabula.readers.inputs import Inputs
    from fabula.tagging.catalogue import Tagged, tag_batches
    from fabula.tagging.models import load_model
    from fabula.tagging.selection import Selection
    from fabula.writers.destination import open_destination

    failures = Failures()
    inputs = Inputs(arguments, failures, encoding)
    options.refuse_overwriting(output, inputs.files)
    tagger, selection = load_model(model), Selection(k, threshold, diverse, explain, genres)
    if genres and not len(tagger.genres_):
        raise ModelError(f"{model}: this model knows no genres; train it with a genres column")
    batches = tag_batches(
        inputs.batches(options.chosen_columns(column_names)),
        tagger,
        selection,
        keep_columns=keep_columns,
        only_missing=only_missing,
        jobs=jobs,
    )
    watch = Watch(inputs, failures, "Tagging", quiet=to_terminal)
    with open_destination(output) as stream:
        watched = watch.over(batches, lambda batch: batch.results, Tagged([]))
        _write(watched, stream, kind, selection, keep_columns, to_terminal)
    watch.finish()


def _write(
    batches: Iterable["Tagged"],
    stream: BinaryIO,
    kind: str,
    selection: "Selection",
    keep_columns: bool,
    to_terminal: bool,
) -> None:
    if kind == "table":
        from fabula.cli.tag_table import write_tag_table

        write_tag_table((batch.results for batch in batches), stream, to_terminal)
    elif kind == "jsonl":
        from fabula.writers.jsonl import write_jsonl

        write_jsonl((batch.records() for batch in batches), stream)
    else:
        from fabula.tagging.catalogue import as_table
        from fabula.writers.tables import with_one_schema, write_table

        tables = (as_table(batch, selection, flat=kind != "parquet") for batch in batches)
        write_table(with_one_schema(tables) if keep_columns else tables, stream, kind)
