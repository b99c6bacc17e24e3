"""`fabula train`."""

from pathlib import Path

import click

from fabula.cli import options
from fabula.cli.messages import log, show_steps
from fabula.errors import InputError


@click.command()
@click.argument("table", type=options.PATH)
@click.option(
    "-o", "--output", type=options.PATH, required=True, metavar="DIR", help="The model's folder."
)
@click.option(
    "--method",
    type=click.Choice(["default", "frequent", "random"]),
    default="default",
    show_default=True,
)
@click.option("--epochs", type=click.IntRange(1), metavar="N", help="Passes over the rows.")
@click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), default=0, metavar="N", show_default=True
)
@click.option(
    "--refit/--no-refit",
    default=None,
    help="Train again with the held-out rows.  [default: unless they are a val split]",
)
@options.encoding
@options.column_names("text", "tags", "genres", "split")
def train(
    table: Path,
    output: Path,
    method: str,
    epochs: int | None,
    seed: int,
    refit: bool | None,
    encoding: str | None,
    **column_names: str | None,
) -> None:
    """Learn your own tags from a table.

    Quality is reported on held-out rows: those whose split is val, or else a random fifth. Rows
    whose split is test are never used. A row without tags is unlabelled, not negative.
    """
    from fabula.cli.quality import print_quality
    from fabula.cli.terminal import open_console
    from fabula.tagging import training
    from fabula.tagging.card import model_card
    from fabula.tagging.corpus import read_corpus
    from fabula.tagging.models import METHODS, check_destination, save_model

    check_destination(output)
    corpus = read_corpus(table, options.chosen_columns(column_names, "tags"), encoding)
    tagger = METHODS[method]()
    given = {"epochs": epochs, "seed": seed}
    tagger.set_params(**{n: given[n] for n in tagger.get_params() if given.get(n) is not None})
    try:
        with show_steps():
            result = training.train(tagger, corpus, refit, seed)
    except InputError as error:
        raise InputError(f"{table}: {error}") from error
    save_model(result.tagger, output, model_card(result, f"`{table.name}`"))
    with open_console() as console:
        print_quality(
            console, result.quality, "Held-out rows", "the most frequent tags", most_tags=15
        )
    log.info(f"Saved a model of {len(result.tagger.classes_):,} tags in {output}")
