"""Chooses the encoder's words and phrases."""

from collections import Counter
from itertools import pairwise

import numpy as np
from corpora import Corpora
from wordfreq import top_n_list

from fabula.tagging.vocabulary import shipped_vocabulary
from fabula.text import wordlists
from fabula.text.terms import STAND_IN, Terms
from fabula.text.tokens import split_words
from fabula.text.vocabulary import FIRST_ID

_COMMON_WORDS = 44_000
_COLLOCATIONS = 2500
_TITLES = set(
    """
    admiral agent angels aunt baby baron bay beach beast brother captain castle cat chief china
    city coach colonel commander corporal count countess creature dad death demon detective devil
    doc doctor dog dragon duchess duke emperor empress father general ghost god gods governor
    grandma grandpa granny indian inspector island judge king knights lady lake lieutenant lord
    mafia major mama marines mayor miss mom monster mother mummy nurse officer pope president
    priest prince princess private professor queen rabbi rabbit ranger rangers reverend river
    senator sergeant sheriff sir sister soviet spider uncle witch wizard
    boxer cyborg monk preacher stalker warden yakuza
    """.split()
)
"""They keep their meaning with a capital."""
_FORENAMES = {"faith", "hunter", "rock", "summer"}


def choose_terms(
    corpora: Corpora, texts: list[str], names: list[str]
) -> tuple[Terms, list[tuple[str, ...]]]:
    """Also each term's words, from `FIRST_ID` on. Every one of `names` can be found whole."""
    uses = corpora.word_uses.sort_values("texts", ascending=False, kind="stable")
    split = [tuple(split_words(name, numbers=True)) for name in names]
    written = Counter(word for text in texts for word in split_words(text, numbers=True))
    in_lower_case = {word for text in texts for word in split_words(_without_capitals(text))}
    ordinary = [
        *uses.index[uses.texts >= 3],
        *(word for word in top_n_list("en", _COMMON_WORDS) if word.isalpha() and word.isascii()),
        *(word for word, n in written.items() if word in in_lower_case or n >= 3),
    ]
    candidates = [
        STAND_IN,
        *(word for word in ordinary if word not in corpora.personal_names or word in in_lower_case),
        *(word for words in split for word in words),
    ]
    words = [w for w in dict.fromkeys(candidates) if split_words(w, numbers=True) == [w]]
    ids = {(word,): id for id, word in enumerate(words, FIRST_ID)}

    wanted = [*(words for words in split if 2 <= len(words) <= 3), *_collocations(corpora, texts)]
    pairs = []
    for phrase in (whole[:size] for whole in wanted for size in range(2, len(whole) + 1)):
        if phrase not in ids and phrase[:-1] in ids and phrase[-1:] in ids:
            ids[phrase] = FIRST_ID + len(ids)
            pairs.append((ids[phrase[:-1]], ids[phrase[-1:]]))

    repeated = (uses.capitals - uses.titled > 0.5 * uses.lower) & (uses.capitals > 3 * uses.titled)
    personal = set(uses.index[repeated & (uses.lower >= 0.1 * uses.texts)])
    personal -= _TITLES | {"he", "don"} | set(wordlists.GRAMMAR.split())
    personal -= {word for tag in shipped_vocabulary() for word in tag.split()} - _FORENAMES
    terms = Terms(
        "\n".join(words).encode(),
        np.array(pairs, np.uint32),
        np.array([ids[word,] for word in words if word in personal], np.uint32),
    )
    return terms, list(ids)


def _without_capitals(text: str) -> str:
    return " ".join(word for word in text.split() if word.islower())


def _collocations(corpora: Corpora, texts: list[str]) -> list[tuple[str, ...]]:
    """Pairs of words that stand together far more often than by chance."""
    singles, pairs = Counter(), Counter()
    for text in [*texts, *corpora.passages.text[corpora.passages.place < 3]]:
        words = split_words(text, numbers=True)
        singles.update(words)
        pairs.update(pairwise(words))
    total, common = singles.total(), {word for word, _ in singles.most_common(60)}
    merits = {
        pair: n * np.log(lift)
        for pair, n in pairs.items()
        if n >= 8
        and common.isdisjoint(pair)
        and (lift := n * total / (singles[pair[0]] * singles[pair[1]])) > 20
    }
    return sorted(merits, key=merits.__getitem__, reverse=True)[:_COLLOCATIONS]
