"""Teaches an `EncoderTagger` from examples, starting from the names of their tags."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from fabula import limits
from fabula.arrays import Floats
from fabula.encoder.model import Encoded, lengths_of
from fabula.tagging.base import Examples
from fabula.tagging.encoder_tagger import EncoderTagger
from fabula.tagging.head import CueList, Cues, Head
from fabula.tagging.logistic import Block, block_of, fit, probabilities
from fabula.tagging.models import shipped
from fabula.tagging.naming import guess_kinds, named_head
from fabula.text.batch import Texts
from fabula.text.tokens import split_words
from fabula.text.vocabulary import FIRST_ID, WordCounts

_UNMENTIONED = 0.25
_ENOUGH_NEGATIVES = 60
_REFERENCE_WORDS = 40
_LOWEST_FLOOR = 0.15
_FEWEST_TEXTS = 3
_SAMPLED_BYTES = 2 * limits.MEGABYTE
_MOST_CUES, _LEAST_EVIDENCE, _CUE_WEIGHT = 30, 11.0, 0.2
_CUE_ROOM = 2.0
"""Multiplies cue_gain and half. One word may then decide a tag, and a weak cue counts as before."""
_TELLING, _FEW, _MOST_FREEDOM = 1.25, 10, 4
"""A name is doubted if it sets its examples under so many deviations apart from other stories."""
_FLATTERING = 2
_BLOCK_CELLS = 1 << 19


def learn(tagger: EncoderTagger, examples: Examples) -> None:
    """Fit a tagger whose `classes_` and `genres_` are set."""
    base, count = shipped(), len(tagger.classes_)
    names = [*tagger.classes_, *(name.lower() for name in tagger.genres_)]
    texts, true, say = _targets(examples)
    encoder, head, _ = named_head(base, names, [""] * len(names), _frequent_words(texts))
    cues = head.cues.listed(np.arange(len(names))), _telling_terms(encoder.terms.count(texts), true)
    scales = head.scales.copy()
    scales[:, 0, 2:] += np.log(_CUE_ROOM)
    head = Head(head.weights, scales, Cues.of(encoder.terms.size, *cues))

    blocks, size = [], _BLOCK_CELLS // len(names) + 1
    for rows in (slice(at, at + size) for at in range(0, len(texts), size)):
        counts = encoder.terms.count(texts.take(rows))
        encoded = encoder.encode(texts.take(rows), counts)
        blocks.append(block_of(head, encoded, counts, true[rows], say[rows]))
    usual = _usual_stories(base, head, (say * ~true).sum(0))
    every = [*blocks, usual]
    head = fit(head, every, tagger.caution / _freedom(head, every, true) ** 2)

    tagger.floors = np.full(count, _floor(head, blocks, count), np.float32)
    tagger.kinds_ = guess_kinds(base, names[:count])
    tagger.use(encoder, head, base.reference_[:0], trained=True)


def _targets(examples: Examples) -> tuple[Texts, NDArray[np.bool_], Floats]:
    """The rows that teach, their tags and genres, and how much say each of those marks has.

    The fewer tags a table has, the likelier it is that a blank row has none of them. In a table
    of verdicts, a tag that a row does not mention was perhaps never judged.
    """
    blank = 1 / examples.tags.shape[1] ** 2
    unmentioned = _UNMENTIONED if examples.rejected.any() else 1
    of_rows = np.where(examples.labelled, unmentioned, blank * unmentioned).astype(np.float32)
    of_tags = np.where(examples.tags | examples.rejected, np.float32(1), of_rows[:, None])
    of_genres = np.broadcast_to(examples.genres.any(1, keepdims=True), examples.genres.shape)
    true, say = np.hstack([examples.tags, examples.genres]), np.hstack([of_tags, of_genres])
    rows = say.max(1) >= 0.01 * unmentioned
    return examples.texts.take(rows), true[rows], say[rows]


def _frequent_words(texts: Texts) -> list[str]:
    """Those that several texts have. A tag may rest on one that the encoder lacks, as on a name."""
    size = np.minimum(texts.ends - texts.starts, max(_SAMPLED_BYTES // len(texts), 500))
    openings = Texts(texts.data, texts.starts, texts.starts + size)
    uses = Counter(word for text in openings for word in dict.fromkeys(split_words(text, True)))
    return [word for word, n in uses.most_common(limits.WORDS) if n >= _FEWEST_TEXTS]


def _telling_terms(counts: WordCounts, true: NDArray[np.bool_]) -> CueList:
    """For each tag, the terms whose texts have it far more often than by chance.

    The evidence is the log-likelihood ratio of the tag's share of those texts to its usual one.
    """
    texts_with = np.bincount(counts.ids)
    spans = list(map(slice, counts.bounds[:-1].tolist(), counts.bounds[1:].tolist()))
    chosen = []
    for marks in true.T:
        own = np.bincount(np.concatenate([counts.ids[spans[row]] for row in np.flatnonzero(marks)]))
        terms = FIRST_ID + np.flatnonzero(own[FIRST_ID:] >= _FEWEST_TEXTS)
        hits, total, usual = own[terms], texts_with[terms], marks.mean().clip(max=1 - 1e-6)
        share = (hits / total).clip(max=1 - 1e-6)
        evidence = hits * np.log(share / usual) + (total - hits) * np.log((1 - share) / (1 - usual))
        evidence *= share > 1.5 * usual
        best = np.argsort(-evidence, kind="stable")[:_MOST_CUES]
        chosen.append(terms[best[evidence[best] >= _LEAST_EVIDENCE]])
    tags = np.repeat(np.arange(len(chosen)), list(map(len, chosen)))
    return CueList(np.concatenate(chosen), tags, np.full(len(tags), _CUE_WEIGHT, np.float32))


def _usual_stories(base: EncoderTagger, head: Head, negatives: Floats) -> Block:
    """Stories scored by the names alone. They stand in where a tag has few rows without it."""
    size = len(base.reference_)
    tellings = np.zeros(size, np.intp)
    encoded = Encoded(base.reference_, lengths_of(np.full(size, _REFERENCE_WORDS), 0), tellings)
    say = np.tile((_ENOUGH_NEGATIVES - negatives).clip(0) / size, (size, 1))
    block = block_of(head, encoded, base.vocabulary.count(Texts.of([""] * size)), say, say)
    return block._replace(true=probabilities(head, block))


def _freedom(head: Head, blocks: list[Block], true: NDArray[np.bool_]) -> Floats:
    """How much further each tag may move from a name, like `staff pick`, that misleads.

    Many examples need no such help.
    """
    by_name = np.vstack([block.x @ head.weights[:-1] for block in blocks])
    others = np.vstack([block.say * (1 - block.true) for block in blocks]) + 1e-6
    mean = np.average(by_name, 0, others)
    deviation = np.sqrt(np.average((by_name - mean) ** 2, 0, others)) + 1e-6
    apart = (np.average(by_name[: len(true)], 0, true) - mean) / deviation
    doubt = (1 - apart / _TELLING).clip(0, 1) * (_FEW / true.sum(0)).clip(max=1)
    return np.asarray(1 + _MOST_FREEDOM * doubt, np.float32)


def _floor(head: Head, blocks: list[Block], tags: int) -> float:
    """Half the best F1, which is the score from which a calibrated tag adds to F1.

    It is lowered where tags have few examples, whose own scores flatter.
    """
    bins = np.zeros((2, 101))
    for block in blocks:
        percents = (100 * probabilities(head, block)[:, :tags]).astype(int).ravel()
        for row, say in enumerate((block.say * block.true, block.say)):
            bins[row] += np.bincount(percents, say[:, :tags].ravel(), 101)
    hits, given = bins[:, ::-1].cumsum(1)
    each = hits[-1] / tags
    return max(
        float((hits / (given + hits[-1])).max() * each / (each + _FLATTERING)), _LOWEST_FLOOR
    )
