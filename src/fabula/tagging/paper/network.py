"""The network of the paper's Figure 1, at its published sizes."""

from typing import NamedTuple, Self

import torch
from torch import nn

from fabula.tagging.paper.convolution import WordConvolution

WIDTHS = (2, 3, 4, 5)
_FLOW_UNITS = 16
_HIDDEN = (500, 200)
_DROPOUT = 0.4
_SAMPLE = 128


class Stories(NamedTuple):
    """The network's input, with a row for each story."""

    words: torch.Tensor
    flows: torch.Tensor
    """Stories by segments by emotions. A network without the flow gets no emotions."""

    def take(self, rows: torch.Tensor) -> Self:
        return type(self)(self.words[rows], self.flows[rows])

    def to(self, device: torch.device) -> Self:
        return type(self)(self.words.to(device), self.flows.to(device))


class Network(nn.Module):
    """Gives a logit for each tag, multiplied by that tag's `scale`."""

    scale: torch.Tensor

    def __init__(self, words: int, dimensions: int, filters: int, emotions: int, tags: int) -> None:
        super().__init__()
        self.convolution = WordConvolution(words, dimensions, filters, WIDTHS)
        self.flow = FlowEncoder(emotions) if emotions else None
        size = filters * len(WIDTHS) + (FlowEncoder.size if emotions else 0)
        self.dense = nn.Sequential()
        for units in _HIDDEN:
            self.dense.extend([nn.Linear(size, units), nn.ReLU(), nn.Dropout(_DROPOUT)])
            size = units
        self.dense.append(nn.Linear(size, tags))
        for layer in self.dense:
            if isinstance(layer, nn.Linear):
                nn.init.kaiming_normal_(layer.weight)
        self.register_buffer("scale", torch.ones(tags))

    @torch.no_grad()
    def prepare(self, stories: Stories, tags: torch.Tensor) -> None:
        """Fit the first weights to the training rows, and to `scale`, which must be set.

        The scores start at the tags' frequencies, and every tag's logit at the same spread. Else
        a common tag's, scaled down thirtyfold, would hardly move for many epochs.
        """
        sample = stories.take(torch.randperm(len(tags))[:_SAMPLE]).to(self.scale.device)
        self.convolution.centre(sample.words)
        shares = (tags / tags.sum(1, keepdim=True)).sum(0).clamp(0.1).to(self.scale.device)
        weight, bias = self.dense[-1].parameters()
        weight.div_(self.scale[:, None])
        bias.copy_(shares.log() / self.scale)

    def forward(self, stories: Stories, starts: torch.Tensor | None = None) -> torch.Tensor:
        features = self.convolution(stories.words, starts)
        if self.flow is not None:
            features = torch.cat([features, self.flow(stories.flows)], 1)
        logits: torch.Tensor = self.dense(features)
        return logits * self.scale

    @torch.no_grad()
    def predict(self, stories: Stories) -> torch.Tensor:
        """The logits, without dropout, on the CPU."""
        device = self.scale.device
        # A table pays off over many stories, whereas a GPU holds every window of every story.
        batches = torch.arange(len(stories.words)).split(2048 if device.type == "cpu" else 64)
        self.eval()
        return torch.cat([self(stories.take(rows).to(device)).cpu() for rows in batches])


class FlowEncoder(nn.Module):
    """Module (b): a bidirectional LSTM's states, pooled by attention, and its final states."""

    size = 4 * _FLOW_UNITS

    def __init__(self, emotions: int) -> None:
        super().__init__()
        both = 2 * _FLOW_UNITS
        self.lstm = nn.LSTM(emotions, _FLOW_UNITS, batch_first=True, bidirectional=True)
        self.score = nn.Sequential(nn.Linear(both, both), nn.Tanh(), nn.Linear(both, 1, bias=False))

    def forward(self, flows: torch.Tensor) -> torch.Tensor:
        states, (finals, _) = self.lstm(flows)
        attended = (self.score(states).softmax(1) * states).sum(1)
        return torch.cat([attended, *finals], 1)
