"""What hiding half of the training tags costs, and what wins it back. Scored on MPST's val."""

import random
from pathlib import Path

import numpy as np
from common import parser_with_mpst, print_table, read_mpst

import fabula
from fabula.tagging.corpus import Corpus, with_genres
from fabula.tagging.twins import deal, twin_groups


def main() -> None:
    parser = parser_with_mpst(__doc__)
    parser.add_argument("films", type=Path, help="a table with imdb_id and genres")
    arguments = parser.parse_args()
    corpus = with_genres(read_mpst(arguments.mpst), arguments.films)
    groups, is_train = twin_groups(corpus.texts), corpus.splits == "train"
    taught = corpus.where(is_train)
    judges = corpus.where((corpus.splits == "val") & ~np.isin(groups, groups[is_train]))
    generator = random.Random(0)
    half = [[tag for tag in row if generator.random() < 0.5] for row in taught.tags]
    has_tags = np.array([bool(row) for row in half])
    print(f"{(~has_tags).sum():,} of {len(half):,} rows lose every tag")

    def fit(tags: list[list[str]], genres: object = None, **params: int) -> fabula.Tagger:
        return fabula.DefaultTagger(**params).fit(taught.texts, tags, genres)

    attempts = {
        "All tags": lambda: fit(taught.tags),
        "Half; emptied rows dropped": lambda: fabula.DefaultTagger().fit(
            taught.texts.take(has_tags), [row for row in half if row]
        ),
        "Half; emptied rows unlabelled (the default)": lambda: fit(half),
        "Half; filled in by a first model": lambda: fit(filled_in(taught, half)),
        "Half; 12 epochs": lambda: fit(half, epochs=12),
        "Half; with genres": lambda: fit(half, taught.genres),
        "Half; with genres, 12 epochs": lambda: fit(half, taught.genres, epochs=12),
    }

    def row(name: str) -> list[object]:
        top = fabula.evaluate(judges.texts, judges.tags, model=attempts[name]()).top
        return [name, top[3]["f1"].value, top[5]["f1"].value, top[5]["tag_recall"].value]

    print_table(["Training tags", "F1@3", "F1@5", "TR@5"], map(row, attempts))


def filled_in(corpus: Corpus, tags: list[list[str]]) -> list[list[str]]:
    """Add each tag that scores 0.4 or more with a model that did not see the row."""
    filled = [list(row) for row in tags]
    piles = deal(twin_groups(corpus.texts), 3, seed=0)
    for pile in range(3):
        others = [tags[i] for i in np.flatnonzero(piles != pile)]
        model = fabula.DefaultTagger(teachers=2, epochs=12).fit(
            corpus.texts.take(piles != pile), others
        )
        guesses = fabula.tag(corpus.texts.take(piles == pile), threshold=0.4, model=model)
        for i, guess in zip(np.flatnonzero(piles == pile), guesses, strict=True):
            filled[i] += guess.names
    return filled


if __name__ == "__main__":
    main()
