import random

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from fabula.tagging.twins import deal, twin_groups
from fabula.text.batch import Texts
from fabula.text.wordlists import english_words

WORDS = english_words().decode().split()


def plain_groups(texts):
    groups = list(range(len(texts)))
    for i, a in enumerate(map(set, texts)):
        for j, b in enumerate(map(set, texts[:i])):
            if a and len(a & b) >= 0.6 * len(a | b):
                first, last = sorted([groups[i], groups[j]])
                groups = [first if group == last else group for group in groups]
    return groups


@settings(max_examples=25)
@given(st.integers(0, 999))
def test_twins_are_the_texts_that_share_most_of_their_words(seed):
    generator, texts = random.Random(seed), [[], []]
    for _ in range(8):
        story = generator.sample(WORDS, 60)
        # MinHash may miss a pair at the very limit, so these lie well to either side of it.
        for changed in generator.choices([0, 2, 4, 30, 50], k=4):
            texts.append(generator.sample(WORDS, changed) + story[changed:])
    generator.shuffle(texts)
    assert twin_groups(Texts.of(map(" ".join, texts))).tolist() == plain_groups(texts)


def test_a_chain_of_rewrites_is_one_group():
    texts = [" ".join(WORDS[start : start + 100]) for start in range(1000, 1200, 5)]
    assert set(twin_groups(Texts.of(texts))) == {0}


def test_no_texts_make_no_groups():
    assert twin_groups(Texts.of([])).tolist() == []


@given(st.lists(st.integers(0, 30), min_size=1), st.integers(1, 5), st.integers(0, 9))
def test_dealing_keeps_groups_together_and_piles_even(groups, piles, seed):
    dealt = set(zip(groups, deal(np.array(groups), piles, seed), strict=True))
    assert len(dealt) == len(set(groups))
    assert np.ptp(np.bincount([pile for _, pile in dealt], minlength=piles)) <= 1
