"""Tables 1 to 6, printed as Markdown. The published figures are in brackets."""

from collections.abc import Sequence
from itertools import zip_longest

import numpy as np

from benchmarks.common import print_table
from fabula.story import Screenplay
from fabula.tagging.corpus import Corpus
from fabula.tagging.paper.cnn import CNNTagger
from fabula.text.sentences import split_sentences
from reproductions.folksonomication import published
from reproductions.folksonomication.runs import FLOW, ROWS
from reproductions.folksonomication.trial import Trial


def examples(test: Trial) -> None:
    films = published.TABLE_1_FILMS.items()
    rows = ([title, _given(test, id)] for title, id in films if id in test.films.ids)
    print_table(["Table 1", "CNN-FE's five tags"], rows)


def corpus_sizes(corpus: Corpus) -> None:
    rows = []
    for name, printed in published.TABLE_2.items():
        part = corpus.where((corpus.splits == "test") == (name == "Test"))
        counts = (
            [len(tags) for tags in part.tags],
            [len(split_sentences(text)) for text in part.texts],
            [len(text.split()) for text in part.texts],
        )
        ours = [len(part), len(set().union(*part.tags)), *(f"{np.mean(c):.2f}" for c in counts)]
        rows.append([name, *_beside(ours, printed)])
    print_table(["Table 2", "Synopses", "Tags", "Tags each", "Sentences each", "Words each"], rows)


def performance(test: Trial) -> None:
    rows = (
        [name, *_beside(_figures(test, runs, 3, 5, 10), published.TABLE_3.get(name, "").split())]
        for name, runs in ROWS.items()
    )
    print_table(["Table 3", *_headings(3, 5, 10)], rows)


def training(val: Trial) -> None:
    rows = (
        [name, len(model.losses_), np.argmin(model.losses_) + 1, *_figures(val, [name], 5)]
        for name, model in val.models.items()
        if isinstance(model, CNNTagger)
    )
    print_table(["On val", "Epochs", "Best epoch", *_headings(5)], rows)


def from_scripts(synopses: Trial, screenplays: list[Screenplay]) -> None:
    """Tables 4, 5 and 6."""
    scripts = Trial(synopses.films, synopses.models, screenplays)
    rows = []
    for source, trial in {"Synopses": synopses, "Scripts": scripts}.items():
        printed = published.TABLE_4[source].split()
        rows.append([f"{source}, CNN-FE", *_beside(_figures(trial, FLOW, 3, 5), printed)])
        rows.append([f"{source}, default tagger", *_figures(trial, ["default"], 3, 5)])
    rows.append(["Most frequent", *_figures(synopses, ["frequent"], 3, 5)])
    print_table([f"Table 4 ({len(screenplays)} films)", *_headings(3, 5)], rows)

    shared = np.array([(synopses.marks(run) & scripts.marks(run)).sum(1) for run in FLOW])
    rows = [
        [" or ".join(map(str, counts)), 100 * np.isin(shared, counts).mean(), share]
        for counts, share in published.TABLE_5.items()
    ]
    print_table(["Table 5: tags shared, of five", "Percentage of films", "Published"], rows)

    films = [film for film in published.TABLE_6_FILMS.items() if film[1] in scripts.films.ids]
    rows = [[title, _given(synopses, id), _given(scripts, id)] for title, id in films]
    print_table(["Table 6", "From the synopsis", "From the script"], rows)


def _given(trial: Trial, id: str) -> str:
    """The first CNN-FE's tags for a film, the true ones in bold."""
    row = trial.films.ids.index(id)
    true = trial.films.tags[row]
    return ", ".join(f"**{tag}**" if tag in true else tag for tag in trial.top(FLOW[0])[row])


def _headings(*depths: int) -> list[str]:
    return [f"{name}@{k}" for k in depths for name in ("TL", "F1", "TR")]


def _figures(trial: Trial, runs: Sequence[str], *depths: int) -> list[str]:
    """The means of the runs."""
    cells = []
    for k in depths:
        f1, recall, learned = (values.mean() for values in trial.measures(runs, k))
        cells += [f"{learned:.0f}", f"{f1:.1f}", f"{recall:.1f}"]
    return cells


def _beside(ours: Sequence[object], printed: Sequence[object]) -> list[str]:
    pairs = zip_longest(ours, printed, fillvalue="-")
    return [f"{our}" if their == "-" else f"{our} ({their})" for our, their in pairs]
