"""Does the flow of emotions help the default tagger? Its teachers, with and without it, on val."""

import numpy as np
import torch
from common import parser_with_mpst, print_table, read_mpst
from torch import Tensor, nn

from fabula.emotion.flow import flows
from fabula.emotion.lexicon import load_lexicon
from fabula.tagging.base import Examples, indicator_matrix
from fabula.tagging.learning.bags import Bags
from fabula.tagging.learning.features import FOLDS, build_features
from fabula.tagging.learning.networks import Perceptron, train_teacher
from fabula.tagging.metrics import measure
from fabula.tagging.twins import deal, twin_groups

SEEDS, EPOCHS, WIDTH = 3, 24, 257
TRIALS = {
    "No flow": (0, False),
    "1 segment": (1, False),
    "5 segments": (5, False),
    "20 segments": (20, False),
    "5 segments, with a gate for each tag": (5, True),
    "20 segments, with a gate for each tag": (20, True),
}


class Gated(Perceptron):
    """The words give each tag's logit, and say how much the flow may add to it."""

    def __init__(self, width: int, units: int, prior: Tensor, dropout: float) -> None:
        super().__init__(WIDTH, units, prior, dropout)
        self.flow = Perceptron(width - WIDTH, 64, torch.full_like(prior, 0.5), dropout)
        self.gate = nn.Linear(WIDTH, len(prior))

    def forward(self, x: Tensor) -> Tensor:
        words, flow = x[:, :WIDTH], x[:, WIDTH:]
        return super().forward(words) + self.gate(words).sigmoid() * self.flow(flow)


def main() -> None:
    corpus = read_mpst(parser_with_mpst(__doc__).parse_args().mpst)
    groups, is_train = twin_groups(corpus.texts), corpus.splits == "train"
    taught = corpus.where(is_train)
    judges = corpus.where((corpus.splits == "val") & ~np.isin(groups, groups[is_train]))
    names = sorted(set().union(*taught.tags))
    tags, true = indicator_matrix(taught.tags, names), indicator_matrix(judges.tags, names)
    examples = Examples(taught.texts, tags, tags[:, :0], np.zeros_like(tags), tags.any(1))
    bags = Bags(taught.texts)
    table, views = build_features(examples, bags, deal(groups[is_train], FOLDS, 0), 0)
    matrix, lengths = bags.of(judges.texts)
    unseen = np.column_stack([matrix @ table, lengths]) - views[0].mean(0)
    views -= views[0].mean(0)

    def trial(name: str) -> list[object]:
        segments, gated = TRIALS[name]
        seen, new = (
            np.sqrt(flows(part.texts, load_lexicon(), segments)).reshape(len(part), -1)
            for part in (taught, judges)
        )
        seen, new = (0.5 * (flow - seen.mean(0)) / seen.std(0) for flow in (seen, new))
        x = torch.from_numpy(np.dstack([views, np.tile(seen, (len(views), 1, 1))]))
        logits = np.zeros(true.shape)
        for seed in range(SEEDS):
            rows, kind = torch.arange(len(taught)), Gated if gated else Perceptron
            teacher = train_teacher(x, tags, examples.genres, rows, EPOCHS, seed, kind)
            logits += teacher(torch.from_numpy(np.hstack([unseen, new]))).numpy() / SEEDS
        three, five = (measure(logits >= np.sort(logits)[:, [-k]], true) for k in (3, 5))
        loss = (np.logaddexp(0, logits) - true * logits).sum(1).mean()
        return [name, three.f1[0], five.f1[0], five.tag_recall[0], f"{loss:.3f}"]

    print_table(["Input", "F1@3", "F1@5", "TR@5", "Log loss"], map(trial, TRIALS))


if __name__ == "__main__":
    main()
