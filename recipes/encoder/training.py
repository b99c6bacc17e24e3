"""The second stage: texts and the names that fit them come to lie near each other."""

import numpy as np
import torch
from distillation import Lesson
from model import TAGS, Model
from network import bags_of, lengths_of
from scipy import sparse
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from examples import Source, marks

PLAN = {
    "blurbs": (128, 1, 0.3),
    "synopses": (24, 1, 1),
    "films": (24, 0.3, 0),
    "openings": (64, 0.3, 0),
    "glossary": (64, 0.7, 0),
    "uses": (128, 0.7, 0),
    "stories": (24, 0.15, 0),
}
"""For each source: its texts in a step, and the weights of its keywords and of its tags."""

_RATE, _ROW_RATE, _WEIGHT_RATE = 1e-3, 0.02, 0.02
_DISTILLATION, _OFFSET_PENALTY, _CUE_PENALTY = 30, 3e-3, 3e-4
_DROPPED_TERMS, _DROPPED_CUES = 0.3, 0.2
_WARMING_STEPS, _OTHER_NAMES = 50, 200


class Labels(nn.Module):
    """One source. Its keywords are incomplete, so each has a bias that only this source uses."""

    def __init__(self, source: Source, model: Model, plan: tuple[int, float, float]) -> None:
        super().__init__()
        self.size, self.keyword_weight, self.tag_weight = plan
        self.bags, words = bags_of(model.terms, source.texts)
        self.lengths = lengths_of(words, source.telling)
        self.keywords = sparse.csr_array(marks(source.keywords, model.names))
        uses = self.keywords.sum(0)
        self.used = uses > 0
        if source.tags is not None:
            likely = self.keywords[:, :TAGS].toarray() * np.float32(0.6)
            self.tags = torch.from_numpy(np.maximum(marks(source.tags, model.names[:TAGS]), likely))
            self.used[:TAGS] = False
        shares = np.log((uses + 0.5) / len(words), dtype=np.float32)
        self.biases = nn.Parameter(torch.from_numpy(shares + 5) / 5)
        self.slope = nn.Parameter(torch.tensor(0.9))

    def draw(self) -> np.ndarray:
        """Pick the next texts. Gives the numbers of their keywords."""
        self.batch = np.random.randint(self.bags.shape[0], size=self.size)
        return self.keywords[self.batch].indices

    def loss(self, model: Model, columns: np.ndarray, names: Tensor) -> Tensor:
        bags, lengths = _thinned(self.bags[self.batch], _DROPPED_TERMS), self.lengths[self.batch]
        vectors, used = model.read(bags, lengths), self.used[columns]
        own = torch.cat([self.slope * names[used, :-1], self.biases[columns[used], None]], 1)
        true = torch.from_numpy(self.keywords[self.batch][:, columns[used]].toarray()).float()
        loss = self.keyword_weight * _mean_loss(model.logits(vectors, own, lengths), true)
        if self.tag_weight:
            tags = self.tags[self.batch]
            loss += self.tag_weight * _tag_loss(model, bags, vectors, names, lengths, tags)
        return loss


class Words:
    """A passage's rarer words, as names for it. So any word at all can name a tag."""

    size, weight = 128, 0.5

    def __init__(self, model: Model, texts: list[str]) -> None:
        self.bags, words = bags_of(model.terms, texts)
        self.lengths = lengths_of(words, "prose")
        self.rarity = 1 / np.sqrt((self.bags > 0).sum(0) + 30)

    def loss(self, model: Model, columns: np.ndarray, names: Tensor) -> Tensor:
        batch = np.random.randint(self.bags.shape[0], size=self.size)
        bags, lengths = self.bags[batch], self.lengths[batch]
        merits = self.rarity[bags.indices] * np.exp(2 * model.rows.weights[bags.indices])
        drawn = merits * np.random.random(bags.nnz), bags.indices, bags.indptr
        chosen = sparse.csr_array(drawn).argmax(1)
        true = torch.from_numpy(bags[:, chosen].toarray() > 0).float()
        single = np.ones(self.size, np.float32), chosen, np.arange(self.size + 1)
        named = model.namer(model.rows.sums(sparse.csr_array(single, bags.shape)))
        vectors = model.read(_thinned(bags, _DROPPED_TERMS), lengths)
        return self.weight * _mean_loss(model.logits(vectors, named, lengths), true)


class Guesses:
    """Real passages, with the tags that a teacher gives them."""

    size = 256

    def __init__(self, model: Model, texts: list[str], tags: Tensor, weight: float) -> None:
        self.bags, words = bags_of(model.terms, texts)
        self.lengths, self.tags, self.weight = lengths_of(words, "prose"), tags, weight

    def loss(self, model: Model, columns: np.ndarray, names: Tensor) -> Tensor:
        batch = np.random.randint(self.bags.shape[0], size=self.size)
        bags, lengths = _thinned(self.bags[batch], 0.05), self.lengths[batch]
        vectors, tags = model.read(bags, lengths), self.tags[batch].float()
        return self.weight * _tag_loss(model, bags, vectors, names, lengths, tags)


def train(
    model: Model,
    sources: dict[str, Source],
    others: list[Words | Guesses],
    lessons: list[Lesson],
    steps: int,
) -> Model:
    """Longer runs learn the written labels by heart, and do worse on real blurbs."""
    labels = [Labels(sources[name], model, plan) for name, plan in PLAN.items()]
    matrices = [*model.reader.parameters(), *model.namer.parameters()]
    small = [model.scales.weights, model.cue_weights, *(p for e in labels for p in e.parameters())]
    groups = [
        {"params": matrices, "weight_decay": 0.05},
        {"params": [model.offsets, *(p for each in lessons for p in each.parameters())]},
        {"params": small, "lr": 5 * _RATE},
    ]
    optimiser = torch.optim.AdamW(groups, _RATE, weight_decay=0, fused=True)

    def share(step: int) -> float:
        return min((step + 1) / _WARMING_STEPS, 1 - step / steps)

    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, share)
    model.train()
    for step in range(steps):
        at_random = np.random.randint(len(model.names), size=_OTHER_NAMES)
        columns = np.unique(np.concatenate([range(TAGS), at_random, *(e.draw() for e in labels)]))
        names = model.name_vectors(columns)
        loss = sum(each.loss(model, columns, names) for each in (*labels, *others))
        loss += _DISTILLATION * sum(each.loss(model.rows, 96) for each in lessons)
        loss += _OFFSET_PENALTY * (model.offsets**2).sum()
        loss += _CUE_PENALTY * ((model.cue_weights - model.first_cue_weights) ** 2).sum()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        model.rows.step(_ROW_RATE * share(step), _WEIGHT_RATE * share(step), damping=0.5)
    return model.eval()


def _tag_loss(
    model: Model,
    bags: sparse.csr_array,
    vectors: Tensor,
    names: Tensor,
    lengths: Tensor,
    true: Tensor,
) -> Tensor:
    """Some texts go without their cues, as they must for a name that has none."""
    dropped = (torch.rand(len(vectors), 1) < _DROPPED_CUES).float()
    logits = model.logits(vectors, names[:TAGS], lengths, model.cues(bags) * (1 - dropped))
    return _mean_loss(logits + dropped, true)


def _mean_loss(logits: Tensor, true: Tensor) -> Tensor:
    return cross_entropy(logits, true, reduction="sum") / len(true)


def _thinned(bags: sparse.csr_array, share: float) -> sparse.csr_array:
    bags.data *= np.random.random(bags.nnz) > share
    bags.eliminate_zeros()
    return bags
