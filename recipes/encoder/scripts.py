"""The third stage: reading a screenplay, or its dialogue alone, as its synopsis is read."""

import random

import numpy as np
import torch
from distillation import WIDTH
from model import TAGS, Model
from network import Scales, bags_of, directions_of, lengths_of
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.nn.functional import dropout

from examples import Source, marks

_SYNOPSIS_WORDS = 700
_SHARES = (1, 0.4, 0.12, 0.03)
"""Cuts of each script, so that a short film or one episode reads as well as a feature."""


class Translation(nn.Module):
    """From a script's direction and length to a synopsis's, with scales of its own."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.change = nn.Parameter(torch.zeros(WIDTH, WIDTH))
        self.shift = nn.Parameter(torch.zeros(3, WIDTH))
        self.stretch = nn.Parameter(torch.zeros(()))
        self.lengths = lengths_of(torch.tensor([_SYNOPSIS_WORDS]), "prose")
        self.scales = Scales()
        self.scales.weights.data[0] = self.lengths[0] @ model.scales.weights.data

    def matrix(self) -> Tensor:
        of_directions = self.stretch.exp() * torch.eye(WIDTH) + self.change
        lengths = torch.cat([torch.zeros(WIDTH, 3), self.lengths, torch.zeros(2, 3)])
        return torch.cat([torch.cat([of_directions, self.shift]), lengths], 1)

    def logits(self, model: Model, x: Tensor, names: Tensor, cues: Tensor) -> Tensor:
        translated = x @ self.matrix()
        vectors = model.reader(translated[:, :WIDTH], translated[:, WIDTH:])
        return self.scales(vectors @ names[:, :-1].T, names[:, -1], cues, x[:, WIDTH:])


@torch.no_grad()
def features(model: Model, texts: list[str], telling: str) -> tuple[Tensor, Tensor]:
    """Each text's direction and length, and its cues."""
    bags, words = bags_of(model.terms, texts)
    x = torch.cat([directions_of(model.rows.sums(bags)), lengths_of(words, telling)], 1)
    return x, model.cues(bags)


def translate(
    model: Model, source: Source, synopses: list[str], penalty: float = 0.2, steps: int = 400
) -> Translation:
    """A script's targets are the mean of its film's labels and of its synopsis's scores."""
    model.eval().requires_grad_(False)
    generator = random.Random(0)
    cuts = [_cut(text, share, generator) for share in _SHARES for text in source.texts]
    x, cues = features(model, cuts, source.telling)
    with torch.no_grad():
        names = model.name_vectors(np.arange(TAGS))
        true = torch.from_numpy(marks(source.tags, model.names[:TAGS])).float()
        told = torch.tensor([bool(text) for text in synopses])
        true[told] = 0.6 * true[told] + 0.4 * model.probabilities(synopses)[told]
    true = true.repeat(len(_SHARES), 1)
    say = torch.tensor(_SHARES).sqrt().repeat_interleave(len(synopses))

    translation = Translation(model)
    translation.shift.data[0] = model.reader.centre.T @ translation.lengths[0] - x[:, :WIDTH].mean(
        0
    )
    centre = x[:, :WIDTH].mean(0)
    optimiser = torch.optim.Adam(
        [
            {"params": [translation.change, translation.shift], "lr": 2e-3},
            {"params": [translation.stretch, *translation.scales.parameters()], "lr": 2e-2},
        ]
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: 1 - step / steps)
    for _ in range(steps):
        batch = torch.multinomial(say, 256, replacement=True)
        noisy = x[batch]
        noisy[:, :WIDTH] = centre + dropout(noisy[:, :WIDTH] - centre, 0.1)
        logits = translation.logits(model, noisy, names, cues[batch])
        loss = cross_entropy(logits, true[batch], reduction="sum") / len(batch)
        optimiser.zero_grad()
        (loss + penalty * (translation.change**2).sum()).backward()
        optimiser.step()
        schedule.step()
    return translation.requires_grad_(False)


def _cut(text: str, share: float, generator: random.Random) -> str:
    start = generator.randint(0, len(text) - (size := int(share * len(text))))
    return text[start : start + size]
