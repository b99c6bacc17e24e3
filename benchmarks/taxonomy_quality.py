"""What a cluster tells of a film's true tags, how stable clusters are, and what they add to genres.

MPST's films with genres are clustered without their true tags, and its test films are scored.
"""

import csv
from collections.abc import Callable

import numpy as np
from common import print_table
from judgments import read_films
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from fabula.similarity.profiles import Profiles
from fabula.similarity.profiling import Subject, profile
from fabula.similarity.signals import Comparer, Weights
from fabula.tagging.base import indicator_matrix
from fabula.tagging.metrics import Marks, measure
from fabula.tagging.models import mpst
from fabula.taxonomy.building import Plan, build_scheme
from fabula.taxonomy.scheme import Scheme

CLUSTERS, SEEDS, SHUFFLES = 24, 5, 200

Labels = NDArray[np.intp]


def main() -> None:
    corpus, data = read_films(__doc__)
    with (data / "films.csv").open(encoding="utf-8") as file:
        genres = {row["imdb_id"]: row["genres"] for row in csv.DictReader(file) if row["genres"]}
    films, tagger = corpus.where(np.isin(corpus.ids, list(genres))), mpst()
    subjects = [Subject(t, None, g) for t, g in zip(films.texts, films.genres, strict=True)]
    profiles, tags = profile(subjects, tagger)[0], tagger.classes_.tolist()
    comparer = Comparer(tags, tagger.prior_, Weights.default())
    true, test = indicator_matrix(films.tags, tags), films.splits == "test"

    def scheme_of(some: Profiles, seed: int) -> Scheme:
        return build_scheme(some, comparer, films.ids, Plan(CLUSTERS, seed=seed))

    def by_default(some: Profiles, seed: int) -> NDArray[np.floating]:
        scheme = scheme_of(some, seed)
        return scheme.geometry.memberships(profiles, comparer, scheme.centres, scheme.m)

    def by_genres(some: Profiles, seed: int) -> NDArray[np.floating]:
        model = KMeans(CLUSTERS, n_init=3, random_state=seed).fit(1.0 * some["genres"])
        return np.eye(CLUSTERS)[model.predict(1.0 * profiles["genres"])]

    methods = {"k-means on genres": by_genres, "Fabula": by_default}
    rows = [["One cluster", f1_at_5(np.zeros(len(films), int), true, test), "", ""]]
    rows += [[name, *scored(method, profiles, true, test)] for name, method in methods.items()]
    header = [f"{len(films):,} films", "F1@5", "Adjusted Rand index", "Mean top membership"]
    print_table(header, rows)

    scheme = scheme_of(profiles, 0)
    labels = scheme.geometry.memberships(profiles, comparer, scheme.centres, scheme.m).argmax(1)
    kinds = np.array([genres[id] for id in films.ids])
    print_twins(kinds[test], labels[test], true[test])
    print_splits(kinds[test], labels[test], true[test], scheme)


def scored(
    method: Callable[[Profiles, int], NDArray[np.floating]],
    profiles: Profiles,
    true: Marks,
    test: NDArray[np.bool_],
) -> list[str]:
    """Each seed's run on all the films, against a run with another seed on 90% of them."""
    runs = []
    for seed in range(SEEDS):
        most = np.random.default_rng(seed).permutation(len(profiles))[: len(profiles) * 9 // 10]
        shares, again = method(profiles, seed), method(profiles[most], SEEDS + seed)
        labels = shares.argmax(1)
        agreement = adjusted_rand_score(labels[most], again[most].argmax(1))
        runs.append([f1_at_5(labels, true, test), agreement, shares.max(1).mean()])
    return [
        f"{np.mean(column):.{digits}f} ({min(column):.{digits}f} to {max(column):.{digits}f})"
        for column, digits in zip(zip(*runs, strict=True), (1, 2, 2), strict=True)
    ]


def f1_at_5(labels: Labels, true: Marks, test: NDArray[np.bool_]) -> float:
    """Each test film is given the five commonest tags of the other films in its cluster."""
    counts = np.eye(CLUSTERS)[labels[~test]].T @ true[~test]
    given = np.zeros(counts.shape, bool)
    np.put_along_axis(given, np.argsort(-counts, kind="stable")[:, :5], True, 1)
    return float(measure(given[labels[test]], true[test]).f1[0])


def print_twins(kinds: NDArray[np.str_], labels: Labels, true: Marks) -> None:
    """How far films of the very same genres share true tags, in one cluster and in two."""
    groups = [np.flatnonzero(kinds == kind) for kind in np.unique(kinds)]
    one, other = np.hstack([rows[np.array(np.triu_indices(len(rows), 1))] for rows in groups])
    overlap = (true[one] & true[other]).sum(1) / (true[one] | true[other]).sum(1)
    generator, shuffled, by_chance = np.random.default_rng(0), labels.copy(), []
    for _ in range(SHUFFLES):
        for rows in groups:
            shuffled[rows] = generator.permutation(labels[rows])
        by_chance.append(overlap[shuffled[one] == shuffled[other]].mean())
    chance = f"{np.mean(by_chance):.3f}, at most {max(by_chance):.3f}"
    same = labels[one] == labels[other]
    print_table(
        ["Pairs of test films with identical genres", "Pairs", "Jaccard index of true tags"],
        [
            ["In one cluster", f"{same.sum():,}", f"{overlap[same].mean():.3f}"],
            ["In two clusters", f"{(~same).sum():,}", f"{overlap[~same].mean():.3f}"],
            [f"In one cluster, over {SHUFFLES} shuffles within genres", "", chance],
        ],
    )


def print_splits(kinds: NDArray[np.str_], labels: Labels, true: Marks, scheme: Scheme) -> None:
    """The two largest parts of each of the five commonest sets of genres."""
    names, counts = np.unique(kinds, return_counts=True)
    rows = []
    for kind in names[np.argsort(-counts)[:5]]:
        for label in np.argsort(-np.bincount(labels[kinds == kind]))[:2]:
            part = true[(kinds == kind) & (labels == label)]
            shares = part.mean(0)
            tags = ", ".join(f"{scheme.tags[i]} {shares[i]:.0%}" for i in np.argsort(-shares)[:3])
            name = scheme.clusters[label].name
            rows.append([kind.replace("|", ", "), name, len(part), tags])
    print_table(["Genres", "Cluster", "Test films", "Their commonest true tags"], rows)


if __name__ == "__main__":
    main()
