"""All that the second stage learns: the encoder, an offset for each known name, and the cues."""

import numpy as np
import torch
import written
from distillation import WIDTH
from network import Namer, Reader, Scales, bags_of, directions_of, lengths_of
from rows import Rows
from scipy import sparse
from torch import Tensor, nn
from torch.nn.functional import normalize

from fabula.tagging.vocabulary import shipped_vocabulary
from fabula.text.terms import Terms
from fabula.text.tokens import split_words
from fabula.text.vocabulary import FIRST_ID

TAGS = len(shipped_vocabulary())

_DROPPED_UNITS, _DROPPED_OFFSETS, _DESCRIBED = 0.4, 0.3, 0.2
_HINT, _SURE = 0.25, 1.5
"""The first weights of cues."""


class Model(nn.Module):
    """`names` begin with the vocabulary's tags, and the first `known` of them have an offset."""

    def __init__(
        self,
        terms: Terms,
        spellings: list[tuple[str, ...]],
        rows: Rows,
        names: list[str],
        known: int,
        descriptions: dict[str, str],
    ) -> None:
        super().__init__()
        self.terms, self.rows, self.names, self.known = terms, rows, names, known
        self.name_bags = bags_of(terms, names)[0]
        self.description_bags = bags_of(terms, [descriptions.get(name, "") for name in names])[0]
        self.reader, self.namer = Reader(_DROPPED_UNITS), Namer(_DROPPED_UNITS)
        self.scales = Scales()
        self.offsets = nn.Parameter(torch.zeros(known, WIDTH + 1))
        self.cue_terms, self.cue_tags, weights = _cues(spellings)
        self.first_cue_weights = torch.from_numpy(np.log(weights))
        self.cue_weights = nn.Parameter(self.first_cue_weights.clone())
        cells = np.ones_like(weights), (self.cue_terms, np.arange(len(weights)))
        self.incidence = sparse.csr_array(cells, (terms.size, len(weights)))

    def name_vectors(self, columns: np.ndarray) -> Tensor:
        """While it learns, a name is at times without its offset, or with its description."""
        sums, kept = normalize(self.rows.sums(self.name_bags[columns])), columns < self.known
        if self.training:
            described = np.flatnonzero(np.random.random(len(columns)) < _DESCRIBED)
            extra = normalize(self.rows.sums(self.description_bags[columns[described]]))
            sums = sums.index_add(0, torch.from_numpy(described), extra)
            kept &= np.random.random(len(columns)) > _DROPPED_OFFSETS
            kept[described] = False
        return self.namer(sums) + self.offsets[columns * kept] * torch.from_numpy(kept)[:, None]

    def cues(self, bags: sparse.csr_array) -> Tensor:
        """Each text's mass of cues for each tag."""
        found = (bags @ self.incidence).tocoo()
        cells = torch.from_numpy(found.row.astype(np.int64) * TAGS + self.cue_tags[found.col])
        amounts = torch.from_numpy(found.data) * self.cue_weights[found.col].exp()
        return torch.zeros(bags.shape[0] * TAGS).index_add(0, cells, amounts).view(-1, TAGS)

    def read(self, bags: sparse.csr_array, lengths: Tensor) -> Tensor:
        return self.reader(directions_of(self.rows.sums(bags)), lengths)

    def logits(
        self, vectors: Tensor, names: Tensor, lengths: Tensor, cues: Tensor | None = None
    ) -> Tensor:
        return self.scales(vectors @ names[:, :-1].T, names[:, -1], cues, lengths)

    @torch.no_grad()
    def probabilities(self, texts: list[str]) -> Tensor:
        """Of each tag of the vocabulary, for texts in prose."""
        bags, words = bags_of(self.terms, texts)
        lengths, names = lengths_of(words, "prose"), self.name_vectors(np.arange(TAGS))
        return self.logits(self.read(bags, lengths), names, lengths, self.cues(bags)).sigmoid()


@torch.no_grad()
def averaged(models: list[Model]) -> Model:
    """The first model, with the mean weights of all. They must have started from the same."""
    first = models[0]
    for parameter, *others in zip(*(model.parameters() for model in models), strict=True):
        parameter[:] = torch.stack([parameter, *others]).mean(0)
    first.rows.vectors = np.mean([model.rows.vectors for model in models], 0)
    first.rows.weights = np.mean([model.rows.weights for model in models], 0)
    return first


def _cues(spellings: list[tuple[str, ...]]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The term, the tag and the first weight of each cue."""
    ids = {words: id for id, words in enumerate(spellings, FIRST_ID)}
    columns = {tag: column for column, tag in enumerate(shipped_vocabulary())}
    weights = {}
    for tag, sure, hints in written.read("cues"):
        for cues, weight in (([tag, *hints], _HINT), (sure, _SURE)):
            for cue in cues:
                if id := ids.get(tuple(split_words(cue, numbers=True))):
                    weights[id, columns[tag]] = weight
    cells = sorted(weights)
    return *np.array(cells).T, np.array([weights[cell] for cell in cells], np.float32)
