"""Module (a) of the paper: word vectors, convolutions, ReLU and max-over-time pooling."""

from collections.abc import Sequence

import torch
from torch import nn

from fabula.tagging.paper.search import find_peaks
from fabula.tagging.paper.sequences import Sequences
from fabula.tagging.paper.windows import respond

_VECTOR_SPREAD = 0.1


class WordConvolution(nn.Module):
    """On a CPU this takes the short cuts of `search` and `windows`, and equals `plain`."""

    def __init__(self, words: int, dimensions: int, filters: int, widths: Sequence[int]) -> None:
        super().__init__()
        self.vectors = nn.Parameter(_VECTOR_SPREAD * torch.randn(1 + words, dimensions))
        self.vectors.data[0] = 0
        layers = [nn.Conv1d(dimensions, filters, width) for width in widths]
        self.weights = nn.ParameterList(layer.weight.data.mT.contiguous() for layer in layers)
        self.biases = nn.ParameterList(layer.bias for layer in layers)

    def start_from(self, vectors: torch.Tensor) -> None:
        """Take these word vectors, but for rows of zeros."""
        known, vectors = vectors.any(1), vectors.to(self.vectors.device)
        self.vectors.data[1:][known] = vectors[known]

    @torch.no_grad()
    def centre(self, words: torch.Tensor) -> None:
        """Lower the biases until each filter fires for half of these texts.

        A maximum over hundreds of windows is about the same for every text. Left in, that common
        part swamps the gradient, and the first epochs learn nothing but the tags' frequencies.
        """
        medians = self(words).median(0).values
        for bias, median in zip(self.biases, medians.chunk(len(self.biases)), strict=True):
            bias -= median

    def forward(self, words: torch.Tensor, starts: torch.Tensor | None = None) -> torch.Tensor:
        """A feature for each text and filter. `starts`, from `search`, saves searching again."""
        if not words.is_cpu:
            return self.plain(words)
        ids: Sequences = words.numpy()
        if starts is None and not torch.is_grad_enabled():
            peaks = [
                torch.from_numpy(find_peaks(ids, self.vectors, w).heights) for w in self.weights
            ]
        else:
            chosen = (self.search(words) if starts is None else starts).unbind(1)
            peaks = [
                respond(ids, at.numpy(), self.vectors, weight)
                for at, weight in zip(chosen, self.weights, strict=True)
            ]
        return (torch.cat(peaks, 1) + torch.cat([*self.biases])).relu()

    def search(self, words: torch.Tensor) -> torch.Tensor:
        """Where the best window starts: texts by widths by filters."""
        found = (find_peaks(words.numpy(), self.vectors, w) for w in self.weights)
        return torch.stack([torch.from_numpy(peaks.starts) for peaks in found], 1)

    def plain(self, words: torch.Tensor) -> torch.Tensor:
        """Equations 1 to 3, as written, on arrays laid out as `nn.Conv1d` has them."""
        text = nn.functional.embedding(words, self.vectors, padding_idx=0).mT.contiguous()
        maps = (
            nn.functional.conv1d(text, weight.mT.contiguous(), bias).relu()
            for weight, bias in zip(self.weights, self.biases, strict=True)
        )
        return torch.cat([features.max(2).values for features in maps], 1)
