import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fabula.text.tokens import split_words

PIECES = [
    *"abzABZ019 \n\t.'-@[`{<>&;#/!éÉßÿЖ語’“—«\u00a0\ufeff😀",
    *["<p>", "</B>", "<!-- x -->", "<a href='x'>", "&amp;", "&#39;", "widow", "x" * 61],
]
NOISE = re.compile(
    r"<[a-z/!][^<>]*>|&[a-z0-9#]{2,8};|[\x80-\xbf\u2000-\u2fff\uf000-\U0010ffff]", re.ASCII
)


def plain_words(text):
    lower = "".join(c.lower() if c <= "Þ" else c for c in text)
    return re.findall(r"[a-z\x80-\uffff]+", NOISE.sub(" ", lower))


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_words_are_the_runs_of_letters_outside_markup(text):
    assert split_words(text) == plain_words(text)


@pytest.mark.parametrize("word", ["Ann", "<b>", "&amp;", "Éa", "’", "😀"])
def test_a_word_is_the_same_wherever_a_block_of_bytes_ends(word):
    for spaces in range(55, 135):
        assert split_words(" " * spaces + word) == plain_words(word)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", []),
        ("ÉTIENNE’s ex-wife, 42", ["étienne", "s", "ex", "wife"]),
        ("<p>Tom&nbsp;&amp; Jerry</p>", ["tom", "jerry"]),
        ("R&D says a < b", ["r", "d", "says", "a", "b"]),
        ("a lone \ud800 surrogate", ["a", "lone", "surrogate"]),
    ],
)
def test_punctuation_digits_and_markup_part_words(text, words):
    assert split_words(text) == words


def test_a_stray_bracket_does_not_swallow_the_story():
    assert len(split_words("<she " + "runs " * 200 + "> home")) == 202
