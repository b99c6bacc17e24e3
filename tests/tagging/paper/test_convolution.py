"""The fast convolution and optimiser, against PyTorch's own."""

from copy import deepcopy

import pytest
import torch
from torch import nn
from torch.testing import assert_close

from fabula.tagging.paper.convolution import WordConvolution
from fabula.tagging.paper.network import WIDTHS
from fabula.tagging.paper.rmsprop import RMSprop

WORDS, DIMENSIONS, FILTERS, LENGTH = 60, 37, 45, 24


@pytest.fixture(params=[1, 2], ids=["one thread", "two threads"])
def convolution(request):
    torch.manual_seed(0)
    torch.set_num_threads(request.param)
    convolution = WordConvolution(WORDS, DIMENSIONS, FILTERS, WIDTHS)
    convolution.start_from(torch.randn(WORDS, DIMENSIONS))
    yield convolution
    torch.set_num_threads(1)


@pytest.fixture
def words():
    """Texts from empty to full. None has the vocabulary's last word."""
    sizes = torch.tensor([0, 1, 2, 5, 11, LENGTH - 1, LENGTH])
    words = torch.randint(1, WORDS, (len(sizes), LENGTH), generator=torch.manual_seed(1))
    return (words * (torch.arange(LENGTH, 0, -1) <= sizes[:, None])).int()


class Reference(nn.Module):
    def __init__(self, fast):
        super().__init__()
        self.embedding = nn.Embedding.from_pretrained(fast.vectors.data.clone(), False, 0)
        self.layers = nn.ModuleList(nn.Conv1d(DIMENSIONS, FILTERS, width) for width in WIDTHS)
        for layer, weight, bias in zip(self.layers, fast.weights, fast.biases, strict=True):
            layer.load_state_dict({"weight": weight.mT, "bias": bias})

    def forward(self, words):
        text = self.embedding(words).mT
        return torch.cat([layer(text).relu().max(2).values for layer in self.layers], 1)


@pytest.mark.parametrize("way", ["forward", "plain"])
def test_outputs_and_gradients_equal_those_of_conv1d(convolution, words, way):
    reference = Reference(convolution)
    ours, theirs = getattr(convolution, way)(words), reference(words)
    assert_close(ours, theirs)

    slopes = torch.randn(ours.shape)
    ours.backward(slopes)
    theirs.backward(slopes)
    assert_close(convolution.vectors.grad, reference.embedding.weight.grad)
    for i, layer in enumerate(reference.layers):
        assert_close(convolution.weights[i].grad.mT, layer.weight.grad)
        assert_close(convolution.biases[i].grad, layer.bias.grad)


@torch.no_grad()
def test_predictions_equal_those_of_conv1d(convolution, words):
    reference = Reference(convolution)
    assert_close(convolution(words), reference(words))
    assert_close(convolution(words[:1]), reference(words[:1]))


def test_a_stale_search_never_overstates_a_feature(convolution, words):
    starts = convolution.search(words)
    assert_close(convolution(words, starts), convolution(words))
    convolution.start_from(torch.randn(WORDS, DIMENSIONS))
    shortfall = convolution(words) - convolution(words, starts)
    assert shortfall.min() > -1e-5
    assert shortfall.max() > 0.1


def test_rmsprop_equals_pytorchs():
    ours = nn.Linear(13, 7)
    theirs = deepcopy(ours)
    optimisers = RMSprop(ours, 0.01), torch.optim.RMSprop(theirs.parameters(), 0.01)
    for x in torch.randn(5, 4, 13, generator=torch.manual_seed(0)):
        for network, optimiser in zip((ours, theirs), optimisers, strict=True):
            network.zero_grad()
            network(x).square().sum().backward()
            optimiser.step()
    assert_close(ours.state_dict(), theirs.state_dict())
