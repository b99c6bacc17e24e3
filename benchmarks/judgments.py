"""People's judgments of pairs of films ("more like this"), joined to MPST."""

import argparse
import csv
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fabula.readers.tables.columns import Columns
from fabula.similarity.paper import Values
from fabula.similarity.profiling import Subject
from fabula.tagging.corpus import Corpus, read_corpus, with_genres, with_scripts


class Judged(NamedTuple):
    """Pair i is of the films `ids[first[i]]` and `ids[second[i]]`."""

    ids: list[str]
    first: list[int]
    second: list[int]
    ratings: Values


def read_films(description: str | None) -> tuple[Corpus, Path]:
    """MPST with its genres, from the corpora's folder that the command names; and that folder."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the corpora's folder: see docs/data.md")
    data = parser.parse_args().data
    corpus = read_corpus(data / "mpst" / "mpst_full_data.csv.gz", Columns())
    return with_genres(corpus, data / "films.csv"), data


def read_judged(data: Path, corpus: Corpus) -> Judged:
    folder, known = data / "similarity" / "more-like-this", set(corpus.ids)
    with (folder / "title_to_imdb.csv").open(encoding="utf-8") as file:
        id_of = {(row["title"], row["year"]): row["imdb_id"] for row in csv.DictReader(file)}
    with (folder / "ratings.tsv").open(encoding="utf-8") as file:
        pairs = [
            (*(id_of.get((row[f"title_{n}"], row[f"year_{n}"])) for n in (1, 2)), row["rating"])
            for row in csv.DictReader(file, delimiter="\t")
        ]
    first, second, ratings = zip(*(pair for pair in pairs if known >= {*pair[:2]}), strict=True)
    ids = sorted({*first, *second})
    rows = ([ids.index(id) for id in side] for side in (first, second))
    return Judged(ids, *rows, (np.array(ratings) == "OK").astype(float))


def subjects_of(corpus: Corpus, ids: list[str], data: Path | None = None) -> list[Subject]:
    """These films' synopses and genres and, given the corpora's folder, their scripts."""
    films, script_of = corpus.where(np.isin(corpus.ids, ids)), {}
    if data:
        folder = data / "screenplays"
        scripted, scripts = with_scripts(films, folder / "index.csv", folder / "imsdb")
        script_of = dict(zip(scripted.ids, scripts, strict=True))
    row = {id: row for row, id in enumerate(films.ids)}
    return [Subject(films.texts[row[id]], script_of.get(id), films.genres[row[id]]) for id in ids]
