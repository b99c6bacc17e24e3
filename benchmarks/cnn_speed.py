"""A training step and prediction of CNN-FE, against the same network in plain PyTorch."""

from collections.abc import Callable
from copy import deepcopy
from statistics import median

import torch
from common import parser_with_mpst, print_table, read_mpst, seconds_of
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from fabula.emotion.lexicon import load_lexicon
from fabula.tagging.base import indicator_matrix
from fabula.tagging.paper.cnn import FlowCNNTagger
from fabula.tagging.paper.learning import BATCH, Learner, Lessons
from fabula.tagging.paper.model import Model
from fabula.tagging.paper.sequences import commonest_words
from fabula.text.inputs import text_batches

ROUNDS, FAST_STEPS = 3, 10


def main() -> None:
    corpus = read_mpst(parser_with_mpst(__doc__).parse_args().mpst)
    train, test, size = corpus.split("train"), corpus.split("test"), FlowCNNTagger()
    names = sorted(set().union(*train.tags))
    words = commonest_words(train.texts, size.words, ENGLISH_STOP_WORDS)
    torch.manual_seed(0)
    torch.set_num_threads(2)
    fast = Model.untrained(
        words, size.length, load_lexicon(), size.dimensions, size.filters, len(names)
    )
    fast.network.cpu()
    stories, tags = fast.read(train.texts), torch.tensor(indicator_matrix(train.tags, names))
    plain = deepcopy(fast)
    plain.network.convolution.forward = lambda words, _: plain.network.convolution.plain(words)
    plain_learner = Learner(plain.network, size.rate)
    plain_learner.optimiser = torch.optim.RMSprop(plain.network.parameters(), size.rate)
    learner = Learner(fast.network, size.rate)

    def lessons(count: int) -> Lessons:
        rows = torch.randperm(len(tags))[:count]
        return Lessons(stories.take(rows), tags[rows])

    def plain_step() -> None:
        plain.network.zero_grad()
        plain_learner.step(lessons(BATCH))

    few, many = test.texts.take(slice(BATCH)), next(text_batches(test.texts))  # as `tag` does
    print(f"The scores differ by at most {abs(fast.score(few) - plain.score(few)).max():.0e}")
    times = medians(
        plain_step,
        lambda: learner.epoch(lessons(FAST_STEPS * BATCH)),
        lambda: plain.score(few),
        lambda: fast.score(many),
    )
    steps = times[0], times[1] / FAST_STEPS
    rates = BATCH / times[2], len(many) / times[3]
    print_table(
        ["CNN-FE", "Plain PyTorch", "Fabula", "Times as fast"],
        [
            ["Seconds for a step", *(f"{s:.3f}" for s in steps), steps[0] / steps[1]],
            ["Minutes for an epoch at that rate", *(s * len(tags) / BATCH / 60 for s in steps), ""],
            ["Synopses tagged a second", *rates, rates[1] / rates[0]],
        ],
    )


def medians(*works: Callable[[], object]) -> list[float]:
    """Each work's seconds, taking turns, after a round to warm up."""
    rounds = [[seconds_of(work) for work in works] for _ in range(1 + ROUNDS)][1:]
    return [median(column) for column in zip(*rounds, strict=True)]


if __name__ == "__main__":
    main()
