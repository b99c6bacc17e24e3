"""The tagger that stands on the story encoder: the shipped one, and those made from it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from fabula.arrays import Floats
from fabula.encoder.model import Encoder, Weights
from fabula.encoder.products import tiled
from fabula.story import Quote, Story
from fabula.tagging.base import Examples, Tagger, Tensors
from fabula.tagging.head import Cues, Head, scores
from fabula.tagging.vocabulary import KINDS
from fabula.text.batch import Texts
from fabula.text.vocabulary import WordCounts

_QUOTES = 256
_PROSE, _SCRIPT = np.float32(0.5), np.float32(2.5)
"""The logit from which a sentence is evidence."""
_PROSE_WORDS, _SCRIPT_WORDS = 4, (6, 60)
_STRIDE = 4
_MANNERS = ("comedy", "thriller", "mystery", "action", "satire", "drama", "adventure")
"""Tags that end so tell of a script as a whole, as moods do, and no one line shows them."""


@dataclass(eq=False)
class EncoderTagger(Tagger):
    """Scores tags by their names, and by as few examples as there are. It needs no PyTorch."""

    method = "encoder"
    fewest_uses = 1
    caution: float = 1.0
    """How firmly a tag keeps to the meaning of its name, against what its examples teach."""

    def use(self, encoder: Encoder, head: Head, reference: Floats, trained: bool = False) -> None:
        """`reference` holds the vectors of some usual stories, which few examples lack."""
        self.encoder_, self.head_, self.reference_ = encoder, head, reference
        self.trained_ = trained
        self.vocabulary = encoder.terms
        vars(self).pop("_tiled", None)

    def weigh_quotes(self, story: Story, quotes: list[Quote], columns: NDArray[np.intp]) -> Floats:
        """Each sentence is scored as a story of its own, and must support the tag by itself.

        Among a script's thousands, some do so by chance. So there a line needs more, the passage
        around it must agree, and none is taken to show a mood or a manner.
        """
        sentences = [quote.text for quote in quotes]
        own, words = self._logits(sentences, columns)
        if story.telling == "prose":
            quotable = (words >= _PROSE_WORDS) | (len(quotes) == 1)
            return np.where(
                quotable[:, None], own - np.minimum(_logit(self.floors[columns]), _PROSE), 0
            )
        starts = range(0, len(sentences), _STRIDE)
        passages = [" ".join(sentences[max(at - _STRIDE, 0) : at + 2 * _STRIDE]) for at in starts]
        around = self._logits(passages, columns)[0].repeat(_STRIDE, 0)[: len(own)]
        kinds, is_heading = self.kinds_[columns], np.array([text.isupper() for text in sentences])
        quotable = ((words >= _SCRIPT_WORDS[0]) & (words <= _SCRIPT_WORDS[1]))[:, None]
        general = (kinds == "mood") | [name.endswith(_MANNERS) for name in self.classes_[columns]]
        quotable = quotable & ~general & (~is_heading[:, None] | (kinds == "setting"))
        quotable &= (own >= _SCRIPT) & (around >= _PROSE)
        return np.where(quotable, own + around, 0)

    def tensors(self) -> Tensors:
        head = self.head_
        return {
            **{f"encoder.{name}": array for name, array in self.encoder_.weights._asdict().items()},
            **{f"cues.{name}": array for name, array in head.cues._asdict().items()},
            "weights": np.ascontiguousarray(head.weights),
            "scales": head.scales,
            "floors": self.floors,
            "overlaps": self.overlaps,
            "kinds": np.array([KINDS.index(kind) for kind in self.kinds_], np.uint8),
            "reference": self.reference_.astype(np.float16),
            "trained": np.array([self.trained_]),
        }

    def restore(self, tensors: Tensors) -> None:
        encoder = Encoder(Weights(*(tensors[f"encoder.{name}"] for name in Weights._fields)))
        cues = Cues(*(tensors[f"cues.{name}"] for name in Cues._fields))
        head, tags = Head(tensors["weights"], tensors["scales"], cues), len(self.classes_)
        self.floors = tensors["floors"].astype(np.float32)
        self.overlaps = tensors["overlaps"].astype(np.uint8)
        if not (
            head.is_sound(encoder.terms.size, encoder.width, tags + len(self.genres_))
            and self.floors.shape == tensors["kinds"].shape == (tags,)
            and self.overlaps.shape in [(0, 0), (tags, tags)]
        ):
            raise ValueError("its arrays do not fit its words and tags")
        self.kinds_ = np.array(KINDS, object).take(tensors["kinds"], mode="clip")
        self.use(
            encoder, head, tensors["reference"].astype(np.float32), bool(tensors["trained"].any())
        )

    def _learn(self, examples: Examples) -> None:
        from fabula.tagging.few_shot import learn  # which needs the shipped model, one of these

        learn(self, examples)

    def _score(self, texts: Texts, counts: WordCounts) -> Floats:
        encoded, head = self.encoder_.encode(texts, counts), self._tiled
        result = scores(head, encoded.vectors, head.factors(encoded), counts)
        return result[:, : self.head_.weights.shape[1]]

    def _logits(
        self, texts: list[str], columns: NDArray[np.intp]
    ) -> tuple[Floats, NDArray[np.int64]]:
        """Of some tags, for texts in prose. Also each text's number of words."""
        parts, words = [], []
        for start in range(0, len(texts), _QUOTES):
            some = Texts.of(texts[start : start + _QUOTES])
            counts = self.vocabulary.count(some)
            parts.append(self._score(some, counts)[:, columns])
            words.append(counts.words)
        return _logit(np.vstack(parts)), np.concatenate(words)

    @cached_property
    def _tiled(self) -> Head:
        return self.head_._replace(weights=tiled(self.head_.weights))


def _logit(scores: Floats) -> Floats:
    inside = scores.clip(1e-7, 1 - 1e-7)
    return np.asarray(np.log(inside / (1 - inside)))
