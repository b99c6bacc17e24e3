"""Fits a `Head` to examples, by logistic regression that is held near the head it starts from.

A tag's vector becomes (1 + slope) * the old one + a change, and each cue's weight is scaled.
Gaussian priors hold these near zero, so a few examples correct a name, and many outweigh it.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fabula.arrays import Floats
from fabula.encoder.model import Encoded
from fabula.progress import track
from fabula.tagging.head import Head
from fabula.text.vocabulary import WordCounts

_CHANGE, _SLOPE, _BIAS, _CUE = 0.08, 0.15, 2.0, 1.0
"""The deviation of each kind of parameter's prior."""
_STEPS, _MEMORY = 25, 6


class Block(NamedTuple):
    """Some rows, with a column of `true` and of `say` for each tag."""

    x: Floats
    """gain * vector."""
    factors: Floats
    true: Floats | NDArray[np.bool_]
    say: Floats
    """The weight of each mark in the loss."""
    cells: NDArray[np.intp]
    cues: NDArray[np.intp]
    amounts: Floats
    """For each cue that a text has: its cell in `true`, its number, and sqrt(its count)."""


def block_of(
    head: Head, encoded: Encoded, counts: WordCounts, true: Floats | NDArray[np.bool_], say: Floats
) -> Block:
    factors, bounds = head.factors(encoded), head.cues.bounds.astype(np.intp)
    first, last = (bounds.take(counts.ids + end, mode="clip") for end in (0, 1))
    sizes = last - first
    found = np.repeat(np.arange(len(sizes)), sizes)
    cues = np.arange(len(found)) + (last - sizes.cumsum())[found]
    rows = counts.bounds.searchsorted(found, "right") - 1
    cells = rows * true.shape[1] + head.cues.tags[cues]
    amounts = np.sqrt(counts.counts[found], dtype=np.float32)
    return Block(factors[:, :1] * encoded.vectors, factors, true, say, cells, cues, amounts)


def probabilities(head: Head, block: Block) -> Floats:
    result: Floats = 1 / (1 + np.exp(-_logits(head, block)[0]))
    return result


def fit(start: Head, blocks: list[Block], caution: Floats) -> Head:
    """`caution` divides the variance of the prior on each tag's change."""
    named, tags = start.weights[:-1], start.weights.shape[1]
    say = np.concatenate([block.say.mean(1) for block in blocks])
    x = np.vstack([block.x for block in blocks])
    mean = say @ x / say.sum()  # changes act on x - mean, which parts them from the bias
    covariance = (x - mean).T @ ((x - mean) * say[:, None]) / say.sum()
    spread, variances = covariance.diagonal(), (covariance @ named * named).sum(0)
    hits, total = np.sum([((b.say * b.true).sum(0), b.say.sum(0)) for b in blocks], 0)
    information = hits * (1 - hits / total)

    def joined(*parts: Any) -> Floats:
        """The changes, slopes, biases, cues, and what all cues share, as one vector."""
        return np.concatenate([np.ravel(part) for part in parts], dtype=np.float32)

    def head_at(parameters: Floats) -> Head:
        change, slope, bias, cues = np.split(parameters[:-1], named.size + np.arange(3) * tags)
        change = change.reshape(named.shape) + slope * named
        weights = start.weights + np.vstack([change, bias - mean @ change])
        scaled = start.cues.weights * np.exp((cues + parameters[-1]).clip(-20, 20))
        return Head(weights, start.scales, start.cues._replace(weights=scaled))

    def loss(parameters: Floats) -> tuple[float, Floats]:
        head = head_at(parameters)
        parts = [_loss(head, block) for block in blocks]
        value, of_weights, of_bias, of_cues = (sum(part) for part in zip(*parts, strict=True))
        of_change = of_weights - np.outer(mean, of_bias)
        gradient = joined(of_change, (of_change * named).sum(0), of_bias, of_cues, np.sum(of_cues))
        pull = precisions * parameters
        return value + float(pull @ parameters) / 2, gradient + pull

    each, cues = np.ones(tags), np.ones(len(start.cues.weights))
    changes = np.broadcast_to(_CHANGE / np.sqrt(caution + 1e-6), named.shape)
    precisions = joined(changes, _SLOPE * each, _BIAS * each, _CUE * cues, _CUE) ** -2
    curvatures = np.outer(spread, information), information * variances, information, cues
    return head_at(minimise(loss, 1 / (precisions + joined(*curvatures, information.sum() / 3))))


def minimise(loss: Callable[[Floats], tuple[float, Floats]], scales: Floats) -> Floats:
    """L-BFGS from zero (Nocedal, 1980). `scales` estimates the inverse Hessian's diagonal."""
    point = np.zeros_like(scales)
    value, gradient = loss(point)
    history: list[tuple[Floats, Floats, float]] = []
    for _ in track(range(_STEPS), "Learning", _STEPS):
        step, shares = -gradient, []
        for moved, turned, inverse in reversed(history):
            shares.append(inverse * float(moved @ step))
            step = step - shares[-1] * turned
        step = step * scales
        if history:
            step /= history[-1][2] * float(history[-1][1] ** 2 @ scales)
        for moved, turned, inverse in history:
            step += (shares.pop() - inverse * float(turned @ step)) * moved
        for _ in range(20):
            new_value, new_gradient = loss(point + step)
            if new_value < value:
                break
            step /= 3
        else:
            break
        if (curvature := float(step @ (turned := new_gradient - gradient))) > 0:
            history = [*history, (step, turned, 1 / curvature)][-_MEMORY:]
        point, value, gradient = point + step, new_value, new_gradient
    return point


def _logits(head: Head, block: Block) -> tuple[Floats, Floats]:
    """Also each one's derivative by its m."""
    base, cue_gain, half = block.factors.T[1:, :, None]
    amounts = block.amounts * head.cues.weights[block.cues]
    m = np.bincount(block.cells, amounts, block.say.size).astype(np.float32).reshape(len(base), -1)
    per_mass = cue_gain / (m + half)
    logits = block.x @ head.weights[:-1] + head.weights[-1] + base + per_mass * m
    return logits.clip(-30, 30), per_mass * half / (m + half)


def _loss(head: Head, block: Block) -> tuple[float, Floats, Floats, NDArray[np.floating]]:
    """The cross-entropy, and its gradient by the vectors, the biases and ln(the cues' weights)."""
    logits, slopes = _logits(head, block)
    odds = np.exp(logits)
    value = (block.say * (np.log1p(odds) - block.true * logits)).sum(dtype=np.float64)
    errors = block.say * (odds / (1 + odds) - block.true)
    of_masses = (errors * slopes).ravel()[block.cells] * block.amounts
    of_cues = np.bincount(block.cues, of_masses, len(head.cues.weights)) * head.cues.weights
    return float(value), block.x.T @ errors, errors.sum(0), of_cues
