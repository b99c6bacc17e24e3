"""Rebuild the shipped story types, from MPST's train and val films. No film is named in them."""

import json
import sys
from dataclasses import replace
from pathlib import Path

from fabula.files import write_atomically
from fabula.similarity.profiling import profile
from fabula.similarity.signals import Comparer, Weights
from fabula.tagging.models import mpst
from fabula.taxonomy.building import Plan, build_scheme
from fabula.taxonomy.scheme import SHIPPED

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))
from judgments import read_films, subjects_of

TYPES = 24
SIGNATURE = {"bj", "kuehl"}
"""One contributor signs many synopses of vampire films."""


def main() -> None:
    corpus, _ = read_films(__doc__)
    taught, tagger = corpus.where(corpus.splits != "test"), mpst()
    profiles, _ = profile(subjects_of(taught, taught.ids), tagger)
    comparer = Comparer(tagger.classes_.tolist(), tagger.prior_, Weights.default())
    scheme = build_scheme(profiles, comparer, taught.ids, Plan(TYPES))
    clusters = [
        replace(each, examples=[], words=[word for word in each.words if word not in SIGNATURE])
        for each in scheme.clusters
    ]
    scheme = replace(scheme, clusters=clusters)
    with write_atomically(SHIPPED) as stream:
        stream.write(json.dumps(scheme.to_json()).encode() + b"\n")
    for cluster in scheme.clusters:
        print(f"{cluster.size:5}  {cluster.name}")


if __name__ == "__main__":
    main()
