"""The default tagger: a table of words and a small network. It predicts without PyTorch."""

from dataclasses import dataclass

import numpy as np

from fabula.errors import MissingExtraError
from fabula.tagging.base import Examples, Tagger, Tensors
from fabula.tagging.network import Floats, Network, score_texts, score_without_each
from fabula.text.batch import Texts
from fabula.text.vocabulary import Vocabulary, WordCounts


@dataclass(eq=False)
class DefaultTagger(Tagger):
    """Calibrated scores for tags and genres. `docs/tagging.md` describes how it learns."""

    method = "default"
    epochs: int = 24
    """Passes over the rows, for each network."""
    teachers: int = 5
    """How many networks are trained, and then distilled into one."""
    balance: float = 0.26
    """Regularisation holds rare tags back most, so a tag's logit gains this times its rarity:
    ln(a typical tag's frequency / its own)."""
    seed: int = 0

    def score_without_each(self, sentences: list[str]) -> Floats:
        parts = self.vocabulary.count(Texts.of(sentences))
        totals = np.bincount(parts.ids, parts.counts).astype(np.uint32)
        return score_without_each(self._tiled, parts, totals)[:, : len(self.classes_)]

    def tensors(self) -> Tensors:
        return {"words": np.frombuffer(self.vocabulary.words, np.uint8), **self.network_._asdict()}

    def restore(self, tensors: Tensors) -> None:
        self.vocabulary = Vocabulary(tensors["words"].tobytes())
        self.network_ = Network(*(tensors[name] for name in Network._fields))
        if not self.network_.is_sound(self.vocabulary.size, len(self.classes_) + len(self.genres_)):
            raise ValueError("its arrays do not fit its words and tags")
        self._tiled = self.network_.tiled()

    def _learn(self, examples: Examples) -> None:
        try:
            from fabula.tagging.learning.recipe import learn
        except ModuleNotFoundError as error:
            raise MissingExtraError("training a default model", "train") from error
        self.vocabulary, self.network_ = learn(examples, **self.get_params())
        self._tiled = self.network_.tiled()

    def _score(self, texts: Texts, counts: WordCounts) -> Floats:
        return score_texts(self._tiled, counts)[:, : self.network_.output.shape[1]]
