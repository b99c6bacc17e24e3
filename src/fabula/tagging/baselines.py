"""The two baselines of Kar et al. (2018), which do not read the story."""

import zlib
from dataclasses import dataclass

import numpy as np

from fabula.arrays import Floats
from fabula.tagging.base import Examples, Tagger
from fabula.text.batch import Texts
from fabula.text.vocabulary import WordCounts


@dataclass(eq=False)
class Baseline(Tagger):
    def _learn(self, examples: Examples) -> None:
        self.genres_ = self.genres_[:0]


@dataclass(eq=False)
class FrequentTagger(Baseline):
    """Gives every story the commonest tags, each scored by its share of the training rows."""

    method = "frequent"

    def _score(self, texts: Texts, counts: WordCounts) -> Floats:
        return np.tile(self.prior_, (len(texts), 1))


@dataclass(eq=False)
class RandomTagger(Baseline):
    """Gives random scores, seeded by the text so that a story's tags are the same on every run."""

    method = "random"
    seed: int = 0

    def _score(self, texts: Texts, counts: WordCounts) -> Floats:
        scores = np.empty((len(texts), len(self.classes_)), np.float32)
        for row, out in enumerate(scores):
            generator = np.random.default_rng([self.seed, zlib.crc32(texts[row].encode())])
            generator.random(dtype=np.float32, out=out)
        return scores
