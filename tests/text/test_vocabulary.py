from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from fabula.text import wordlists
from fabula.text.batch import Texts
from fabula.text.vocabulary import ENGLISH, FIRST_ID, FOREIGN, GRAMMAR, Vocabulary

KNOWN = ["widow", "a", "the", "café", "lighthouse", "lighthousekeepers", "qzxv"]
UNKNOWN_WORD, UNKNOWN_NAME = range(FIRST_ID)
IDS = {
    **{form: FIRST_ID + i for i, word in enumerate(KNOWN) for form in (word, word.upper())},
    **dict.fromkeys(["qzx", "qzxvv", "lighthousekeeperz"], UNKNOWN_WORD),
    **dict.fromkeys(["Qzx", "VVQK"], UNKNOWN_NAME),
}
VOCABULARY = Vocabulary("\n".join(KNOWN).encode())


@given(st.lists(st.lists(st.sampled_from(list(IDS)), max_size=50), max_size=6))
def test_counts_are_those_of_a_counter(texts):
    found = VOCABULARY.count(Texts.of(map(" ".join, texts)))
    assert found.words.tolist() == [len(words) for words in texts]
    for row, words in enumerate(texts):
        span = slice(found.bounds[row], found.bounds[row + 1])
        pairs = zip(found.ids[span].tolist(), found.counts[span].tolist(), strict=True)
        assert sorted(pairs) == sorted(Counter(IDS[word] for word in words).items())


def test_every_english_word_has_an_id_of_its_own():
    words = wordlists.english_words()
    vocabulary = Vocabulary(words)
    found = vocabulary.count(Texts.of(words.decode().split()))
    assert np.array_equal(found.ids, np.arange(FIRST_ID, vocabulary.size))


def test_a_models_words_keep_their_kinds():
    the, avec = VOCABULARY.kinds[VOCABULARY.count(Texts.of(["the avec"])).ids]
    assert the & ENGLISH and the & GRAMMAR and not the & FOREIGN
    assert avec & FOREIGN


def test_letters_of_other_alphabets_are_counted():
    found = VOCABULARY.count(Texts.of(["café “x”", "Анна and 東京"]))
    assert found.other_letters.tolist() == [0, 6]


def test_no_function_word_is_both_english_and_foreign():
    assert not set(wordlists.GRAMMAR.split()) & set(wordlists.FOREIGN.split())
