"""Lee, Jo and Jung (2018): its Table 1, its taxonomy of the IMSDb scripts, and where that fails."""

import argparse
import csv
import tempfile
from collections import Counter
from itertools import combinations
from pathlib import Path

import numpy as np
from common import print_table

import fabula
from fabula.similarity.paper import similarity
from fabula.similarity.profiles import Profiles
from fabula.similarity.profiling import Subject, profile
from fabula.similarity.signals import paper_distances
from fabula.tagging.models import mpst
from fabula.taxonomy import paper
from fabula.taxonomy.api import build_taxonomy
from fabula.taxonomy.fuzzy import have_merged

TABLE_1 = {
    "terminator": "The Terminator",
    "gravity": "Gravity",
    "star-wars-the-phantom-menace": "Star Wars: Episode I",
}
SHARE, SEEDS = 0.5, 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("screenplays", type=Path, help="a folder with index.csv and imsdb/")
    parser.add_argument("pages", type=Path, help=f"IMSDb's pages {'.html, '.join(TABLE_1)}.html")
    parser.add_argument("--library", type=Path, help="keep the scripts here, for the next run")
    given = parser.parse_args()
    index = given.screenplays / "index.csv"
    with index.open(encoding="utf-8") as file:
        genres = {Path(row["file"]).stem: row["genres"] for row in csv.DictReader(file)}
    print_table_1(given.pages, genres)

    with (
        tempfile.TemporaryDirectory() as folder,
        fabula.Library(given.library or Path(folder, "imsdb.db")) as library,
    ):
        if not library.exists:
            scripts = (
                given.screenplays / "imsdb" / f"{name}.txt" for name in genres if genres[name]
            )
            library.add(scripts, metadata=index)
        profiles = library.index.profiles
        profiles = profiles[library.index.comparer.has(profiles, "paper")]
        print_distances(profiles)
        print_merging(profiles)
        print_counts(profiles)
        rows = [
            [each.name, each.size, "; ".join(each.examples[:3])]
            for each in build_taxonomy(library, method="paper", keep=False).clusters
        ]
        print_table(["Cluster", "Scripts", "Typical"], rows)


def print_table_1(pages: Path, genres: dict[str, str]) -> None:
    subjects = [
        Subject("", fabula.read(pages / f"{name}.html"), genres[name].split("|"))
        for name in TABLE_1
    ]
    profiles, _ = profile(subjects, mpst())
    rows = []
    for (one, a), (other, b) in combinations(enumerate(TABLE_1.values()), 2):
        networks, kinds = paper_distances(profiles[one], profiles[other])
        values = networks, kinds, 1 / networks, 1 / kinds, similarity(networks, kinds, SHARE)
        rows.append([f"{a}, {b}", *(f"{value:.2f}" for value in values)])
    print_table(["Pair", "D_F", "D_G", "1/D_F", "1/D_G", "S"], rows)


def print_distances(profiles: Profiles) -> None:
    sets = Counter(row.tobytes() for row in profiles["genres"])
    twins = sum(count for count in sets.values() if count > 1) / len(profiles)
    one, other = np.random.default_rng(0).integers(len(profiles), size=(2, 100_000))
    networks, genres = map(np.median, paper_distances(profiles[one], profiles[other]))
    print(f"\n{len(profiles):,} scripts; {twins:.0%} have a twin with the same genres.")
    print(f"The median D_F is {networks:.2f}, and the median D_G {genres:.2f}.")


def print_merging(profiles: Profiles, count: int = 8) -> None:
    points, rows = paper.points_of(profiles), []
    for m in (2, 1.5, 1.3, 1.2, 1.1):
        runs = [
            paper.cluster(points, count, paper.distance_with(SHARE), m, s) for s in range(SEEDS)
        ]
        top = np.mean([run.memberships.max(0) for run in runs])
        rows.append([f"{m:g}", f"{top:.3f}", f"{sum(map(have_merged, runs))} of {SEEDS}"])
    print_table(
        [f"m, for {count} clusters", "Mean top membership", "Runs with merged centres"], rows
    )


def print_counts(profiles: Profiles, most: int = 24) -> None:
    points, distance = paper.points_of(profiles), paper.distance_with(SHARE)
    curves = [list(paper.qualities(points, most, distance, paper.M, s)) for s in range(SEEDS)]
    rows = [
        [f"{momentum:g}", ", ".join(str(paper.grown(curve, momentum)) for curve in curves)]
        for momentum in (0, 0.25, 0.5, 0.75)
    ]
    print_table(["Momentum", f"Clusters chosen, of up to {most}, by seed"], rows)
    print("\nQ for 1, 2, 3... clusters:", *(f"{quality:.0f}" for quality in curves[0]))


if __name__ == "__main__":
    main()
