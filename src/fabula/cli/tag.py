"""`fabula tag`."""

import math
from pathlib import Path

import click

from fabula.cli import options

_FORMATS = ("table", "jsonl", "csv", "tsv", "parquet")


@click.command()
@click.argument("arguments", metavar="INPUT...", nargs=-1, required=True)
@click.option(
    "-k",
    type=click.IntRange(1),
    metavar="N",
    help="The most tags for a story.  [default: 5; no limit with --threshold]",
)
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    metavar="P",
    help="The tags that score this much; 0 drops none.  [default: those that the text supports]",
)
@options.own_tags
@options.diverse
@click.option("--explain", is_flag=True, help="Give the sentences that show each tag.")
@click.option("--genres", is_flag=True, help="Also predict genres.")
@click.option("--keep-columns", is_flag=True, help="Carry a table's other columns through.")
@click.option("--only-missing", is_flag=True, help="Leave rows that have tags as they are.")
@options.model
@options.running(_FORMATS)
@options.column_names("text", "id", "title", "tags")
def tag(
    run: options.Run,
    k: int | None,
    threshold: float | None,
    tags: tuple[str, ...],
    vocabulary: str | None,
    diverse: bool,
    explain: bool,
    genres: bool,
    keep_columns: bool,
    only_missing: bool,
    model: Path | None,
    **column_names: str | None,
) -> None:
    """Tag stories, with the tags that `fabula vocabulary` lists or with your own.

    INPUT is a synopsis, a screenplay, subtitles, a table (CSV, TSV, JSON Lines, Parquet, xlsx),
    a folder, a pattern, a URL, or - for standard input.
    """
    if run.kind == "parquet" and run.to_terminal:
        raise click.UsageError("Parquet is not for a terminal; give -o FILE")
    if threshold is not None and math.isnan(threshold):  # which every range lets through
        raise click.BadParameter("give a number from 0 to 1", param_hint="--threshold")
    if run.kind == "table" and keep_columns:
        raise click.UsageError("--keep-columns needs --format jsonl, csv or parquet, or -o FILE")
    options.check_own_tags(model, tags, vocabulary)
    if isinstance(run.file, Path) and vocabulary:
        options.refuse_overwriting(run.file, [vocabulary])

    from fabula.cli.jobs import TagJob
    from fabula.cli.watching import Watch
    from fabula.errors import ModelError
    from fabula.tagging.models import Portable, as_tagger, genre_tagger
    from fabula.tagging.selection import Selection

    tagger = as_tagger(model, tags or None, vocabulary)
    selection = Selection(k, threshold, diverse, explain, genres)
    if genres and not len(genre_tagger(tagger).genres_):
        raise ModelError(f"{model}: this model knows no genres; train it with a genres column")
    columns = options.chosen_columns(column_names)
    job = TagJob(run.kind, columns, Portable(tagger), selection, keep_columns, only_missing)
    Watch(job, run).perform().finish()
