"""Training on a table: which rows teach, which rows judge, and the report on the result."""

import logging
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from fabula.errors import InputError
from fabula.tagging.base import Tagger
from fabula.tagging.baselines import FrequentTagger
from fabula.tagging.corpus import Corpus
from fabula.tagging.evaluation import Evaluation, evaluate
from fabula.tagging.twins import deal, twin_groups
from fabula.text.language import can_judge

_FEWEST_ROWS = 20
_HELD_OUT_PILES = 5

log = logging.getLogger("fabula")


@dataclass(frozen=True)
class Training:
    tagger: Tagger
    rows: int
    """The rows that the tagger learned from, of which `unlabelled` had no tags."""
    unlabelled: int
    quality: Evaluation
    """On held-out rows, compared with the most frequent tags."""
    refitted: bool
    """Whether the tagger was trained again with those rows, once it had been measured."""


def train(tagger: Tagger, corpus: Corpus, refit: bool | None = None, seed: int = 0) -> Training:
    """Train a tagger, and measure it on rows that it has not seen.

    Rows of the split `test` are never used. Those of `val` are held out, or else a random
    fifth. By default, the final model learns from a random fifth as well, but not from `val`.
    A tagger that stops early does so by `val`, or else by rows that it sets aside itself.
    """
    corpus = corpus.where(corpus.splits != "test")
    if not (usable := can_judge(corpus.texts)).all():
        log.warning(f"Left out {(~usable).sum():,} of {len(corpus):,} rows: no English plot")
        corpus = corpus.where(usable)
    if (labelled := corpus.labelled.sum()) < _FEWEST_ROWS:
        raise InputError(
            f"only {labelled} rows outside the test split have tags and an English plot; "
            f"training needs {_FEWEST_ROWS}, and does better with hundreds"
        )
    held_out, judged = _hold_out(corpus, seed)
    has_val = np.array_equal(held_out, corpus.splits == "val")
    if refit is None:
        refit = not has_val
    taught, judges = corpus.where(~held_out), corpus.where(judged)

    log.info(f"Training on {len(taught):,} rows, with {held_out.sum():,} held out")
    validation = (judges.texts, judges.tags) if has_val else None
    tagger.fit(taught.texts, taught.tags, taught.genres, validation)
    baseline = FrequentTagger().fit(taught.texts, taught.tags)
    quality = evaluate(judges.texts, judges.tags, model=tagger, against=baseline)
    if refit:
        log.info(f"Training again, on all {len(corpus):,} rows")
        tagger, taught = replace(tagger).fit(corpus.texts, corpus.tags, corpus.genres), corpus
    if unlearned := len(set().union(*taught.tags)) - len(tagger.classes_):
        log.warning(f"Tags on too few rows to learn: {unlearned:,}")
    return Training(tagger, len(taught), int((~taught.labelled).sum()), quality, refit)


def _hold_out(corpus: Corpus, seed: int) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """The rows to keep from training, and those of them that have no twin in it."""
    labelled, held_out = corpus.labelled, corpus.splits == "val"
    groups = twin_groups(corpus.texts)
    judged = held_out & ~np.isin(groups, groups[~held_out])
    if (judged & labelled).any() and (labelled & ~held_out).any():
        return held_out, judged
    held_out = np.zeros(len(corpus), bool)
    held_out[labelled] = deal(groups[labelled], _HELD_OUT_PILES, seed) == 0
    if held_out[labelled].all():  # every row is a twin of every other, as in a templated table
        log.warning("The texts nearly repeat one another, so the held-out figures will flatter.")
        held_out[labelled] = deal(np.arange(labelled.sum()), _HELD_OUT_PILES, seed) == 0
    return held_out, held_out
