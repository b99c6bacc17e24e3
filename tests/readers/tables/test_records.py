import csv
import io

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from fabula.readers.tables.records import scan_records


def scan(text):
    return scan_records(np.frombuffer(text.encode(), np.uint8), ord(","))


def last_whole_record(text):
    """By Python's `csv`. The letter added joins whatever record is unfinished."""
    lines = io.StringIO(text + "z", newline="").readlines()
    reader = csv.reader(lines)
    used = [0, *(reader.line_num for _ in reader)][-2]
    return len("".join(lines[:used])), used


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*'a ,"\n\r', ',"', '",', "\r\n", "b" * 29]), max_size=40))
def test_records_end_where_pythons_csv_ends_them(pieces):
    text = "".join(pieces)
    end, lines, dead_end = scan(text)
    seen = text[:end] if dead_end else text.removesuffix("\r") + "z" * text.endswith("\r")
    assert (end, lines) == last_whole_record(seen)


def test_a_final_return_waits_for_its_line_feed():
    assert scan("a\r\nb\r") == (3, 1, False)


def test_a_quote_that_swallows_rows_is_a_dead_end():
    assert scan('a\n"b\nc,"d"\n') == (2, 1, True)


def test_spaces_may_follow_a_cell_of_many_lines():
    assert scan('"a\nb"  ,c\n') == (10, 2, False)
