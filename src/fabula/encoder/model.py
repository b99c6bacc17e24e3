"""The encoder: its weights, and how they turn texts and names into vectors."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, count
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fabula.arrays import Floats
from fabula.encoder.products import add_product, aligned
from fabula.encoder.vectors import POWERS, directions, vectors
from fabula.text.batch import Texts
from fabula.text.terms import Terms
from fabula.text.tokens import split_words
from fabula.text.vocabulary import FIRST_ID, WordCounts

TELLINGS = ("prose", "screenplay", "subtitles")
LENGTHS = np.array([(2, 8), (5.5, 10.5), (5.5, 10.5)], np.float32)
"""For each telling, the values of ln(1 + words) at which a length is -1 and 1."""

_ENDINGS = ("", *"s e es ed er ers ing ings y ies al ic ics ist ists ism ion ions ship".split())
_SHORTEST_STEM, _LONGEST_WORD = 5, 30
_RARE = 15_000
"""The id from which a word is too rare to be taken for half of a compound."""


class Weights(NamedTuple):
    words: NDArray[np.uint8]
    phrases: NDArray[np.uint32]
    personal_names: NDArray[np.uint32]
    """These three make the `Terms`."""
    rows: NDArray[np.int8]
    scales: Floats
    hidden: Floats
    output: Floats
    """These four are in the formula of `encoder.vectors`."""
    translations: Floats
    """For screenplays and for subtitles: x @ this is the x of the film's synopsis."""
    name_hidden: Floats
    name_output: Floats
    """With n a name's direction and m = [n, 1]: its vector is [max(m @ hidden, 0), m] @ output."""
    known_names: NDArray[np.uint8]
    known_offsets: NDArray[np.float16]
    """What the vector of each name that training met gains."""


class Encoded(NamedTuple):
    """A row for each text."""

    vectors: Floats
    lengths: Floats
    """1, l and l * l, where l is the length among texts of the same telling."""
    tellings: NDArray[np.intp]
    """Indexes into `TELLINGS`."""


