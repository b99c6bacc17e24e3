"""Rebuild the story encoder and the default tagger: `python recipes/encoder DATA`.

The teachers take about 80 minutes of one core, and their vectors are cached. The rest takes ten.
No film of MPST's test split is read into it.
"""

import argparse
import random
from copy import deepcopy
from pathlib import Path

import numpy as np
import torch
import written
from corpora import Corpora
from distillation import Lesson, distil, first_rows, principal_axes
from export import tagger_of
from guessing import TeacherHead, guess
from lexicon import choose_terms
from model import TAGS, Model, averaged
from network import bags_of
from rows import Rows
from scripts import translate
from teacher import LARGE, SMALL, Teacher
from training import Guesses, Words, train

from examples import descriptions, marks, names_of, script_sources, sources
from fabula.tagging.models import SHIPPED, save_model

_OPENING, _SMALL_PASSAGES = 4, 44_000
"""Both teachers read so many passages of each synopsis, and the small one so many more in all."""
_FAINT = 0.25
"""A row that is shorter than this in the first student is left out, which saves time."""
_DISTILLING_STEPS, _FIRST_STEPS, _STEPS, _STUDENTS = 2000, 300, 500, 3
_GUESSES = {LARGE: (0.65, 3), SMALL: (0.5, 2)}
"""For each teacher: its say against the first student's, and the weight of what they guess."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the corpora's folder")
    parser.add_argument("--cache", type=Path, default=Path("build/teachers"))
    parser.add_argument("-o", "--output", type=Path, default=SHIPPED)
    arguments = parser.parse_args()
    np.random.seed(0)
    torch.manual_seed(0)
    corpora = Corpora(arguments.data)
    every = sources(corpora)
    names, known = names_of(every)
    blurbs = every["blurbs"]
    cues = [cue for line in written.read("cues") for cue in line.first + line.second]
    terms, spellings = choose_terms(corpora, blurbs.texts, names + cues)

    teachers = {name: Teacher(name, arguments.cache) for name in (LARGE, SMALL)}
    passages = _passages(corpora, blurbs.texts)
    vectors = {name: teachers[name].embed(passages[name]) for name in teachers}
    rows = _first_rows(teachers[LARGE], spellings, vectors[LARGE])
    lessons = [Lesson(bags_of(terms, passages[n])[0], vectors[n], rows) for n in teachers]
    distil(rows, lessons, _DISTILLING_STEPS)

    start = Model(terms, spellings, rows, names, known, descriptions(corpora))
    words = Words(start, passages[SMALL])
    first = train(deepcopy(start), every, [words], deepcopy(lessons), _FIRST_STEPS)
    start.rows.drop(np.linalg.norm(first.rows.table, axis=1) < _FAINT)
    others = [words]
    for name, (share, weight) in _GUESSES.items():
        tags = guess(TeacherHead(teachers[name], first, blurbs), passages[name], share)
        others.append(Guesses(start, passages[name], tags, weight))
    model = averaged(
        [train(deepcopy(start), every, others, deepcopy(lessons), _STEPS) for _ in range(_STUDENTS)]
    )

    scripts, synopses = script_sources(corpora)
    translations = [translate(model, source, synopses) for source in scripts.values()]
    shares = [marks(every[name].tags, names[:TAGS]).mean(0) for name in ("blurbs", "synopses")]
    tagger = tagger_of(model, translations, blurbs.texts, np.mean(shares, 0).clip(1e-3))
    save_model(tagger, arguments.output, Path(__file__).with_name("card.md").read_text("utf-8"))


def _passages(corpora: Corpora, blurbs: list[str]) -> dict[str, list[str]]:
    """What each teacher reads, shuffled. The large one is eight times slower."""
    passages, opening = corpora.passages.text, corpora.passages.place < _OPENING
    large = [*blurbs, *corpora.theme_stories.text, *passages[opening]]
    chosen = {LARGE: large, SMALL: [*large, *passages[~opening][:_SMALL_PASSAGES]]}
    return {name: random.Random(0).sample(texts, len(texts)) for name, texts in chosen.items()}


def _first_rows(teacher: Teacher, spellings: list[tuple[str, ...]], passages: np.ndarray) -> Rows:
    """The encoder's axes are those along which passages and common words differ most."""
    vectors = teacher.embed([" ".join(words) for words in spellings])
    common = vectors[:20_000]
    axes = principal_axes(np.vstack([passages - passages.mean(0), common - common.mean(0)]))
    return first_rows(spellings, vectors, axes)


if __name__ == "__main__":
    main()
