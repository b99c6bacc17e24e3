import pytest

from fabula.readers.layout import read_layout

BREAK = """\
                    (MORE)

                                             (CONTINUED)
{turn}                                                   2.
CONTINUED:

                    MARA (CONT'D)
"""


@pytest.mark.parametrize("turn", ["\n\n", "\f"])
def test_a_speech_across_a_page_break_is_one_speech(script, cues, turn):
    text = script.replace("turn this\n", "turn this\n" + BREAK.format(turn=turn))
    assert cues(text) == cues(script)
    rest = next(e for e in read_layout(text).elements if e.text.startswith("thing alone"))
    assert (rest.kind, rest.character, rest.scene) == ("dialogue", "MARA", 1)


def test_another_speaker_after_a_page_break_has_a_new_speech(script, cues):
    assert cues(script.replace("night.\n\n", "night.\n\n\f          2.\n\n")) == cues(script)


def test_a_form_feed_turns_the_page_but_not_the_line(script):
    plain, paged = read_layout(script), read_layout(script.replace("EXT.", "\fEXT."))
    assert [e[:6] for e in paged.elements] == [e[:6] for e in plain.elements]
    assert [e.page for e in paged.elements] == [e.scene or 1 for e in plain.elements]


@pytest.mark.parametrize("turn", ["", "\f"])
@pytest.mark.parametrize(
    "header",
    ["{}.", "Page {}", "- {} -", "THE LAMP          {}.", "{}.    THE LAMP", "Blue Rev. 3/4/21 {}"],
)
def test_running_headers_are_not_told(script, told, turn, header):
    pages = [f"{turn}{header.format(page)}\n\n{script}\n" for page in range(2, 9)]
    assert told(script + "\n" + "".join(pages)) == told((script + "\n") * 8)


def test_a_header_without_a_number_is_found_at_the_edge_of_its_pages(script, told):
    assert told("\f".join([f"Property of Gull Films\n\n{script}"] * 5)) == told(script * 5)


def test_numbered_speakers_are_no_headers(script, cues):
    text = "".join(script.replace("TOM", f"COP #{number}") for number in range(1, 9))
    assert len(cues(text)) == 40


@pytest.mark.parametrize(
    "page",
    [
        '     "THE LAMP"\n\n     by\n\n     A. Keeper\n\n\n     Second Draft\n     May 2021\n\n',
        "     THE LAMP\n     Written by A. Keeper\n\n",
        "     THE LAMP\n\f",
    ],
)
def test_a_title_page_gives_the_title_and_is_not_told(script, told, page):
    assert told(page + script) == told(script)
    assert read_layout(page + script).title == "THE LAMP"
    assert read_layout(page + script, title="Given").title == "Given"


def test_an_opening_without_a_heading_is_no_title_page(script, told):
    opening = "A cold draft moves the curtain by the door."
    assert told(f"{opening}\n\n{script}")[0] == ("action", opening)


def test_a_site_footer_gives_the_title_and_is_not_told(script, told):
    footer = "\nLamp, The\n\nWriters : \xa0A. Keeper\nGenres : \xa0Drama\n\nUser Comments\n"
    assert told(script + footer) == told(script)
    assert read_layout(script + footer).title == "The Lamp"
