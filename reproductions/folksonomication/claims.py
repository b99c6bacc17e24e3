"""The figures behind what the paper says in prose, printed as Markdown."""

import numpy as np

from benchmarks.common import print_table
from fabula.emotion.flow import flows
from fabula.emotion.lexicon import EMOTIONS, Lexicon
from fabula.tagging.corpus import Corpus
from fabula.tagging.metrics import Marks, bootstrap
from fabula.text.tokens import split_words
from reproductions.folksonomication import published
from reproductions.folksonomication.runs import FLOW, WEIGHTED
from reproductions.folksonomication.trial import Trial


def flow_helps(test: Trial) -> None:
    """Seed by seed, and with an interval over resampled films for the difference of the means."""
    without, with_flow = test.measures(WEIGHTED), test.measures(FLOW)
    resampled = [
        np.mean([bootstrap(test.marks(run), test.true) for run in runs], 0)
        for runs in (WEIGHTED, FLOW)
    ]
    intervals = np.percentile(resampled[1] - resampled[0], [2.5, 97.5], axis=1).T
    rows = []
    for name, a, b, ends in zip(("F1", "TR", "TL"), without, with_flow, intervals, strict=True):
        seeds = (", ".join(f"{round(value, 1):g}" for value in values) for values in (a, b))
        gain = f"{b.mean() - a.mean():+.1f} ({ends[0]:+.1f} to {ends[1]:+.1f})"
        rows.append([f"{name}@5", *seeds, gain])
    print_table(["Three seeds", "CNN with class weights", "CNN-FE", "Gain (95% interval)"], rows)

    gains = test.recalls(FLOW) - test.recalls(WEIGHTED)
    by_seed = np.diff(test.recalls(WEIGHTED), axis=0)
    rows = [
        [name, f"{(changes > 0).sum(-1).mean():.0f}", f"{(changes < 0).sum(-1).mean():.0f}"]
        for name, changes in {
            "With the flow, mean of the seeds' counts": gains,
            "With another seed and no flow": by_seed,
        }.items()
    ]
    always = (gains > 0).all(0).sum(), (gains < 0).all(0).sum()
    rows.append(["With the flow, in every seed", *map(str, always)])
    print_table(["Tags whose recall", "Rises", "Falls"], rows)
    for verb, tags in {"gain": published.HELPED_TAGS, "lose": published.HURT_TAGS}.items():
        changes = (f"{tag} {gains[:, test.tags.index(tag)].mean():+.1f}" for tag in tags)
        print(f"\nSaid to {verb} recall: {', '.join(changes)}")


def learning_or_copying(test: Trial, corpus: Corpus) -> None:
    named = _named(test.films, test.tags)
    given = np.array([test.marks(run) for run in FLOW])
    rows = [
        ["Predicted tags", 100 * (given & named).sum() / given.sum(), 11.8],
        ["True tags", 100 * (test.true & named).sum() / test.true.sum(), 12.7],
    ]
    print_table(["Found in their synopsis", "Percentage", "Published"], rows)
    in_test, in_training = named.any(0), _named(corpus.split("train"), test.tags).any(0)
    print(f"\nIn test synopses only: {_listed(test.tags, in_test & ~in_training)}")
    print(f"\nIn no test synopsis: {_listed(test.tags, ~in_test)}")


def challenging_tags(test: Trial, corpus: Corpus) -> None:
    missed = np.array([~test.marks(run).any(0) for run in FLOW])
    print(f"\nNever given by CNN-FE, for each seed: {missed.sum(1).tolist()}")
    print(f"\nNever given by any seed: {_listed(test.tags, missed.all(0))}")
    rows = [
        [
            tag,
            f"{100 * np.mean([tag in tags for tags in corpus.tags]):.2f}",
            missed[:, test.tags.index(tag)].sum(),
            test.marks("default")[:, test.tags.index(tag)].sum(),
        ]
        for tag in published.CHALLENGING_TAGS
    ]
    header = ["Percentage of films", "Seeds that never give it", "Given by the default tagger"]
    print_table(["Challenging tag", *header], rows)


def two_films(corpus: Corpus, lexicon: Lexicon) -> None:
    rows = []
    for title, id in published.FIGURE_3_FILMS.items():
        (flow,) = flows(corpus.texts.take(np.array([corpus.ids.index(id)])), lexicon)
        peaks = [flow[:, EMOTIONS.index(emotion)].argmax() + 1 for emotion in ("sadness", "fear")]
        rows.append([title, *flow.mean(0)[:8].tolist(), *peaks])
    print_table(["Mean percentage", *EMOTIONS[:8], "Sadness peaks", "Fear peaks"], rows)


def _named(films: Corpus, tags: list[str]) -> Marks:
    """Which tags stand in which synopses, as whole words."""
    phrases = [*map(_spaced, tags)]
    return np.array([[phrase in text for phrase in phrases] for text in map(_spaced, films.texts)])


def _spaced(text: str) -> str:
    return f" {' '.join(split_words(text))} "


def _listed(tags: list[str], chosen: Marks | np.bool_) -> str:
    return ", ".join(np.array(tags)[chosen]) or "none"
