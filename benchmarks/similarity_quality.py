"""Each signal against people's judgments of pairs of films, and the search for remakes."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from common import print_table
from judgments import read_films, read_judged, subjects_of

import fabula
from fabula.similarity import SIGNALS, paper
from fabula.similarity.calibration import (
    calibrate,
    concordance,
    fit_blend,
    folds_of,
    signal_cosines,
)
from fabula.similarity.casting import TRAITS
from fabula.similarity.paper import Values
from fabula.similarity.profiling import Subject, measure, profile
from fabula.similarity.search import Index
from fabula.similarity.signals import Comparer, Weights, paper_distances
from fabula.tagging.models import mpst

LEAST_GAIN = 0.002
NOTHING = Weights(dict.fromkeys(SIGNALS, 0.0), 0)


def main() -> None:
    corpus, data = read_films(__doc__)
    tagger, judged = mpst(), read_judged(data, corpus)
    comparer = Comparer([], tagger.prior_, Weights.default())
    ratings, folds = judged.ratings, folds_of(judged.first)
    scripted = subjects_of(corpus, judged.ids, data)
    rows = []
    for name, subjects in {
        "Synopses and genres": [subject._replace(script=None) for subject in scripted],
        "Synopses alone": [Subject(subject.synopsis) for subject in scripted],
        "With scripts, where there are any": scripted,
    }.items():
        profiles, _ = profile(subjects, tagger)
        one, other = profiles[judged.first], profiles[judged.second]
        cosines, unseen = signal_cosines(comparer, one, other), np.empty(len(ratings))
        for fold in range(5):  # the choice of signals is cross-validated too
            seen = folds != fold
            chosen = choose_blend(
                cosines[seen], ratings[seen], np.array(judged.first)[seen].tolist()
            )
            unseen[~seen] = cosines[~seen] @ list(chosen.blend.values()) + chosen.bias
        rows.append([name, *(f"{concordance(s, ratings):.3f}" for s in (unseen, *cosines.T))])
    print_table([f"AUC on {len(ratings)} pairs", "Blend, folds by film", *SIGNALS], rows)

    both = comparer.has(one, "paper") & comparer.has(other, "paper")
    networks, genres = paper_distances(one, other)
    traits = measure(scripted, tagger).values["characters"]
    signals = {
        "The default blend": unseen,
        "The paper's D, with equal weights": paper.similarity(networks, genres, 0.5),
        "D_F": -networks,
        "D_G": -genres,
        "`characters`": cosines[:, SIGNALS.index("characters")],
        **dict(zip(TRAITS, -np.abs(traits[judged.first] - traits[judged.second]).T, strict=True)),
    }
    rows = [[name, f"{concordance(s[both], ratings[both]):.3f}"] for name, s in signals.items()]
    fitted = calibrate(comparer, one, other, ratings, judged.first, "paper")
    share = fitted.weights.network_share
    rows.insert(2, [f"The paper's D, fitted (network's share {share:.2f})", f"{fitted.after:.3f}"])
    print_table([f"On the {both.sum()} pairs with two scripts", "AUC"], rows)
    print_remakes(data / "similarity" / "remakes" / "movies.csv", tagger, comparer)
    test = corpus.split("test")
    print_fairness([s for s in subjects_of(test, test.ids, data) if s.script], tagger, comparer)


def choose_blend(cosines: Values, ratings: Values, groups: Sequence[object]) -> Weights:
    """Add the signal that most raises the cross-validated AUC, until none raises it enough."""
    folds = folds_of(groups)

    def quality(kept: set[str]) -> float:
        x, unseen = cosines * np.isin(SIGNALS, list(kept)), np.empty(len(ratings))
        for fold in range(5):
            weights = fit_blend(x[folds != fold], ratings[folds != fold], NOTHING)
            unseen[folds == fold] = x[folds == fold] @ list(weights.blend.values()) + weights.bias
        return concordance(unseen, ratings)

    kept, best = set(), 0.5
    while trials := {name: quality(kept | {name}) for name in SIGNALS if name not in kept}:
        name = max(trials, key=trials.__getitem__)
        if trials[name] < best + LEAST_GAIN:
            break
        kept, best = kept | {name}, trials[name]
    return fit_blend(cosines * np.isin(SIGNALS, list(kept)), ratings, NOTHING)


def print_remakes(path: Path, tagger: fabula.Tagger, comparer: Comparer) -> None:
    with path.open(encoding="utf-8") as file:
        films = list(csv.DictReader(file))
    groups = np.array([film["cluster_id"] for film in films])
    queries = np.flatnonzero([film["in_test"] == "True" for film in films])
    rows = []
    for name, names in {"As written": "^$", "Without capitalised words": r"\b[A-Z]\w*"}.items():
        profiles, _ = profile(
            [Subject(re.sub(names, "", film["summary"])) for film in films], tagger
        )
        index, row = Index(profiles, comparer), [name]
        for by in ("plot", "overall"):
            (found,) = index.nearest(profiles[queries], 1, by, queries)
            row.append(
                f"{(groups[queries[found.queries]] == groups[found.rows]).sum() / len(queries):.3f}"
            )
        rows.append(row)
    print_table([f"Remakes: precision at 1 of {len(queries)}", "`--by plot`", "Overall"], rows)


def print_fairness(films: list[Subject], tagger: fabula.Tagger, comparer: Comparer) -> None:
    """In a library with a quarter of its films told each way, who are whose ten neighbours?"""
    ways = {
        "Synopses": lambda film: film._replace(script=None),
        "Without genres": lambda film: Subject(film.synopsis),
        "Scripts": lambda film: film._replace(synopsis=""),
        "Blurbs": lambda film: Subject(" ".join(film.synopsis.split()[:60]), None, film.genres),
    }
    tellers, rows = list(ways.values()), np.arange(len(films))
    profiles, _ = profile([tellers[row % 4](film) for row, film in enumerate(films)], tagger)
    (found,) = Index(profiles, comparer).nearest(profiles, 10, "overall", rows)
    counts = np.bincount(4 * (found.queries % 4) + found.rows % 4).reshape(4, 4)
    shares = (100 * counts / counts.sum(1, keepdims=True)).round().astype(int).tolist()
    table = [[name, *row] for name, row in zip(ways, shares, strict=True)]
    print_table([f"Neighbours of ({len(films)} test films), %", *ways], table)


if __name__ == "__main__":
    main()
