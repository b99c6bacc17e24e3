"""The table of terms while it learns. Only the rows that a batch uses are touched."""

import numba
import numpy as np
import torch
from scipy import sparse

_DECAY = 0.99


class Rows:
    """A term's row is its vector times exp(its weight). Each learns by RMSprop, row by row."""

    def __init__(self, vectors: np.ndarray, weights: np.ndarray) -> None:
        self.vectors, self.weights = vectors.astype(np.float32), weights.astype(np.float32)
        self._squares = np.zeros((len(vectors), 3), np.float32)
        self._pending = []

    @property
    def table(self) -> np.ndarray:
        return self.vectors * np.exp(self.weights)[:, None]

    def drop(self, terms: np.ndarray) -> None:
        """Make these rows zero for good."""
        self.weights[terms] = -np.inf

    def sums(self, bags: sparse.csr_array, learn: bool = True) -> torch.Tensor:
        """`bags @ table`. The next `step` follows its gradient."""
        sums = torch.from_numpy(
            _sums(bags.indptr, bags.indices, bags.data, self.vectors, self.weights)
        )
        if learn and torch.is_grad_enabled():
            self._pending.append((bags, sums.requires_grad_()))
        return sums

    def step(self, rate: float, weight_rate: float, damping: float) -> None:
        """`damping` holds back the rows that have seldom been seen."""
        bags = sparse.vstack([bags for bags, _ in self._pending], format="csr").tocsc()
        gradient = torch.cat([sums.grad for _, sums in self._pending]).numpy()
        self._pending.clear()
        state = self.vectors, self.weights, self._squares
        _step(bags.indptr, bags.indices, bags.data, gradient, *state, rate, weight_rate, damping)


@numba.njit(fastmath={"reassoc", "contract"}, cache=True)
def _sums(bounds, terms, amounts, vectors, weights):
    sums = np.zeros((len(bounds) - 1, vectors.shape[1]), np.float32)
    for text in range(len(sums)):
        for at in range(bounds[text], bounds[text + 1]):
            amount, vector = amounts[at] * np.exp(weights[terms[at]]), vectors[terms[at]]
            for j in range(len(vector)):
                sums[text, j] += amount * vector[j]
    return sums


@numba.njit(fastmath={"reassoc", "contract"}, cache=True)
def _step(bounds, texts, amounts, gradient, vectors, weights, squares, rate, weight_rate, damping):
    total = np.empty(vectors.shape[1], np.float32)
    for term in range(len(vectors)):
        if bounds[term] == bounds[term + 1]:
            continue
        total[:] = 0
        for at in range(bounds[term], bounds[term + 1]):
            amount, row = amounts[at], gradient[texts[at]]
            for j in range(len(total)):
                total[j] += amount * row[j]
        vector, along, square = vectors[term], np.float32(0), np.float32(0)
        for j in range(len(total)):
            along += total[j] * vector[j]
            square += total[j] * total[j]
        state = squares[term]
        state[0] = _DECAY * state[0] + (1 - _DECAY) * square
        state[1] = _DECAY * state[1] + (1 - _DECAY) * along * along
        state[2] = _DECAY * state[2] + (1 - _DECAY)
        seen = state[2] ** damping
        step = np.float32(rate * seen / np.sqrt(state[0] / state[2] + 1e-16))
        for j in range(len(total)):
            vector[j] -= step * total[j]
        weights[term] -= weight_rate * seen * along / np.sqrt(state[1] / state[2] + 1e-16)
