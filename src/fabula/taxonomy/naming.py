"""Naming clusters by what sets each apart: its genres, its tags, and its words."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fabula.arrays import Floats
from fabula.labels import GENRES
from fabula.similarity.keywords import hashes_of
from fabula.similarity.postings import WEIGHT_BITS, WORD_BITS
from fabula.similarity.profiles import Profiles
from fabula.tagging.models import mpst
from fabula.text.vocabulary import ENGLISH, FIRST_ID

_NAME_TERMS, _STEM = 3, 5
_COMMONEST = 100
"""Words such as "her" and "gets", which say nothing even where they stand out."""


class Marks(NamedTuple):
    """What sets a cluster apart, the most telling first."""

    genres: list[str]
    tags: list[str]
    words: list[str]


class _Rule(NamedTuple):
    most: int
    least: float
    """The share of a group that must have a term."""
    power: float
    """The lower it is, the more a rare term beats a common one, such as "murder"."""
    evidence: float = 0
    """The least stories * ln(lift). Of 30,000 words, some stand out in any group by chance."""


_GENRES, _TAGS, _WORDS = _Rule(2, 0.6, 1), _Rule(5, 0.05, 0.35), _Rule(8, 0.02, 1, 15)


def marks_of(groups: Sequence[Profiles], tags: Sequence[str], prior: Floats) -> list[Marks]:
    """For each group of stories, against all of them. A lone group's tags are against `prior`."""
    sizes = np.array([len(group) for group in groups])
    genres = np.array([group["genres"].sum(0) for group in groups])
    scores = np.array([group["tags"].sum(0, np.float64) for group in groups])
    words, counts = _word_counts(groups)
    columns = (
        _telling(GENRES, genres, sizes, _GENRES, 0),
        _telling(tags, scores, sizes, _TAGS, prior),
        _telling(words, counts, sizes, _WORDS, 1),
    )
    return [Marks(*row) for row in zip(*columns, strict=True)]


def names_of(clusters: Sequence[Marks]) -> list[str]:
    """Distinct names: the genres, a tag and a word, and more terms where that is too few."""
    names: dict[frozenset[str], str] = {}
    for number, (genres, tags, words) in enumerate(clusters, 1):
        terms = list(genres)
        terms += _unlike(tags, terms)[: max(_NAME_TERMS - 1 - len(terms), 1)]
        terms += _unlike(words, terms)[:1]
        spare = _unlike([*tags, *words], terms)
        while spare and (len(terms) < _NAME_TERMS or frozenset(terms) in names):
            terms.append(spare.pop(0))
        if not terms or frozenset(terms) in names:
            terms.append(f"type {number}")
        names[frozenset(terms)] = ", ".join(terms)
    return list(names.values())


def _telling(
    terms: Sequence[str],
    totals: NDArray[Any],
    sizes: NDArray[np.int64],
    rule: _Rule,
    usual: Floats | float,
) -> list[list[str]]:
    """Each group's terms by share^power * ln(share / the share among all groups)."""
    shares = totals / sizes.clip(1)[:, None]
    if np.count_nonzero(sizes) > 1:
        usual = totals.sum(0) / sizes.sum()
    lifts = np.log((shares + 1e-9) / (usual + 1e-9))
    merits = shares**rule.power * lifts * (shares >= rule.least) * (totals * lifts >= rule.evidence)
    best = np.argsort(-merits, axis=1, kind="stable")[:, : 2 * rule.most]
    ranked = ([terms[i] for i in row if own[i] > 0] for row, own in zip(best, merits, strict=True))
    return [_unlike(some, [])[: rule.most] for some in ranked]


def _unlike(terms: list[str], used: list[str]) -> list[str]:
    """Those that say something new: not "romantic" after "romance", nor "dogs" after "dog"."""
    stems, kept = set(map(_stem, used)), []
    for term in terms:
        if _stem(term) not in stems:
            stems.add(_stem(term))
            kept.append(term)
    return kept


def _stem(term: str) -> str:
    """A phrase stays whole, since a catalogue's own tags often begin alike."""
    return term.removesuffix("s")[:_STEM] if term.isalpha() else term


def _word_counts(groups: Sequence[Profiles]) -> tuple[list[str], NDArray[np.int64]]:
    """English words, and how many of each group's stories have each as a keyword."""
    words, numbers = _english()
    found = (numbers[group["keywords"] >> WEIGHT_BITS].ravel() for group in groups)
    return words, np.array([np.bincount(some, minlength=len(words) + 1)[1:] for some in found])


@cache
def _english() -> tuple[list[str], NDArray[np.int32]]:
    """The shipped model's words but for names, and for each hash its word's number from 1, or 0."""
    tagger = mpst()
    vocabulary = tagger.vocabulary
    plain = vocabulary.kinds[FIRST_ID : vocabulary.size] == ENGLISH
    plain[:_COMMONEST] = False
    hashes = hashes_of(np.frombuffer(vocabulary.words, np.uint8))
    numbers = np.zeros(1 << WORD_BITS, np.int32)
    numbers[hashes[::-1]] = (plain.cumsum() * plain)[::-1]  # of two that collide, the commoner
    return np.array(vocabulary.words.decode().split())[plain].tolist(), numbers
