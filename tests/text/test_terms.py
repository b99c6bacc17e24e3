import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fabula.text.batch import Texts
from fabula.text.language import judge
from fabula.text.terms import STAND_IN, Terms
from fabula.text.tokens import split_words
from fabula.text.vocabulary import FIRST_ID, Vocabulary

WORDS = [STAND_IN, "world", "war", "ii", "hunter", "1950", "19th", "century"]
PHRASES = {
    "world war": ("world", "war"),
    "world war ii": ("world war", "ii"),
    "war world": ("war", "world"),
    "19th century": ("19th", "century"),
}
NAMES = [*WORDS, *PHRASES]
IDS = {name: id for id, name in enumerate(NAMES, FIRST_ID)}


@pytest.fixture(scope="module")
def terms():
    pairs = np.array([[IDS[left], IDS[right]] for left, right in PHRASES.values()], np.uint32)
    return Terms("\n".join(WORDS).encode(), pairs, np.array([IDS["hunter"]], np.uint32))


def counted(terms, text):
    found = terms.count(Texts.of([text]))
    pairs = zip(found.ids.tolist(), found.counts.tolist(), strict=True)
    return {NAMES[id - FIRST_ID]: n for id, n in pairs if FIRST_ID <= id < terms.size}


@given(st.lists(st.sampled_from([*WORDS, "zork", "the"]), max_size=60), st.sampled_from(" -\n"))
def test_every_word_and_phrase_is_counted_wherever_it_stands(terms, words, gap):
    runs = (" ".join(words[i : i + n]) for n in (1, 2, 3) for i in range(len(words) - n + 1))
    assert counted(terms, gap.join(words)) == Counter(run for run in runs if run in IDS)


@given(st.text("1950sa -", max_size=200))
def test_a_year_stands_for_its_decade(text):
    plain = re.sub(r"\b(\d{3})\d(?!\d)(s(?![a-z]))?", lambda m: m[1] + "0" + " " * bool(m[2]), text)
    assert split_words(text, numbers=True) == re.findall(r"\w+", plain)


def test_a_word_with_a_capital_is_a_name_if_people_have_it(terms):
    assert counted(terms, "Hunter meets a hunter at War") == {STAND_IN: 1, "hunter": 1, "war": 1}


def test_a_character_entity_is_no_number(terms):
    assert counted(terms, "war&#1950;world") == {"war": 1, "world": 1, "war world": 1}


@pytest.mark.parametrize(
    "text", ["1 2 3 4", "In 1954, 12 men", "World War II ends", "N/A", "Une veuve en 1954 revient"]
)
def test_numbers_and_phrases_do_not_change_whether_a_text_is_judged(terms, text):
    verdicts = [judge(each.count(Texts.of([text])), each.kinds) for each in (terms, Vocabulary())]
    assert verdicts[0] == verdicts[1]
