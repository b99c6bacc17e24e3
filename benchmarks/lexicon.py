"""Fabula's emotion lexicon beside NRC's, on MPST; and how often a shape is named by chance."""

import random
from pathlib import Path

import numpy as np
from common import parser_with_mpst, print_table, read_mpst
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import fabula
from fabula.emotion.flow import flows
from fabula.emotion.lexicon import EMOTIONS, load_lexicon
from fabula.tagging.base import indicator_matrix
from fabula.tagging.metrics import measure

ARTHUR, MESSIAH_OF_EVIL = "tt0082031", "tt0071396"


def main() -> None:
    parser = parser_with_mpst(__doc__)
    parser.add_argument("nrc", type=Path, help="NRC's TSV, or nrclex's JSON")
    arguments = parser.parse_args()
    corpus = read_mpst(arguments.mpst)
    names = sorted(set().union(*corpus.tags))
    true = indicator_matrix(corpus.tags, names)
    taught, test = corpus.splits != "test", corpus.splits == "test"
    horror, feel_good = (true[:, names.index(tag)] for tag in ("horror", "feel-good"))
    either = horror != feel_good

    rows, means = [], []
    for name, lexicon in {"Fabula": load_lexicon(), "NRC": load_lexicon(arguments.nrc)}.items():
        values = flows(corpus.texts, lexicon)
        mean = dict(zip(EMOTIONS, values.mean(1).T, strict=True))
        auc = roc_auc_score(horror[either], (mean["fear"] - mean["joy"])[either])
        x = np.sqrt(values.reshape(len(values), -1))
        classifier = OneVsRestClassifier(LogisticRegression(C=0.001))
        model = make_pipeline(StandardScaler(), classifier).fit(x[taught], true[taught])
        scores = model.predict_proba(x[test])
        f1, recall, _ = measure(scores >= np.sort(scores)[:, [-5]], true[test])
        by_tag = roc_auc_score(true[test], scores)
        rows.append([name, f"{auc:.3f}", f1[0], recall[0], f"{by_tag:.3f}"])
        for film, id in {"Arthur": ARTHUR, "Messiah of Evil": MESSIAH_OF_EVIL}.items():
            flow = values[corpus.ids.index(id)]
            peaks = [flow[:, EMOTIONS.index(e)].argmax() + 1 for e in ("sadness", "fear")]
            means.append([f"{film}, by {name}", *flow.mean(0)[:8].tolist(), *peaks])
    print_table(["Lexicon", "Horror or feel-good, AUC", "F1@5", "TR@5", "Mean AUC of tags"], rows)
    print_table(["Mean percentage", *EMOTIONS[:8], "Sadness peaks", "Fear peaks"], means)

    generator, texts = random.Random(0), list(corpus.texts)
    shuffled = [" ".join(generator.sample(words, len(words))) for words in map(str.split, texts)]
    for name, given in {"synopses": texts, "the same with their words shuffled": shuffled}.items():
        shaped = np.mean([flow.shape is not None for flow in fabula.emotions(given)])
        print(f"A shape is named for {shaped:.1%} of {name}")


if __name__ == "__main__":
    main()
