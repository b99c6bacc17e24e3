"""Reading fastText's .vec files."""

import gzip

import pytest

from fabula.errors import InputError
from fabula.tagging.paper.vectors import read_vectors

WORDS = ["ship", "café", "rose"]


def read(tmp_path, text):
    (tmp_path / "words.vec").write_text(text, "utf-8")
    return read_vectors(tmp_path / "words.vec", WORDS).tolist()


def test_each_word_gets_its_vector_or_zeros(tmp_path):
    text = "3 2\r\ncafé 1 -2e0 \r\nother 5 6 \r\nship 3 4 \r\n\r\n"
    assert read(tmp_path, text) == [[3, 4], [1, -2], [0, 0]]


def test_lower_case_is_preferred_and_another_spelling_serves(tmp_path):
    assert read(tmp_path, "4 1\nShip 1\nship 2\nSHIP 3\nRose 4") == [[2], [0], [4]]


def test_a_gzipped_file_is_read(tmp_path):
    (tmp_path / "words.vec.gz").write_bytes(gzip.compress(b"1 1\nrose 7\n"))
    assert read_vectors(tmp_path / "words.vec.gz", WORDS).tolist() == [[0], [0], [7]]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "line 1 is not the number of words"),
        ("ship 1 2\n", "line 1 is not the number of words"),
        ("1 99999999\n", "line 1 is not the number of words"),
        ("2 2\nship 1 2\nother 1\n", "line 3 is not a word and 2 numbers"),
        ("2 2\nship 1 2\nother 1 two\n", "line 3 is not a word and 2 numbers"),
        ("2 2\nship 1 2\n\nrose 1 1-2\n", "line 4 is not a word and 2 numbers"),
        ("1 2\nship 1 nan\n", "line 2 is not a word and 2 numbers"),
        ("1 2\nship 1 1e99\n", "line 2 is not a word and 2 numbers"),
        ("3 2\nship 1 2\n", "it ends at line 2, after 1 of its 3 words"),
        ("1 2\nnavire 1 2\n", "none of the texts' words"),
    ],
)
def test_a_malformed_file_is_refused_with_its_line(tmp_path, text, problem):
    with pytest.raises(InputError, match=f"words.vec: .*{problem}"):
        read(tmp_path, text)
