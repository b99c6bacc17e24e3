"""Tags for real passages, guessed by a teacher and an earlier student together."""

import numpy as np
import torch
from model import Model
from network import bags_of
from teacher import Teacher
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.nn.functional import normalize

from examples import Source, marks
from fabula.tagging.vocabulary import shipped_vocabulary

_STEPS, _BATCH = 400, 512


class TeacherHead:
    """Logistic regression on a teacher's vectors and the cues, held near the tags' definitions."""

    def __init__(self, teacher: Teacher, model: Model, blurbs: Source, penalty: float = 0.01):
        self.teacher, self.model = teacher, model
        vocabulary = shipped_vocabulary()
        names, defined = (
            torch.from_numpy(teacher.embed(texts))
            for texts in (
                list(vocabulary),
                [f"{t}: {v.description}" for t, v in vocabulary.items()],
            )
        )
        self.named = torch.stack([normalize(each - each.mean(0)) for each in (names, defined)])
        self.mean = torch.from_numpy(teacher.embed(blurbs.texts).mean(0))
        true = torch.from_numpy(marks(blurbs.tags, list(vocabulary))).float()
        self.change = torch.zeros_like(names, requires_grad=True)
        self.biases = torch.logit(true.mean(0), 1e-3).requires_grad_()
        self.slopes = torch.tensor([5.0, 10.0, 4.0], requires_grad=True)

        x, cues = self._features(blurbs.texts)
        groups = [{"params": [self.change, self.biases]}, {"params": [self.slopes], "lr": 0.1}]
        optimiser = torch.optim.Adam(groups, 0.03)
        schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: 1 - step / _STEPS)
        for _ in range(_STEPS):
            batch = torch.randint(len(x), (_BATCH,))
            loss = cross_entropy(self._logits(x[batch], cues[batch]), true[batch], reduction="sum")
            optimiser.zero_grad()
            (loss / _BATCH + penalty * (self.change**2).sum()).backward()
            optimiser.step()
            schedule.step()

    @torch.no_grad()
    def logits(self, texts: list[str]) -> Tensor:
        return self._logits(*self._features(texts))

    @torch.no_grad()
    def _features(self, texts: list[str]) -> tuple[Tensor, Tensor]:
        cues = self.model.cues(bags_of(self.model.terms, texts)[0])
        return torch.from_numpy(self.teacher.embed(texts)) - self.mean, cues / (cues + 1)

    def _logits(self, x: Tensor, cues: Tensor) -> Tensor:
        vectors = (self.slopes[:2, None, None] * self.named).sum(0) + 15 * self.change
        return x @ vectors.T + self.biases + self.slopes[2] * cues


def guess(head: TeacherHead, texts: list[str], teachers_share: float) -> Tensor:
    """The chance of each tag for each text."""
    parts = []
    for some in np.array_split(np.array(texts, object), len(texts) // 4096 + 1):
        own = torch.logit(head.model.probabilities(some.tolist()), 1e-7)
        parts.append(torch.lerp(own, head.logits(some.tolist()), teachers_share).sigmoid().half())
    return torch.cat(parts)
