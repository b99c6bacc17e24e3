"""How far a search that several batches share departs from the exact step."""

from copy import deepcopy

import numpy as np
import torch

from benchmarks.common import print_table
from fabula.tagging.base import indicator_matrix
from fabula.tagging.corpus import Corpus
from fabula.tagging.paper.cnn import CNNTagger
from fabula.tagging.paper.learning import BATCH, Learner, Lessons

_WARM_UP = 128
"""Steps for RMSprop's averages to settle: its first steps are ten times as long."""


def staleness(tagger: CNNTagger, train: Corpus) -> None:
    """Train a copy a little further, and take each batch of one shared search both ways."""
    torch.manual_seed(0)
    model = tagger.model_
    network = deepcopy(model.network).cpu()
    learner = Learner(network, tagger.rate, search_every=tagger.search_every)
    tags = torch.tensor(indicator_matrix(train.tags, tagger.classes_.tolist()))

    def sample(batches: int) -> Lessons:
        rows = torch.randperm(len(tags))[: batches * BATCH]
        return Lessons(model.read(train.texts.take(rows.numpy())), tags[rows])

    def gradient(batch: Lessons, starts: torch.Tensor) -> torch.Tensor:
        loss = learner.loss(network.eval()(batch.stories, starts), batch.tags)
        return torch.cat([g.flatten() for g in torch.autograd.grad(loss, [*network.parameters()])])

    learner.epoch(sample(_WARM_UP))
    group, results = sample(tagger.search_every), []
    shared = network.convolution.search(group.stories.words)
    for rows in torch.arange(len(shared)).split(BATCH):
        batch, stale = Lessons(group.stories.take(rows), group.tags[rows]), shared[rows]
        exact = network.convolution.search(batch.stories.words)
        sums = [network.convolution(batch.stories.words, at).sum().item() for at in (stale, exact)]
        cosine = torch.cosine_similarity(gradient(batch, stale), gradient(batch, exact), 0)
        results.append([(stale != exact).float().mean(), 1 - sums[0] / sums[1], cosine])
        learner.step(batch, stale)
    print_table(
        ["A shared search", "Other windows", "Features lower by", "Cosine of the gradients"],
        (
            [name, f"{other:.1%}", f"{lower:.1%}", f"{cosine:.3f}"]
            for name, (other, lower, cosine) in {
                "Mean of its batches": np.mean(results, 0),
                "Its last batch": results[-1],
            }.items()
        ),
    )
