"""The encoder in PyTorch. `fabula.encoder` has the same formulas in NumPy and Numba."""

import numpy as np
import torch
from distillation import WIDTH
from scipy import sparse
from torch import Tensor, nn
from torch.nn.functional import dropout, normalize, relu

from fabula.encoder import model as encoder
from fabula.text.batch import Texts
from fabula.text.terms import Terms
from fabula.text.vocabulary import FIRST_ID

UNITS = 256
SCALE = WIDTH**0.5


def bags_of(terms: Terms, texts: list[str]) -> tuple[sparse.csr_array, Tensor]:
    """Each text's amount of each term, and its number of words. Names count for nothing."""
    found = terms.count(Texts.of(texts))
    amounts = np.sqrt(found.counts, dtype=np.float32) * (found.ids > FIRST_ID)
    parts = amounts, found.ids.astype(np.int32), found.bounds.astype(np.int32)
    bags = sparse.csr_array(parts, (len(texts), len(terms.kinds)))[:, : terms.size]
    bags.eliminate_zeros()
    return bags, torch.from_numpy(found.words)


def lengths_of(words: Tensor, telling: str) -> Tensor:
    """1, l and l², for a text's length l on the scale of its kind."""
    return torch.from_numpy(encoder.lengths_of(words.numpy(), encoder.TELLINGS.index(telling)))


def directions_of(sums: Tensor) -> Tensor:
    return sums / ((sums**2).sum(1, keepdim=True) + 1).sqrt()


class Reader(nn.Module):
    """From a text's sum of rows to its vector."""

    def __init__(self, dropped: float) -> None:
        super().__init__()
        self.dropped = dropped
        self.centre = nn.Parameter(torch.zeros(3, WIDTH))
        self.hidden = nn.Linear(WIDTH + 3, UNITS, bias=False)
        self.output = nn.Linear(UNITS, WIDTH, bias=False)
        nn.init.zeros_(self.output.weight)

    def forward(self, directions: Tensor, lengths: Tensor) -> Tensor:
        x = directions - lengths @ self.centre
        hidden = relu(self.hidden(torch.cat([x * SCALE, lengths], 1)))
        return x + self.output(dropout(hidden, self.dropped, self.training)) / SCALE


class Namer(nn.Module):
    """From the sum of a name's rows to its vector, whose last number is its bias."""

    def __init__(self, dropped: float) -> None:
        super().__init__()
        self.dropped = dropped
        self.linear = nn.Linear(WIDTH, WIDTH + 1)
        self.hidden = nn.Linear(WIDTH, UNITS)
        self.output = nn.Linear(UNITS, WIDTH + 1, bias=False)
        nn.init.zeros_(self.output.weight)
        with torch.no_grad():
            self.linear.weight[:], self.linear.bias[:] = torch.eye(WIDTH + 1, WIDTH), 0

    def forward(self, sums: Tensor) -> Tensor:
        x = normalize(sums)
        hidden = dropout(relu(self.hidden(x * SCALE)), self.dropped, self.training)
        return self.linear(x) + self.output(hidden) / SCALE


class Scales(nn.Module):
    """How a text's length turns products and cues into logits."""

    def __init__(self) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.zeros(3, 4))
        self.weights.data[0] = torch.tensor([2.7, -1.2, 1.0, 0.0])

    def forward(self, products: Tensor, biases: Tensor, cues: Tensor | None, lengths: Tensor):
        gain, base, cue_gain, half = (lengths @ self.weights)[:, :, None].unbind(1)
        logits = gain.exp() * products + 5 * (base + biases)
        return logits if cues is None else logits + cue_gain.exp() * cues / (cues + half.exp())
