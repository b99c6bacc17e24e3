"""Rebuild the space in which stories are compared, and the default blend of its signals.

The space comes from MPST's train and val films. The blend is fitted to people's judgments of
pairs, and takes a signal only if that raises its AUC under cross-validation by film.
"""

import sys
from pathlib import Path

import numpy as np
from safetensors.numpy import save

from fabula.files import write_atomically
from fabula.similarity import SIGNALS, space
from fabula.similarity.calibration import signal_cosines
from fabula.similarity.keywords import hashes_of
from fabula.similarity.profiling import Subject, measure, profile
from fabula.similarity.signals import Comparer, Weights
from fabula.story import SPOKEN, Form, Screenplay
from fabula.tagging.models import mpst
from fabula.text.batch import Texts

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))
from judgments import read_films, read_judged, subjects_of
from similarity_quality import choose_blend

THEMES, SMOOTHING = 192, 0.02
WHITENING = {"themes": 0.5, "genre": 0.5, "emotion": 0.5, "characters": 1.0}
"""How far each signal's axes are made equal: not at all at 0, and wholly at 1."""


def main() -> None:
    corpus, data = read_films(__doc__)
    taught, tagger = corpus.where(corpus.splits != "test"), mpst()
    subjects = subjects_of(taught, taught.ids, data)
    scripts = [subject.script for subject in subjects if subject.script]
    tensors = usual_in_scripts(scripts)
    write(space.space() | tensors if space.FILE.exists() else tensors)  # measuring reads these
    tensors |= learn_space([subject._replace(script=None) for subject in subjects], scripts)
    write(tensors)

    judged = read_judged(data, corpus)
    profiles, _ = profile(subjects_of(corpus, judged.ids, data), tagger)
    comparer = Comparer([], tagger.prior_, Weights({}, 0))
    cosines = signal_cosines(comparer, profiles[judged.first], profiles[judged.second])
    weights = choose_blend(cosines, judged.ratings, judged.first)
    write(tensors | {"blend": np.array([*(weights.blend[s] for s in SIGNALS), weights.bias])})
    print(weights)


def usual_in_scripts(scripts: list[Screenplay]) -> dict[str, np.ndarray]:
    """The hashes of the words that many scripts have, and how much of their weight they keep."""
    texts = Texts.of(script.text for script in scripts)
    each = [
        np.unique(hashes_of(texts.data[a:b])) for a, b in zip(texts.starts, texts.ends, strict=True)
    ]
    hashes, counts = np.unique(np.concatenate(each), return_counts=True)
    shares = counts / len(scripts)
    return {"keywords.usual": hashes[shares > 0.1], "keywords.rarity": (1.1 - shares)[shares > 0.1]}


def learn_space(synopses: list[Subject], scripts: list[Screenplay]) -> dict[str, np.ndarray]:
    generator = np.random.default_rng(0)
    lengths = np.exp(generator.uniform(2.5, 5.5, len(synopses))).astype(int)
    blurbs = [
        Subject(" ".join(s.synopsis.split()[:n])) for s, n in zip(synopses, lengths, strict=True)
    ]
    shorts = [Screenplay.of(s.elements[: len(s.elements) // 20], s.form) for s in scripts]
    spoken = [
        Screenplay.of([e for e in s.elements if e.kind in SPOKEN], Form.SUBTITLES)
        for s in (*scripts, *shorts)
    ]
    told = [Subject(script=script) for script in (*scripts, *shorts, *spoken)]
    values, present, _ = measure([*synopses, *told, *blurbs], mpst())
    row = np.arange(len(values["context"]))
    is_synopsis = row < len(synopses)
    is_script = ~is_synopsis & (row < len(synopses) + len(scripts))

    tensors = {}
    for name, power in WHITENING.items():
        rows, usual = (
            values[name].astype(np.float64),
            is_script if name == "characters" else is_synopsis,
        )
        usual = usual & present[name]
        if name in ("themes", "emotion"):
            known = present[name]
            centre = np.linalg.lstsq(values["context"][known], rows[known])[0]
            rows -= values["context"] @ centre
        else:
            centre = rows[usual].mean(0)
        axes = np.diag(rows[usual].std(0) ** -power)
        if name == "themes":
            variances, axes = np.linalg.eigh(np.cov(rows[usual].T))
            axes = (axes / variances ** (power / 2))[:, -THEMES:]
            spreads = (np.cov((rows[some] @ axes).T) for some in (is_script & present[name], usual))
            tensors["themes.scripts"] = recolouring(*spreads)
        tensors |= {f"{name}.centre": centre, f"{name}.axes": axes}
    return tensors


def recolouring(given: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The map that gives vectors of one covariance another.

    Scripts vary in fewer ways than synopses, which would make all their cosines larger.
    """
    variances, axes = np.linalg.eigh(given + SMOOTHING * np.diag(wanted.diagonal()))
    return axes / np.sqrt(variances) @ axes.T * np.sqrt(wanted.diagonal())


def write(tensors: dict[str, np.ndarray]) -> None:
    with write_atomically(space.FILE) as stream:
        stream.write(save({k: np.ascontiguousarray(v, np.float32) for k, v in tensors.items()}))
    space.space.cache_clear()


if __name__ == "__main__":
    main()
