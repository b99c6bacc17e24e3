"""The first stage: rows whose sum over a passage gives what the teachers make of it."""

import numpy as np
import torch
from rows import Rows
from scipy import sparse
from torch.nn.functional import cosine_similarity, normalize
from wordfreq import word_frequency

WIDTH = 256
_BATCH = 256


def first_rows(terms: list[tuple[str, ...]], vectors: np.ndarray, axes: np.ndarray) -> Rows:
    """A word starts as the teacher's vector, weighted by rarity. A phrase starts as the part of
    its vector that its words lack."""
    is_word = np.array([len(term) == 1 for term in terms])
    placed = (vectors - vectors[is_word].mean(0)) @ axes
    placed /= np.linalg.norm(placed, axis=1, keepdims=True)
    row_of = {term: row for row, term in enumerate(terms)}
    for row in np.flatnonzero(~is_word):
        parts = placed[[row_of[word,] for word in terms[row]]].sum(0)
        parts /= np.linalg.norm(parts)
        placed[row] -= (placed[row] @ parts) * parts
    shares = np.array([word_frequency(" ".join(term), "en") for term in terms])
    weights = np.where(is_word, 0.5 * np.log(1e-4 / (1e-4 + shares)), -0.3)
    return Rows(np.pad(placed, [(2, 0), (0, 0)]), np.pad(weights, (2, 0)))


def principal_axes(vectors: np.ndarray) -> np.ndarray:
    return np.linalg.eigh(np.cov(vectors.T))[1][:, ::-1][:, :WIDTH].astype(np.float32)


class Lesson(torch.nn.Module):
    """Passages with one teacher's vectors, and the linear map from Fabula's space to that one."""

    def __init__(self, bags: sparse.csr_array, vectors: np.ndarray, rows: Rows) -> None:
        super().__init__()
        self.bags, self.targets = bags, normalize(torch.from_numpy(vectors - vectors.mean(0)))
        self.map = torch.nn.Linear(WIDTH, vectors.shape[1])
        with torch.no_grad():
            x = normalize(rows.sums(bags[:20_000]))
            mean = x.mean(0)
            gram = (x - mean).T @ (x - mean) + 10 * torch.eye(WIDTH)
            self.map.weight[:] = torch.linalg.solve(gram, (x - mean).T @ self.targets[:20_000]).T
            self.map.bias[:] = -self.map.weight @ mean

    def loss(self, rows: Rows, size: int = _BATCH) -> torch.Tensor:
        batch = np.random.randint(len(self.targets), size=size)
        given = self.map(normalize(rows.sums(self.bags[batch])))
        return (1 - cosine_similarity(given, self.targets[batch])).mean()


def distil(rows: Rows, lessons: list[Lesson], steps: int) -> None:
    optimiser = torch.optim.Adam([p for lesson in lessons for p in lesson.parameters()], 2e-4)
    for step in range(steps):
        losses = [lesson.loss(rows) for lesson in lessons]
        optimiser.zero_grad()
        sum(losses).backward()
        optimiser.step()
        left = 1 - step / steps
        rows.step(0.05 * left, 0.03 * left, 0.25)
        if step % 500 == 0:
            print(f"Distilling, step {step}:", *(f"{loss:.3f}" for loss in losses), flush=True)
