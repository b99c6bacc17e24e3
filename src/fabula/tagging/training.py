"""Training on a table: which rows teach, which rows judge, and the report on the result."""

import logging
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fabula.errors import InputError
from fabula.labels import NONE
from fabula.tagging.base import Tagger
from fabula.tagging.baselines import Baseline, FrequentTagger
from fabula.tagging.corpus import Corpus
from fabula.tagging.encoder_tagger import EncoderTagger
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
    quality: Evaluation | None
    """On held-out rows, compared with the most frequent tags; None if rows are too few."""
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
    names = set().union(*corpus.tags) - {NONE}
    if not isinstance(tagger, EncoderTagger):
        _check_ranking(tagger, corpus, names)
    elif not names:
        raise InputError("no row outside the test split has tags and an English plot")
    if len(names) == 1 and not corpus.labelled.all():
        log.info(f"There is one tag, so a blank row is taken not to be {min(names)!r}")
        corpus = replace(corpus, tags=[row or [NONE] for row in corpus.tags])
    if (tagged := _tagged(corpus)).sum() < _FEWEST_ROWS:
        log.info(f"With under {_FEWEST_ROWS} tagged rows, none is held out to measure the model")
        return _result(_fitted(tagger, corpus), corpus, None, False)

    held_out, judged = _hold_out(corpus, tagged, seed)
    has_val = np.array_equal(held_out, corpus.splits == "val")
    if refit is None:
        refit = not has_val
    taught, judges = corpus.where(~held_out), corpus.where(judged)
    log.info(f"Training on {len(taught):,} rows, with {held_out.sum():,} held out")
    _fitted(tagger, taught, (judges.texts, judges.tags) if has_val else None)
    baseline = FrequentTagger()
    baseline.fewest_uses = tagger.fewest_uses
    baseline.fit(taught.texts, taught.tags)
    quality = evaluate(
        judges.texts,
        judges.tags,
        model=tagger,
        against=baseline,
        rejected=judges.rejected,
    )
    if refit:
        log.info(f"Training again, on all {len(corpus):,} rows")
        tagger, taught = _fitted(replace(tagger), corpus), corpus
    return _result(tagger, taught, quality, refit)


def _check_ranking(tagger: Tagger, corpus: Corpus, names: set[str]) -> None:
    """Other taggers start from nothing, and learn only which tags fit a story best."""
    if (tagged := _tagged(corpus).sum()) < _FEWEST_ROWS:
        raise InputError(
            f"only {tagged} rows outside the test split have tags and an English plot; "
            f"this method needs {_FEWEST_ROWS}, but without --method and --epochs a few will do"
        )
    if len(names) == 1 and not isinstance(tagger, Baseline):
        raise InputError(
            f"this method ranks tags, and would give {min(names)!r} to every story; "
            "train without --method and --epochs"
        )


def _tagged(corpus: Corpus) -> NDArray[np.bool_]:
    return np.array([row not in ([], [NONE]) for row in corpus.tags], bool)


def _fitted(tagger: Tagger, corpus: Corpus, validation: Any = None) -> Tagger:
    return tagger.fit(corpus.texts, corpus.tags, corpus.genres, validation, corpus.rejected)


def _result(tagger: Tagger, taught: Corpus, quality: Evaluation | None, refit: bool) -> Training:
    if unlearned := len(set().union(*taught.tags) - {NONE, *tagger.classes_}):
        log.warning(f"Tags on too few rows to learn: {unlearned:,}")
    return Training(tagger, len(taught), int((~taught.labelled).sum()), quality, refit)


def _hold_out(
    corpus: Corpus, tagged: NDArray[np.bool_], seed: int
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """The rows to keep from training, and those of them that have no twin in it."""
    labelled, held_out = corpus.labelled, corpus.splits == "val"
    groups = twin_groups(corpus.texts)
    judged = held_out & ~np.isin(groups, groups[~held_out])
    if (judged & tagged).any() and (tagged & ~held_out).any():
        return held_out, judged
    held_out = np.zeros(len(corpus), bool)
    for rows in (tagged, labelled & ~tagged):  # each kind of row gives a fifth
        held_out[rows] = deal(groups[rows], _HELD_OUT_PILES, seed) == 0
    if held_out[tagged].all():  # every row is a twin of every other, as in a templated table
        log.warning("The texts nearly repeat one another, so the held-out figures will flatter.")
        held_out[labelled] = deal(np.arange(labelled.sum()), _HELD_OUT_PILES, seed) == 0
    return held_out, held_out
