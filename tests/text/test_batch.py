import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from fabula.text.batch import Texts


@given(st.lists(st.text()))
def test_texts_come_back_as_they_went_in(texts):
    assert list(Texts.of(texts)) == texts


def test_a_selection_shares_the_bytes():
    texts = Texts.of(["one", "", "três"])
    assert list(texts.take(np.array([2, 0]))) == ["três", "one"]
    assert list(texts.take(np.array([False, True, True]))) == ["", "três"]
    assert texts.take(slice(1)).data is texts.data
