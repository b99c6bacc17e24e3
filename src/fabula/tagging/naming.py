"""Makes a tagger from the names of tags alone."""

import logging
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

import numpy as np
from numpy.typing import NDArray

from fabula.encoder.model import Encoder, name_key
from fabula.errors import InputError
from fabula.tagging.choosing import IMPLIES
from fabula.tagging.encoder_tagger import EncoderTagger
from fabula.tagging.head import CueList, Cues, Head
from fabula.tagging.vocabulary import KINDS, Definition, vocabulary
from fabula.text.plurals import counted

_FLOOR = 0.5
_OWN_WORDS_WEIGHT = 1.5
_MEANINGLESS_BIAS = 1.5
_LONGEST_PHRASE = 3
_USUAL_SHARE = 0.02
_VOTERS = 5

log = logging.getLogger("fabula")


def named_tagger(shipped: EncoderTagger, tags: Sequence[Definition]) -> EncoderTagger:
    """A tag that the shipped model has keeps all that it knows of it."""
    names, usual = [each.tag for each in tags], {(t.tag, t.description) for t in vocabulary()}
    descriptions = ["" if (t.tag, t.description) in usual else t.description for t in tags]
    encoder, head, meaningless = named_head(shipped, names, descriptions)
    if meaningless:
        log.warning(
            f"No word is known in {counted(len(meaningless), 'tag')}, such as {meaningless[0]!r}, "
            "so only the name itself is looked for. Add a description after ': '"
        )
    if joined := [name for name in names if "," in name]:
        log.warning(f"{joined[0]!r} is taken as one tag. Give each its own --tag, or its own line")
    tagger = EncoderTagger()
    tagger.classes_, tagger.genres_ = np.array(names, object), np.array([], object)
    guessed = guess_kinds(shipped, names)
    tagger.kinds_ = np.array([t.kind or k for t, k in zip(tags, guessed, strict=True)], object)
    columns = _shipped_columns(shipped, names)
    tagger.prior_ = np.where(columns >= 0, shipped.prior_[columns], np.float32(_USUAL_SHARE))
    tagger.floors = np.where(columns >= 0, shipped.floors[columns], np.float32(_FLOOR))
    if any(each.implies for each in tags):
        tagger.overlaps = implications(tags)
    tagger.use(encoder, head, shipped.reference_)
    return tagger


def named_head(
    shipped: EncoderTagger,
    names: Sequence[str],
    descriptions: Sequence[str],
    words: Sequence[str] = (),
) -> tuple[Encoder, Head, list[str]]:
    """Gives an encoder that also counts the names and `words`, a head, and the unknown names."""
    old, columns = shipped.encoder_, _shipped_columns(shipped, names)
    weights = old.encode_names(names, descriptions)
    meaningless = ~(old.directions_of(names).any(1) | old.directions_of(descriptions).any(1))
    weights[meaningless, :-1], weights[meaningless, -1] = 0, _MEANINGLESS_BIAS

    own = [(tag, s) for tag in np.flatnonzero(columns < 0).tolist() for s in _spellings(names[tag])]
    encoder, ids = old.with_terms([*(spelling for _, spelling in own), *((w,) for w in words)])
    tags = np.array([tag for tag, _ in own], np.intp)
    lists = [CueList(ids[: len(own)], tags, np.full(len(own), _OWN_WORDS_WEIGHT, np.float32))]
    left = np.flatnonzero(columns >= 0)
    while len(left):  # more than once if two names are spellings of one shipped tag
        numbers = np.full(len(shipped.classes_), -1)
        numbers[columns[left]] = left
        cues = shipped.head_.cues.listed(numbers)
        lists.append(cues._replace(terms=encoder.same_terms(old, cues.terms)))
        left = np.setdiff1d(left, numbers)
    head = Head(weights.T.copy(), shipped.head_.scales, Cues.of(encoder.terms.size, *lists))
    return encoder, head, np.array(names, object)[meaningless].tolist()


def implications(tags: Sequence[Definition]) -> NDArray[np.uint8]:
    """`overlaps` for these tags."""
    try:
        TopologicalSorter({each.tag: each.implies for each in tags}).prepare()
    except CycleError as error:
        circle = " implies ".join(map(repr, reversed(error.args[1])))
        raise InputError(f"{circle}, so each would be left out; remove one `implies`") from None
    columns = {each.tag: column for column, each in enumerate(tags)}
    pairs = {(a, columns[b]) for a, each in enumerate(tags) for b in each.implies if b in columns}
    overlaps = np.zeros((len(tags), len(tags)), np.uint8)
    for a, b in pairs:
        overlaps[a, b] = IMPLIES
    return overlaps


def guess_kinds(shipped: EncoderTagger, names: Sequence[str]) -> NDArray[np.object_]:
    """The kind of the shipped tag of each name, or else of most of those nearest to it."""
    columns, theirs = _shipped_columns(shipped, names), shipped.head_.weights[:-1]
    vectors = shipped.encoder_.encode_names(names, [""] * len(names))[:, :-1]
    likeness = vectors @ (theirs / np.linalg.norm(theirs, axis=0))
    nearest = np.argpartition(-likeness, _VOTERS, axis=1)[:, :_VOTERS]
    say = np.take_along_axis(likeness, nearest, 1).clip(0) ** 3
    votes = [
        (say * (shipped.kinds_ == kind)[nearest]).sum(1) + (kind == "theme") * 1e-6
        for kind in KINDS
    ]
    return np.where(
        columns >= 0, shipped.kinds_[columns], np.array(KINDS, object)[np.argmax(votes, 0)]
    )


def _shipped_columns(shipped: EncoderTagger, names: Sequence[str]) -> NDArray[np.intp]:
    """Each name's column in the shipped model, or -1. Its tags are the first known names."""
    known = np.array([shipped.encoder_.known(name) for name in names], np.intp)
    return np.where(known < len(shipped.classes_), known, -1)


def _spellings(name: str) -> list[tuple[str, ...]]:
    """A name's words, in the singular and the plural."""
    *first, last = name_key(name).split() or [""]
    endings = {last, last.removesuffix("s") if last.endswith("s") else f"{last}s"}
    fits = last and len(first) < _LONGEST_PHRASE
    return [
        (*first, e) for e in sorted(endings) if fits and (e == last or (len(e) > 3 and e.isalpha()))
    ]