class Encoder:
    """The product of a text's vector and a name's says how well the name fits the text."""

    def __init__(self, weights: Weights) -> None:
        """Raises ValueError if the arrays do not fit one another: the kernels check no bounds."""
        self.weights = weights = Weights(*map(aligned, weights))
        if not _is_sound(weights):
            raise ValueError("its encoder's arrays do not fit one another")
        self.terms = Terms(weights.words.tobytes(), weights.phrases, weights.personal_names)
        if self.terms.size != len(weights.rows):
            raise ValueError("its encoder's rows do not fit its words")
        self.width: int = weights.rows.shape[1]

    def encode(self, texts: Texts, counts: WordCounts | None = None) -> Encoded:
        """`counts` are those of `terms`, if the caller has them."""
        counts = counts or self.terms.count(texts)
        tellings = np.zeros(len(texts), np.intp)
        for number, telling in enumerate(TELLINGS if texts.forms is not None else ()):
            tellings[texts.forms == telling] = number
        lengths = lengths_of(counts.words, tellings)
        x = directions(self.weights.rows, self.weights.scales, counts)
        x[:, -POWERS:] = lengths
        for number, translation in enumerate(self.weights.translations, 1):
            if (scripts := tellings == number).any():
                translated = np.zeros_like(x[scripts])
                add_product(x[scripts], translation, translated)
                x[scripts] = translated
        return Encoded(vectors(x, self.weights.hidden, self.weights.output), lengths, tellings)

    def encode_names(self, names: Sequence[str], descriptions: Sequence[str]) -> Floats:
        """A vector for each name, and after it a bias. A description has half the say."""
        named, described = self.directions_of(names), self.directions_of(descriptions)
        result = self._name_vectors(named)
        known = np.array([self.known(name) for name in names], np.intp)
        result[known >= 0] += self.weights.known_offsets[known[known >= 0]]
        if (rows := described.any(1)).any():
            with_description = self._name_vectors(_unit(named[rows] + described[rows]))
            share = np.where(known[rows, None] >= 0, 0.5, 1)
            result[rows] += share * (with_description - result[rows])
        return result

    def directions_of(self, names: Sequence[str]) -> Floats:
        """The sum of each one's rows, of length one; zeros if none of its words means anything."""
        counts = self.terms.count(Texts.of(name.lower() for name in names))
        if (counts.ids < FIRST_ID).any():
            spelled = (" ".join(map(self.nearest_words, split_words(n, True))) for n in names)
            counts = self.terms.count(Texts.of(spelled))
        return _unit(directions(self.weights.rows, self.weights.scales, counts)[:, :-POWERS])

    def nearest_words(self, word: str) -> str:
        """A word that the encoder lacks, as one of the same stem or as two, if it can be."""
        words = self._words
        if word in words or len(word) > _LONGEST_WORD:
            return word
        stems = (word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending))
        related = (s + ending for s in stems if len(s) >= _SHORTEST_STEM for ending in _ENDINGS)
        halves = ((word[:at], word[at:]) for at in range(3, len(word) - 3))
        compounds = (
            f"{a} {b}" for a, b in halves if max(words.get(a, _RARE), words.get(b, _RARE)) < _RARE
        )
        return next(chain(filter(words.__contains__, related), compounds), word)

    def known(self, name: str) -> int:
        """A name's number among those that training met, however it is spelled; or else -1."""
        key = name_key(name)
        spellings = (key, f"{key}s", key.removesuffix("s"))
        return next((self._known[each] for each in spellings if each in self._known), -1)

    def with_terms(self, spellings: Sequence[tuple[str, ...]]) -> tuple[Self, NDArray[np.intp]]:
        """An encoder that counts these words and phrases of up to three, and the id of each.

        A new term adds nothing to a vector.
        """
        old = self.weights
        first_phrase = FIRST_ID + len(self._words)
        new = dict.fromkeys(w for spelling in spellings for w in spelling if w not in self._words)
        word_ids, added = self._words | dict(zip(new, count(first_phrase))), len(new)
        moved = (old.phrases + added * (old.phrases >= first_phrase)).tolist()
        phrase_ids = dict(zip(map(tuple, moved), count(first_phrase + added)))

        def id_of(spelling: tuple[str, ...]) -> int:
            if len(spelling) == 1:
                return word_ids[spelling[0]]
            pair = id_of(spelling[:-1]), word_ids[spelling[-1]]
            return phrase_ids.setdefault(pair, first_phrase + added + len(phrase_ids))

        ids = np.array(list(map(id_of, spellings)), np.intp)
        places = [first_phrase] * added + [len(old.rows)] * (len(phrase_ids) - len(moved))
        if not places:
            return self, ids
        extended = old._replace(
            words=np.frombuffer("\n".join(word_ids).encode(), np.uint8),
            phrases=np.array(list(phrase_ids), np.uint32),
            rows=np.insert(old.rows, places, 0, axis=0),
            scales=np.insert(old.scales, places, 0),
        )
        return type(self)(extended), ids

    def same_terms(self, other: "Encoder", ids: NDArray[np.intp]) -> NDArray[np.intp]:
        """The ids here of terms of the encoder that this one was extended from."""
        mine, theirs = (each.terms.size - len(each.terms.phrases) for each in (self, other))
        return ids + (mine - theirs) * (ids >= theirs)

    @cached_property
    def _words(self) -> dict[str, int]:
        return dict(zip(self.weights.words.tobytes().decode().split("\n"), count(FIRST_ID)))

    @cached_property
    def _known(self) -> dict[str, int]:
        names = self.weights.known_names.tobytes().decode().split("\n")
        return {name: number for number, name in reversed(list(enumerate(names)))}

    def _name_vectors(self, named: Floats) -> Floats:
        m = np.pad(named, [(0, 0), (0, 1)], constant_values=1)
        hidden = np.maximum(m @ self.weights.name_hidden, 0)
        result: Floats = np.hstack([hidden, m]) @ self.weights.name_output
        return result


def name_key(name: str) -> str:
    """The same for `Sci-Fi` and `sci fi`."""
    return " ".join(split_words(name, numbers=True))


def lengths_of(words: NDArray[np.int64], tellings: NDArray[np.intp] | int) -> Floats:
    """1, l and l * l for texts of so many words."""
    low, high = LENGTHS[tellings].T
    length = (2 * (np.log1p(words) - low) / (high - low) - 1).clip(-1, 1)
    return np.column_stack([np.ones_like(length), length, length * length]).astype(np.float32)


def _unit(rows: Floats) -> Floats:
    unit: Floats = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9)
    return unit


def _is_sound(weights: Weights) -> bool:
    (terms, width), units = weights.rows.shape, weights.hidden.shape[-1]
    wide, known = width + POWERS, weights.known_names.tobytes().count(b"\n") + 1
    expected: list[tuple[Any, tuple[int, ...]]] = [
        (np.uint8, (weights.words.size,)),
        (np.uint32, (len(weights.phrases), 2)),
        (np.uint32, (weights.personal_names.size,)),
        (np.int8, (terms, width)),
        (np.float32, (terms,)),
        (np.float32, (wide, units)),
        (np.float32, (units + POWERS, width)),
        (np.float32, (len(TELLINGS) - 1, wide, wide)),
        (np.float32, (width + 1, units)),
        (np.float32, (units + width + 1, width + 1)),
        (np.uint8, (weights.known_names.size,)),
        (np.float16, (known, width + 1)),
    ]
    return (
        [(array.dtype, array.shape) for array in weights] == expected
        and all(np.isfinite(array).all() for array in weights if array.dtype == np.float32)
        and not weights.scales[:FIRST_ID].any()
        and weights.personal_names.max(initial=FIRST_ID) < terms
    )
