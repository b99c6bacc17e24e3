"""Writing Fountain."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fabula.readers.scripts.fountain import read_fountain
from fabula.story import Element, Form, Kind, Screenplay
from fabula.writers.fountain import as_fountain


def script_of(*parts, title=None):
    """From (kind, text) and (kind, text, character)."""
    elements = [Element(Kind(kind), text, 1, 1, 0, *speaker) for kind, text, *speaker in parts]
    return Screenplay.of(elements, Form.LAYOUT, title=title)


def substance(script):
    told = [e for e in script.elements if e.kind is not Kind.OTHER]
    return script.title_page, [(e.kind, e.text, e.character, e.dual, e.mark) for e in told]


def test_clean_fountain_is_written_back_unchanged(examples):
    for path in (examples / "screenplays").glob("*.fountain"):
        text = path.read_text()
        assert as_fountain(read_fountain(text)) == text


@pytest.mark.parametrize(
    ("kind", "text", "written"),
    [
        ("heading", "EXT. WEIR", "EXT. WEIR"),
        ("heading", "THE WEIR", ".THE WEIR"),
        ("heading", '"THE WEIR"', '."THE WEIR"'),
        ("heading", "-- LATER", ".LATER"),
        ("transition", "CUT TO:", "CUT TO:"),
        ("transition", "FADE OUT.", "> FADE OUT."),
        ("action", "BANG!", "BANG!"),
        ("action", "BANG!\nIt falls.", "!BANG!\nIt falls."),
        ("action", "...and so on, 2 * 3.", "...and so on, 2 * 3."),
        ("action", "#1 wins.", "!#1 wins."),
        ("action", "Int. is short.", "!Int. is short."),
        ("action", "A *star* /* or two", r"A \*star\* /\* or two"),
        ("dialogue", "Who speaks?", "Who speaks?"),
    ],
)
def test_a_mark_is_added_only_where_it_is_needed(kind, text, written):
    assert as_fountain(script_of((kind, text))) == f"{written}\n"


def test_page_furniture_goes_and_the_speech_it_cut_is_whole():
    script = script_of(
        ("character", "McKAY", "MCKAY"),
        ("dialogue", "I only meant", "MCKAY"),
        ("other", "(MORE)"),
        ("page_break", ""),
        ("other", "McKAY (CONT'D)"),
        ("dialogue", "to help.", "MCKAY"),
        title="The Weir",
    )
    assert as_fountain(script) == "Title: The Weir\n\n@McKAY\nI only meant to help.\n"


def test_a_parenthetical_is_always_in_round_brackets():
    script = script_of(("character", "ADA", "ADA"), ("parenthetical", "[sighs]", "ADA"))
    assert as_fountain(script) == "ADA\n(sighs)\n"


def test_an_opening_like_a_title_page_stays_in_the_story():
    script = script_of(("action", "Title: Ten years later."))
    assert read_fountain(as_fountain(script)).text == script.text


PIECES = ["\n", "\n\n", "\n  \n", " ", "ADA", "INT. ", "hay", "CUT TO:", "Title: ", "#1#", "==="]
PIECES += [*"!@~=.><*_\\()^#", "[[", "]]", "/*", "*/"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_a_script_reads_back_the_same(text):
    script = read_fountain(text)
    assert substance(read_fountain(as_fountain(script))) == substance(script)
