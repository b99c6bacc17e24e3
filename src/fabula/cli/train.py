"""`fabula train`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from fabula.cli import options
from fabula.cli.messages import log, show_steps
from fabula.errors import InputError
from fabula.text.plurals import counted

if TYPE_CHECKING:
    from fabula.tagging.base import Tagger

# As `tagging.models` lists them, which imports Numba. A test keeps the two alike.
_METHODS = [
    "encoder",
    "default",
    "frequent",
    "random",
    "handcrafted",
    "cnn",
    "cnn-weighted",
    "cnn-fe",
]


@click.command()
@click.argument("table", type=options.PATH)
@click.option(
    "-o", "--output", type=options.PATH, required=True, metavar="DIR", help="The model's folder."
)
@click.option(
    "--method",
    type=click.Choice(_METHODS),
    help="The kind of model. All but encoder and the baselines, frequent and random, need the "
    "train extra.  [default: encoder; with --epochs, default]",
)
@click.option(
    "--epochs",
    type=click.IntRange(1),
    metavar="N",
    help="Passes over the rows; for a CNN, the most.",
)
@click.option(
    "--seed",
    type=click.IntRange(0, 2**32 - 1),
    default=0,
    metavar="N",
    show_default=True,
    help="For every random choice.",
)
@click.option(
    "--refit/--no-refit",
    default=None,
    help="Train again with the held-out rows.  [default: unless they are a val split]",
)
@click.option(
    "--lexicon",
    type=options.PATH,
    metavar="FILE",
    help="For cnn-fe and handcrafted: NRC's TSV, or nrclex's JSON.  [default: Fabula's own]",
)
@click.option(
    "--vectors",
    type=options.PATH,
    metavar="FILE",
    help="For the CNNs and handcrafted: word vectors, as fastText's .vec.",
)
@options.encoding
@options.column_names("text", "tags", "genres", "split")
def train(
    table: Path,
    output: Path,
    method: str | None,
    epochs: int | None,
    seed: int,
    refit: bool | None,
    lexicon: Path | None,
    vectors: Path | None,
    encoding: str | None,
    **column_names: str | None,
) -> None:
    """Learn your own tags from a table.

    TABLE has a column of text and one of tags. Three examples of a tag already help. Write `none`
    in a row that has none of the tags; a column `rejected` may name tags that are wrong for a row.

    Quality is reported on held-out rows: those whose split is val, or else a random fifth. Rows
    whose split is test are never used.

    The method `default` is a network for tables of many thousand rows. The methods handcrafted,
    cnn, cnn-weighted and cnn-fe are those of the Folksonomication paper.
    A CNN that is interrupted resumes when the same command is run again.
    """
    from fabula.cli.quality import print_quality
    from fabula.cli.terminal import open_console
    from fabula.tagging import training
    from fabula.tagging.card import model_card
    from fabula.tagging.corpus import read_corpus
    from fabula.tagging.models import METHODS, check_destination, save_model
    from fabula.tagging.paper.checkpoints import clear_checkpoints

    method = method or ("default" if epochs else "encoder")
    tagger = METHODS[method]()
    files = {name: str(path) for name, path in [("lexicon", lexicon), ("vectors", vectors)] if path}
    if unused := files.keys() - tagger.get_params():
        raise click.UsageError(f"--method {method} has no use for --{min(unused)}")
    check_destination(output)
    corpus = read_corpus(table, options.chosen_columns(column_names, "tags"), encoding)
    checkpoints = Path(f"{output.absolute()}.checkpoints")
    _set_known(tagger, epochs=epochs, seed=seed, checkpoints=str(checkpoints), **files)
    try:
        with show_steps():
            result = training.train(tagger, corpus, refit, seed)
    except InputError as error:
        raise InputError(f"{table}: {error}") from error
    # Models get passed around, so one keeps no path of the machine that trained it.
    _set_known(result.tagger, checkpoints="", **{k: Path(path).name for k, path in files.items()})
    save_model(result.tagger, output, model_card(result, f"`{table.name}`"))
    if "checkpoints" in tagger.get_params():
        clear_checkpoints(checkpoints)
    if result.quality:
        with open_console() as console:
            print_quality(console, result.quality, "Held-out rows", "the most frequent tags", 15)
    log.info(f"Saved a model of {counted(len(result.tagger.classes_), 'tag')} in {output}")


def _set_known(tagger: "Tagger", **given: object) -> None:
    """Set those that the tagger has, and that are not None."""
    tagger.set_params(**{n: given[n] for n in tagger.get_params() if given.get(n) is not None})
