"""Reading Fountain."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fabula.readers.scripts.fountain import read_fountain
from fabula.readers.scripts.fountain.emphasis import plain


def told(text):
    """The elements, as `kind: text`."""
    return [f"{element.kind}: {element.text}" for element in read_fountain(text).elements]


@pytest.mark.parametrize(
    ("line", "element"),
    [
        ("INT. BARN - DAY", "heading: INT. BARN - DAY"),
        ("ext barn", "heading: ext barn"),
        ("I/E. CART", "heading: I/E. CART"),
        ("INT./EXT. CART", "heading: INT./EXT. CART"),
        ("EST. FARM", "heading: EST. FARM"),
        ("ESTABLISHING", "action: ESTABLISHING"),
        (".THE LOFT", "heading: THE LOFT"),
        ("...and up it goes.", "action: ...and up it goes."),
        (". Not forced", "action: . Not forced"),
        ("!INT. BARN", "action: INT. BARN"),
        ("\t\tWIPE TO:", "transition: WIPE TO:"),
        ("WIPE TO: ", "action: WIPE TO:"),
        ("WIPE TO: [[or cut?]]", "transition: WIPE TO:"),
        ("Wipe TO:", "action: Wipe TO:"),
        ("> Fade to grey.", "transition: Fade to grey."),
        (">  **INTERVAL** <", "centered: INTERVAL"),
        ("~Hay, hay, hay", "lyrics: Hay, hay, hay"),
        ("## The thaw", "section: The thaw"),
        ("= Ada gives in.", "synopsis: Ada gives in."),
        ("====", "page_break: "),
        ("\tA sign.", "action:     A sign."),
        ("ADA", "action: ADA"),
    ],
)
def test_a_line_on_its_own(line, element):
    assert told(f"Snow.\n\n{line}\n\nWind.")[1] == element


@pytest.mark.parametrize(
    ("cue", "name"),
    [
        ("ADA", "ADA"),
        ("\t\tADA (V.O.) (cont’d)", "ADA"),
        ("ADA (from the loft) ^", "ADA"),
        ("K-9", "K-9"),
        ("FARMHAND #2", "FARMHAND #2"),
        ("АННА", "АННА"),
        ("@McTAVISH", "MCTAVISH"),
        ("@花子", "花子"),
    ],
)
def test_a_cue_names_the_whole_speech(cue, name):
    elements = read_fountain(f"{cue}\n(low)\nHush.\n~La la").elements
    assert [e.kind for e in elements] == ["character", "parenthetical", "dialogue", "lyrics"]
    assert {e.character for e in elements} == {name}


@pytest.mark.parametrize("line", ["Ada", "42", "42 (O.S.)", "!BANG", "ADA (40) gets up"])
def test_other_lines_above_text_are_action(line):
    assert told(f"{line}\nHush.") == [f"action: {line.lstrip('!')}\nHush."]


def test_a_caret_makes_a_speech_simultaneous():
    elements = read_fountain("ADA\nNo.\n\nBEN^\nYes.").elements
    assert [(e.text, e.dual) for e in elements[::2]] == [("ADA", False), ("BEN", True)]


def test_marks_mean_nothing_within_dialogue():
    said = "#1 fan.\n.45 calibre.\n@home\n(a) this or (b) that (maybe)\nINT. BARN"
    assert told(f"ADA\n{said}") == ["character: ADA", f"dialogue: {said}"]


def test_two_spaces_keep_a_speech_open():
    assert told("ADA\nOne.\n  \nTwo.\n\nThree.")[1:] == ["dialogue: One.\n\nTwo.", "action: Three."]


def test_spaces_left_on_every_line_mean_nothing():
    text = "ADA\nOne.\n\nCUT TO:\n\nINT. BARN\n\n" * 2
    assert told(text.replace("\n", "  \n")) == told(text)


def test_a_heading_without_its_blank_line_is_not_a_character():
    assert told("INT. BARN\nSnow.") == ["heading: INT. BARN", "action: Snow."]


def test_scenes_are_counted_and_keep_their_numbers():
    elements = read_fountain("Snow.\n\nINT. BARN #4-A#\n\nHay.\n\n## Later\n\n.LOFT").elements
    assert [(e.text, e.scene, e.mark) for e in elements] == [
        ("Snow.", 0, None),
        ("INT. BARN", 1, "4-A"),
        ("Hay.", 1, None),
        ("Later", 1, "##"),
        ("LOFT", 2, None),
    ]


@pytest.mark.parametrize(
    ("marked", "text"),
    [
        ("*a* **b** ***c*** _d_", "a b c d"),
        ("_the *whole* farm_", "the whole farm"),
        ("**bold *and* more**", "bold and more"),
        (r"**\*12\***", "*12*"),
        ("press *1 or *2", "press *1 or *2"),
        ("2 * 3 * 4", "2 * 3 * 4"),
        ("sign ______ here ______", "sign ______ here ______"),
        (r"C:\farm", r"C:\farm"),
    ],
)
def test_emphasis_is_resolved(marked, text):
    assert plain(marked) == text


def test_a_note_follows_its_element_and_is_not_told():
    script = read_fountain("INT. BARN\n\nADA\n[[louder?]]\nShut the[[which\n  \none]] door.")
    assert [(e.kind, e.text, e.first_line, e.last_line, e.scene) for e in script.elements[2:]] == [
        ("note", "louder?", 4, 4, 1),
        ("dialogue", "Shut the door.", 5, 7, 1),
        ("note", "which\n\none", 5, 7, 1),
    ]
    assert "louder" not in script.text


def test_a_note_ends_at_a_blank_line_and_a_boneyard_needs_its_end():
    assert told("[[a\n\nb]] /* c") == ["action: [[a", "action: b]] /* c"]


def test_the_boneyard_is_left_out_and_lines_keep_their_numbers():
    elements = read_fountain("CUT TO:\n/*\nBEN\nGone.\n\n*/\nEXT. YARD\n\nA /*red */hen.").elements
    assert [(e.kind, e.text, e.first_line) for e in elements] == [
        ("transition", "CUT TO:", 1),
        ("heading", "EXT. YARD", 7),
        ("action", "A hen.", 9),
    ]


def test_a_title_page_is_not_part_of_the_story():
    script = read_fountain("Title:\n\t_**THE**_\n\tTHAW\nDraft date: 1 May\nFarm: ours\n\nSnow.")
    assert script.title == "THE THAW"
    assert script.title_page == (("Title", "THE\nTHAW"), ("Draft date", "1 May"), ("Farm", "ours"))
    assert script.text == "Snow."


@pytest.mark.parametrize("opening", ["FADE IN:", "Dawn: a cold one."])
def test_a_colon_alone_opens_no_title_page(opening):
    assert told(f"{opening}\n\nSnow.")[0] == f"action: {opening}"


PIECES = ["\n", "\n\n", "\n  \n", " ", "\t", "ADA", "INT. ", "hay", "é", "CUT TO:", "(", ")", "^"]
PIECES += [*"!@~=.><*_\\", "===", "[[", "]]"]
scripts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


@given(scripts)
def test_no_letter_is_lost_or_doubled_and_each_is_on_its_lines(text):
    def letters(text):
        return sorted(re.findall(r"[^\W_]", text))

    elements, lines = read_fountain(text).elements, text.split("\n")
    assert letters("".join(e.text for e in elements)) == letters(text)
    for e in elements:
        assert set(letters(e.text)) <= set("".join(lines[e.first_line - 1 : e.last_line]))


@given(scripts, st.sampled_from(["\r\n", "\r", "\r\r\n"]))
def test_line_ends_change_nothing(text, end):
    assert read_fountain(text.replace("\n", end)) == read_fountain(text)
