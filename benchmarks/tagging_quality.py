"""The shipped tagger and its peers on MPST's test split. The peers learn from train and val."""

from pathlib import Path

import numpy as np
from common import parser_with_mpst, print_table, read_mpst
from peers import FastText, TfidfLogistic
from sklearn.metrics import f1_score

import fabula
from fabula.tagging.base import indicator_matrix
from fabula.tagging.corpus import Corpus, with_genres
from fabula.tagging.evaluation import Evaluation
from fabula.tagging.models import mpst


def main() -> None:
    parser = parser_with_mpst(__doc__)
    parser.add_argument("--leaked", type=Path, help="ids of test films that repeat a training one")
    parser.add_argument("--films", type=Path, help="a table with imdb_id and genres")
    arguments = parser.parse_args()
    corpus = read_mpst(arguments.mpst)
    taught, test = corpus.where(corpus.splits != "test"), corpus.split("test")
    peers = {
        "scikit-learn, TF-IDF and logistic regression": TfidfLogistic(),
        "fastText": FastText(),
        "Most frequent tags": fabula.FrequentTagger(),
        "Random tags": fabula.RandomTagger(),
    }
    models = {name: peer.fit(taught.texts, taught.tags) for name, peer in peers.items()}
    models = {"Fabula": mpst(), **models}

    results = {name: fabula.evaluate(test.texts, test.tags, model=m) for name, m in models.items()}
    results["Fabula, `--diverse`"] = fabula.evaluate(test.texts, test.tags, diverse=True)
    if arguments.leaked:
        fresh = test.where(~np.isin(test.ids, arguments.leaked.read_text().split()))
        results["Fabula, without repeated films"] = fabula.evaluate(fresh.texts, fresh.tags)
    blurbs = [" ".join(text.split()[:60]) for text in test.texts]
    for name in list(models)[:3]:
        results[f"First 60 words: {name}"] = fabula.evaluate(blurbs, test.tags, model=models[name])
    header = ["System", "Films", "Skipped", "F1@3", "F1@5", "F1@10", "TR@5", "TL@5", "Gap"]
    print_table(header, ([name, *cells(result)] for name, result in results.items()))

    best = next(iter(peers.values()))
    paired = fabula.evaluate(test.texts, test.tags, against=best)
    print(f"\nF1@5: {paired.top[5]['f1']}; over scikit-learn: {paired.difference[5]['f1']}")
    if arguments.films:
        print_genres(with_genres(test, arguments.films))


def cells(result: Evaluation) -> list[object]:
    f1 = [result.top[k]["f1"].value for k in (3, 5, 10)]
    recall, learned = result.top[5]["tag_recall"].value, int(result.top[5]["tags_learned"].value)
    return [result.stories, result.skipped, *f1, recall, learned, f"{result.calibration_gap:.3f}"]


def print_genres(test: Corpus) -> None:
    names = [name.lower() for name in mpst().genres_]
    true = indicator_matrix(test.genres, names)
    given = [[g.lower() for g in r.genres] for r in fabula.tag(test.texts, genres=True)]
    known = true.any(1)
    f1 = f1_score(true[known], indicator_matrix(given, names)[known], average="micro")
    print(f"Genres: micro-F1 {100 * f1:.1f} on {known.sum():,} films")


if __name__ == "__main__":
    main()
