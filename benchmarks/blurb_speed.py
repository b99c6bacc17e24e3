"""Tagging 100,000 blurbs, and training on 1,000 rows, beside the peers. All are whole processes."""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import polars as pl
from common import FABULA, print_table, race, read_mpst, run_process
from encoder_peers import model2vec
from peers import TfidfLogistic

import fabula
from fabula.readers.tables.columns import Columns
from fabula.tagging.corpus import Corpus, read_corpus

BLURBS, TRAINING_ROWS = 100_000, 1000
HERE = Path(__file__).parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("model2vec", type=Path, help="a folder to keep its distilled model in")
    arguments = parser.parse_args()
    model2vec(arguments.model2vec)
    with tempfile.TemporaryDirectory() as name:
        mpst = read_mpst(arguments.data / "mpst/mpst_full_data.csv.gz")
        time_training("mpst", mpst.split("train"), mpst.split("test"), Path(name))
        for catalogue in ("subgenres", "books"):
            corpus = read_corpus(arguments.data / f"blurbs/{catalogue}.csv.gz", Columns())
            odd = np.arange(len(corpus)) % 2 == 1
            time_training(catalogue, corpus.where(~odd), corpus.where(odd), Path(name))
        time_tagging(arguments.data, arguments.model2vec, Path(name))


def time_training(name: str, taught: Corpus, judges: Corpus, folder: Path) -> None:
    """Both learn the tags that ten of the rows or more have."""
    texts, table = list(taught.texts)[:TRAINING_ROWS], folder / "rows.csv"
    uses = Counter(tag for row in taught.tags[:TRAINING_ROWS] for tag in row)
    tags, true = (
        [[tag for tag in row if uses[tag] >= 10] for row in rows]
        for rows in (taught.tags[:TRAINING_ROWS], judges.tags)
    )
    cells = ["|".join(row) or "none" for row in tags]
    pl.DataFrame({"plot_synopsis": texts, "tags": cells}).write_csv(table)
    ours = [*FABULA, "train", table, "-o", folder / name]
    theirs = [sys.executable, HERE / "peer_process.py", "logistic_regression", table]
    race(
        f"Training on {name}",
        {
            "Fabula": lambda: run_process(*ours).seconds,
            "scikit-learn": lambda: run_process(*theirs).seconds,
        },
    )
    models = {"Fabula": folder / name, "scikit-learn": TfidfLogistic().fit(texts, tags)}
    results = {n: fabula.evaluate(judges.texts, true, model=m) for n, m in models.items()}
    rows = (
        [n, r.top[5]["f1"].value, f"{r.mean_average_precision:.3f}"] for n, r in results.items()
    )
    print_table([name, "F1@5", "Mean average precision"], rows)


def time_tagging(data: Path, static_model: Path, folder: Path) -> None:
    """The blurbs are those of three catalogues, repeated, each made distinct by a number."""
    columns = {"netflix": "description", "subgenres": "overview", "keywords": "overview"}
    texts = [t for n, c in columns.items() for t in pl.read_csv(data / f"blurbs/{n}.csv.gz")[c]]
    blurbs = [f"{texts[number % len(texts)]} ({number})" for number in range(BLURBS)]
    table, output = folder / "blurbs.csv", folder / "out.jsonl"
    pl.DataFrame({"id": range(BLURBS), "description": blurbs}).write_csv(table)
    peer = [sys.executable, HERE / "encoder_peers.py"]
    ours = [*FABULA, "tag", table, "-o", output]
    race(
        "Tagging",
        {
            "Fabula": lambda: run_process(*ours).seconds,
            "model2vec": lambda: run_process(*peer, static_model, table, output).seconds,
        },
    )
    runs = {"Fabula": run_process(*ours), "MiniLM": run_process(*peer, "minilm", table, output)}
    rows = ([name, f"{run.seconds:.2f}", round(run.megabytes)] for name, run in runs.items())
    print_table(["Tagging, one run", "Seconds", "Peak MB"], rows)


if __name__ == "__main__":
    main()
