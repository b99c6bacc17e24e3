"""`fabula evaluate`."""

import json
from pathlib import Path

import click

from fabula.cli import options
from fabula.errors import InputError

_FORMATS = ("table", "json")


@click.command()
@click.argument("table", type=options.PATH)
@click.option(
    "--split", metavar="NAME", help="A split, or all.  [default: test, if the table has splits]"
)
@options.own_tags
@options.model
@click.option("--against", type=options.PATH, metavar="DIR", help="A model to compare it with.")
@options.diverse
@options.output
@options.output_format(_FORMATS)
@options.encoding
@options.column_names("text", "tags", "split")
def evaluate(
    table: Path,
    split: str | None,
    tags: tuple[str, ...],
    vocabulary: str | None,
    model: Path | None,
    against: Path | None,
    diverse: bool,
    output: Path | None,
    kind: str | None,
    encoding: str | None,
    **column_names: str | None,
) -> None:
    """Measure a model against a table's tags.

    TABLE has a column of text and one of tags. Gives micro-F1, tag recall and tags learned at 3, 5
    and 10 tags, with 95% bootstrap intervals, and figures for each tag. A row whose tags are
    `none` counts; a blank one is left out. Without --model, the table's tags are scored by name.
    """
    kind = options.choose_format(_FORMATS, kind, output)
    options.check_own_tags(model, tags, vocabulary)
    options.refuse_overwriting(output, filter(None, [table, vocabulary]))

    from fabula.cli.quality import print_quality
    from fabula.cli.terminal import open_console
    from fabula.tagging import evaluation
    from fabula.tagging.corpus import read_corpus
    from fabula.tagging.models import load_model
    from fabula.writers.destination import open_destination

    tagger, other = (load_model(folder) if folder else None for folder in (model, against))
    corpus = read_corpus(table, options.chosen_columns(column_names, "tags"), encoding)
    split = split or ("test" if corpus.splits.any() else "all")
    try:
        corpus = corpus if split == "all" else corpus.split(split)
        quality = evaluation.evaluate(
            corpus.texts,
            corpus.tags,
            model=tagger,
            against=other,
            diverse=diverse,
            names=tags or None,
            vocabulary=vocabulary,
            rejected=corpus.rejected,
        )
    except InputError as error:
        raise InputError(f"{table}: {error}") from error

    title = "All rows" if split == "all" else f"Split {split}"
    if kind == "table":
        with open_console(output) as console:
            print_quality(console, quality, title, str(against))
    else:
        with open_destination(output) as stream:
            stream.write(
                json.dumps({"split": split, **quality.to_dict()}, indent=2).encode() + b"\n"
            )
