"""The small network on top of the word table: several teachers, distilled into one student."""

import math
from collections.abc import Callable, Iterable, Iterator

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

TEACHER_UNITS, STUDENT_UNITS = 512, 256
_WHOLE_SHARE = 0.8
_NOISE, _DROPOUT, _DECAY, _RATE = 0.4, 0.35, 0.3, 2e-3
_GENRE_WEIGHT = 0.3
_STUDENT_NOISE, _STUDENT_RATE = 0.1, 4e-3
_LARGEST_BATCH, _FEWEST_BATCHES = 128, 12


class Perceptron(nn.Module):
    """The last three lines of the formula in `tagging.network`."""

    def __init__(self, width: int, units: int, prior: Tensor, dropout: float = 0) -> None:
        super().__init__()
        self.hidden, self.output = nn.Linear(width, units), nn.Linear(units, len(prior))
        self.dropout = dropout
        with torch.no_grad():
            self.output.weight *= 0.1
            self.output.bias.copy_(torch.logit(prior, eps=1e-4))

    def forward(self, x: Tensor) -> Tensor:
        z = self.hidden(x)
        h = z * (0.5 + z / 4).clamp(0, 1)
        if self.training and self.dropout:
            h = h * (torch.rand_like(h) > self.dropout) / (1 - self.dropout)
        logits: Tensor = self.output(h)
        return logits


def train_teacher(
    views: Tensor,
    tags: NDArray[np.bool_],
    genres: NDArray[np.bool_],
    rows: Tensor,
    epochs: int,
    kind: type[Perceptron] = Perceptron,
) -> Perceptron:
    """Learn from `rows`. A row without tags, or without genres, says nothing about them."""
    labels = torch.from_numpy(np.hstack([tags, genres]))
    known = torch.from_numpy(np.column_stack([tags.any(1), _GENRE_WEIGHT * genres.any(1)])).float()
    head = torch.tensor([0] * tags.shape[1] + [1] * genres.shape[1])
    prior = labels.sum(0) / known.bool().sum(0)[head]
    teacher = kind(views.shape[2], TEACHER_UNITS, prior, _DROPOUT)

    def loss(batch: Tensor) -> Tensor:
        logits = teacher(_noisy(_pick_views(views, batch), _NOISE))
        return cross_entropy(logits, labels[batch].float(), known[batch][:, head], reduction="sum")

    return _optimise(teacher, loss, rows, epochs, _RATE, _DECAY)


def distil(views: Tensor, teach: Callable[[Tensor], Tensor], epochs: int) -> Perceptron:
    """A narrower network that gives the logits of `teach`, on and around every text."""
    with torch.no_grad():
        prior = teach(views[0, :2000]).sigmoid().mean(0)
    student = Perceptron(views.shape[2], STUDENT_UNITS, prior)

    def loss(batch: Tensor) -> Tensor:
        x = _noisy(_pick_views(views, batch), _STUDENT_NOISE)
        with torch.no_grad():
            wanted = teach(x).sigmoid()
        return cross_entropy(student(x), wanted, reduction="sum")

    return _optimise(student, loss, torch.arange(views.shape[1]), epochs, _STUDENT_RATE, 0)


def _optimise(
    model: Perceptron,
    loss: Callable[[Tensor], Tensor],
    rows: Tensor,
    epochs: int,
    rate: float,
    decay: float,
) -> Perceptron:
    batches = max(math.ceil(len(rows) / _LARGEST_BATCH), min(_FEWEST_BATCHES, len(rows)))
    steps = epochs * batches
    groups = [
        {"params": [p for p in model.parameters() if p.ndim > 1], "weight_decay": decay},
        {"params": [p for p in model.parameters() if p.ndim == 1], "weight_decay": 0},
    ]
    optimiser = torch.optim.AdamW(groups, fused=True)
    for step, batch in enumerate(_shuffled(rows, batches, range(epochs))):
        for group in optimiser.param_groups:  # up for a tenth of the run, then down to zero
            group["lr"] = rate * min(10 * (step + 1) / steps, 1 - step / steps)
        optimiser.zero_grad()
        (loss(batch) / len(batch)).backward()
        optimiser.step()
    return model.eval().requires_grad_(False)


def _shuffled(rows: Tensor, batches: int, epochs: Iterable[int]) -> Iterator[Tensor]:
    for _ in epochs:
        yield from rows[torch.randperm(len(rows))].tensor_split(batches)


def _pick_views(views: Tensor, rows: Tensor) -> Tensor:
    is_cut = torch.rand(len(rows)) > _WHOLE_SHARE
    return views[torch.randint(1, len(views), (len(rows),)) * is_cut, rows]


def _noisy(x: Tensor, spread: float) -> Tensor:
    return x + spread * torch.randn_like(x)
