"""The tagger for large tables: a table of words and a small network, trained with PyTorch."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fabula.arrays import Floats
from fabula.errors import MissingExtraError
from fabula.story import Quote, Story
from fabula.tagging.base import Examples, Scores, Tagger, Tensors
from fabula.tagging.network import Adapter, Network, features, features_without_each, scores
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
    balance: float = 0.24
    """Regularisation holds rare tags back most, so a tag's logit gains this times its rarity:
    ln(a typical tag's frequency / its own)."""
    seed: int = 0

    def weigh_quotes(self, story: Story, quotes: list[Quote], columns: NDArray[np.intp]) -> Floats:
        """By how much deleting each sentence lowers each score."""
        network = self._tiled.get(story.telling, self._tiled["prose"])
        parts = self.vocabulary.count(Texts.of([*(quote.text for quote in quotes), ""]))
        totals = np.bincount(parts.ids, parts.counts).astype(np.uint32)
        without = scores(network, features_without_each(network, parts, totals))[:, columns]
        drops: Floats = without[-1] - without[:-1]  # the last deletes nothing
        return drops if len(quotes) > 1 else np.ones_like(drops)

    def score_and_embed(self, texts: Texts) -> tuple[Scores, Floats]:
        """Also each text's sum of word rows; for a script, the sum that its synopsis would have."""
        counts = self.vocabulary.count(texts)
        x = features(self._tiled["prose"], counts)
        scored = self._judged(self._score_features(texts, x), counts)
        for telling, adapter in self.adapters_.items() if texts.forms is not None else ():
            x[texts.forms == telling] @= adapter.translation
        return scored, x[:, :-2]

    def tensors(self) -> Tensors:
        tensors = {"words": np.frombuffer(self.vocabulary.words, np.uint8)}
        for telling, adapter in self.adapters_.items():
            tensors |= {f"{telling}.{name}": array for name, array in adapter._asdict().items()}
        return tensors | self.network_._asdict()

    def restore(self, tensors: Tensors) -> None:
        self.vocabulary = Vocabulary(tensors["words"].tobytes())
        network = Network(*(tensors[name] for name in Network._fields))
        adapters = {
            telling: Adapter(*(tensors[f"{telling}.{name}"] for name in Adapter._fields))
            for telling in sorted({key.partition(".")[0] for key in tensors if "." in key})
        }
        sizes = self.vocabulary.size, len(self.classes_) + len(self.genres_)
        if not all(n.is_sound(*sizes) for n in (network, *map(network.adapted, adapters.values()))):
            raise ValueError("its arrays do not fit its words and tags")
        self.use(network, adapters)

    def use(self, network: Network, adapters: dict[str, Adapter]) -> None:
        """Take a network, and its adapters for tellings other than prose."""
        self.network_, self.adapters_ = network, adapters
        tiled = network.tiled()
        self._tiled = {"prose": tiled}
        self._tiled |= {telling: tiled.adapted(a).tiled() for telling, a in adapters.items()}

    def _learn(self, examples: Examples) -> None:
        try:
            from fabula.tagging.learning.recipe import learn
        except ModuleNotFoundError as error:
            raise MissingExtraError("training a network", "train") from error
        self.vocabulary, network = learn(examples, **self.get_params())
        self.use(network, {})

    def _score(self, texts: Texts, counts: WordCounts) -> Floats:
        return self._score_features(texts, features(self._tiled["prose"], counts))

    def _score_features(self, texts: Texts, x: Floats) -> Floats:
        result = scores(self._tiled["prose"], x)
        for telling in self.adapters_ if texts.forms is not None else ():
            rows = texts.forms == telling
            result[rows] = scores(self._tiled[telling], x[rows])
        return result[:, : self.network_.output.shape[1]]
