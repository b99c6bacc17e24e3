"""Rebuild the space in which stories are compared, and the default blend of its signals.

The space comes from MPST's train and val films. The blend is fitted to people's judgments of
pairs, and takes a signal only if that raises its AUC under cross-validation by film.
"""

import sys
from pathlib import Path

import numpy as np
from safetensors.numpy import save

import fabula
from fabula.files import write_atomically
from fabula.similarity import space
from fabula.similarity.calibration import signal_cosines
from fabula.similarity.profiling import measure, profile
from fabula.similarity.signals import SIGNALS, Comparer, Weights

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))
from judgments import read_films, read_judged, subjects_of
from similarity_quality import choose_blend

THEMES = 192
WHITENING = {"themes": 0.5, "genre": 0.5, "emotion": 0.5, "characters": 1.0}
"""How far each signal's axes are made equal: not at all at 0, and wholly at 1."""


def main() -> None:
    corpus, data = read_films(__doc__)
    taught, tagger = corpus.where(corpus.splits != "test"), fabula.load_model()
    values, present, _ = measure(subjects_of(taught, taught.ids, data), tagger)
    tensors = {}
    for name, power in WHITENING.items():
        rows = values[name][present[name]].astype(np.float64)
        if name == "themes":
            variances, axes = np.linalg.eigh(np.cov(rows.T))
            axes = (axes / variances ** (power / 2))[:, -THEMES:]
        else:
            axes = np.diag(rows.std(0) ** -power)
        tensors |= {f"{name}.centre": rows.mean(0), f"{name}.axes": axes}
    write(tensors)

    judged = read_judged(data, corpus)
    profiles, _ = profile(subjects_of(corpus, judged.ids, data), tagger)
    comparer = Comparer([], tagger.prior_, Weights({}, 0))
    cosines = signal_cosines(comparer, profiles[judged.first], profiles[judged.second])
    weights = choose_blend(cosines, judged.ratings, judged.first)
    write(tensors | {"blend": np.array([*(weights.blend[s] for s in SIGNALS), weights.bias])})
    print(weights)


def write(tensors: dict[str, np.ndarray]) -> None:
    with write_atomically(space.FILE) as stream:
        stream.write(save({k: np.ascontiguousarray(v, np.float32) for k, v in tensors.items()}))
    space.space.cache_clear()


if __name__ == "__main__":
    main()
