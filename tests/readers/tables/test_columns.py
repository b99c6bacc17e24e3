import pytest

from fabula import limits
from fabula.errors import InputError
from fabula.readers.tables.columns import Columns, distinct_names

PREFERRED = ["plot_synopsis", "synopsis", "plot", "overview", "summary", "description", "text"]


@pytest.mark.parametrize("start", range(len(PREFERRED)))
def test_the_text_column_is_the_most_preferred_name(start):
    assert Columns().find(PREFERRED[start:][::-1]) == {"text": PREFERRED[start]}


def test_imdb_id_is_preferred_to_id_in_any_case():
    assert Columns().find(["id", "IMDb ID"]) == {"id": "IMDb ID"}


def test_optional_columns_are_found():
    names = ["Title", "YEAR", "Genres", "Tags", "Split"]
    assert Columns().find(names) == {name.lower(): name for name in names}


def test_a_chosen_name_overrides_and_its_exact_spelling_wins():
    assert Columns({"text": "BLURB"}).find(["plot", "blurb"]) == {"text": "blurb"}
    assert Columns({"text": "Blurb"}).find(["blurb", "Blurb"]) == {"text": "Blurb"}


def test_a_chosen_column_must_be_there(save, read_rows):
    with pytest.raises(InputError, match=r"no column 'sku'.*'id', 'plot'.*--id-column"):
        read_rows(save("a.csv", "id,plot\n1,a\n"), id="sku")


def test_blank_and_repeated_names_are_numbered():
    assert distinct_names(["a", "", "a"]) == ["a", "column_2", "a_3"]


def test_the_header_may_lie_under_as_many_notes_as_the_limit():
    notes = [["A note"]] * limits.ROWS_ABOVE_HEADER
    assert Columns().header_index([*notes, ["name", "plot"]]) == limits.ROWS_ABOVE_HEADER


def test_a_value_that_looks_like_a_column_name_is_not_the_header():
    rows = [["kind", "body"], ["text", "a"]]
    assert Columns().header_index(rows) == 0
    assert Columns({"text": "text"}).header_index(rows) == 1
