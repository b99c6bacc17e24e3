"""Scripts as people type them into a `.txt`, where nothing says which syntax they follow."""

from io import BytesIO

import pytest

import fabula
from fabula.readers import read_story
from fabula.readers.decoding import Source
from fabula.story import Form, Kind, Screenplay
from fabula.writers.fountain import as_fountain

OPENING = "INT. BAR - DAY\n\nSmoke hangs over the tables.\n\n"
TALK = "ANN\nYou are late.\n\nBOB\nI know.\n\nANN\nSit down, then.\n\n"
SPOKE = ["ANN", "BOB", "ANN"]


def read(text, name="draft.txt"):
    return read_story(Source(name, BytesIO(text.encode())))


def cues(script):
    return [e.character for e in script.elements if e.kind is Kind.CHARACTER]


def test_what_follows_the_fountain_syntax_is_read_by_it():
    assert read(OPENING + TALK).form is Form.FOUNTAIN


@pytest.mark.parametrize(
    "text",
    [
        f"FADE IN:\n{OPENING}{TALK}",
        f"{OPENING}{TALK}FADE OUT:\nTHE END\n",
        f"{OPENING}ANGLE ON THE DOOR\nIt opens.\n\n{TALK}",
        f"{OPENING}BANG! THE DOOR FLIES OPEN!\nA man runs in.\n\n{TALK}",
        f"COLD HARBOUR\nby Jo Bloggs\n\n{OPENING}{TALK}",
        f"LE PORT\n\nScénario de\nJo Bloggs\n\n{OPENING}{TALK}",
        f"{OPENING}{TALK.rstrip()}\n(MORE)\n\nANN (CONT'D)\nAnd eat.\n",
        f"{OPENING}ANN                  BOB\nGet out.             Never.\n\nANN\nFine.\n",
        f"Title: Cold\nAuthor: Jo\n\n{OPENING}ANN: Hello.\n\nBOB: Hi.\n\nANN: Still here?\n",
        f"{OPENING}ANN (O.S.) (CONT'D) : Hello.\n\nBOB : Hi.\n\nANN : Still here?\n",
        f"{OPENING}ANN - Hello there.\n\nBOB - Hi.\n\nANN - Still here?\n",
        "ANN. – Hors d'ici.\n\nBOB. – Non.\n\nANN. – Tu murmures ?\n",
        OPENING + TALK.replace("BOB", "Bob"),
        f"{OPENING}{TALK}2.\n\nANN (CONT'D)\nAnd eat.\n",
        OPENING + TALK.replace("ANN", "ANN.").replace("BOB", "BOB."),
    ],
)
def test_the_speakers_are_found_and_nobody_else(text):
    assert cues(read(text)) == SPOKE


def test_a_name_with_a_small_letter_needs_no_mark():
    assert cues(read(f"{OPENING}{TALK}McCLANE\nMove over.\n")) == [*SPOKE, "MCCLANE"]


@pytest.mark.parametrize("name", ["A.J.", "BOB JR.", "DR. NO", "MRS. B."])
def test_an_abbreviation_keeps_its_dot(name):
    assert cues(read(f"{OPENING}{name}\nHello.\n")) == [name]


@pytest.mark.parametrize("text", ["ANN : Hello.\nBOB : Hi.\n", "ANN\nHello.\n\nBOB\nHi.\n"])
def test_two_speeches_are_a_script(text):
    assert cues(read(text)) == ["ANN", "BOB"]


def test_a_revision_asterisk_is_no_word():
    assert "*" not in read(OPENING + TALK.replace(".\n", ". *\n")).text


def test_numbered_scenes_are_scenes_unless_omitted():
    script = read(f"12 INT. BAR - DAY 12\n\n{TALK}12A OMITTED\n\n13 EXT. ROAD - DAY 13\n\n{TALK}")
    assert [scene.heading for scene in script.scenes] == ["INT. BAR - DAY", "EXT. ROAD - DAY"]


@pytest.mark.parametrize(
    ("transition", "heading"),
    [
        ("FONDU AU NOIR.", "EXTÉRIEUR JARDIN - NUIT"),
        ("CORTE A:", "ESCENA 2. EXT. JARDÍN - NOCHE"),
        ("ЗАТЕМНЕНИЕ.", "НАТ. САД - НОЧЬ"),
    ],
)
def test_scenes_are_found_in_other_languages(transition, heading):
    script = read(f"{OPENING}{TALK}{transition}\n\n{heading}\n\n{TALK}")
    assert len(script.scenes) == 2
    assert [e.text for e in script.elements if e.kind is Kind.TRANSITION] == [transition]


def test_known_speakers_need_no_colon():
    run_in = "Ann Where were you all night?\n\nBob I walked.\n\nAnn pours him a cup of tea.\n\n"
    script = read(OPENING + TALK + run_in * 30)
    assert cues(script) == SPOKE + ["ANN", "BOB"] * 30


@pytest.mark.parametrize(
    "text",
    [
        "Monday: went to the shop.\nTuesday: rain.\nMonday: more rain.\nTuesday: sun.\n",
        "VERSE\nOh the rain.\n\nCHORUS\nIt falls.\n\nVERSE\nOh the sun.\n\nCHORUS\nIt falls.\n",
        "Interior: the house is dark, and Ann waits for her husband, who never comes home to it.",
    ],
)
def test_prose_gets_no_cast(text):
    assert not isinstance(read(text), Screenplay)


@pytest.mark.parametrize("byline", ["Written by\nJo Bloggs", "Written by Jo Bloggs"])
def test_a_title_page_survives_conversion_to_fountain(byline):
    script = read(f"COLD HARBOUR\n\n\nTHE RETURN\n\n\n{byline}\n\nFirst draft\n\f{OPENING}{TALK}")
    assert dict(read(as_fountain(script), "draft.fountain").title_page) == {
        "Title": "COLD HARBOUR THE RETURN",
        "Credit": "Written by",
        "Author": "Jo Bloggs",
        "Notes": "First draft",
    }


def indented(names):
    speeches = (
        f"{name:>30}\n          I said so, {'yes, ' * (i % 5)}Carol.\n\n"
        for i, name in enumerate(names)
    )
    return OPENING + "Margaret and Carol sit. Margaret drinks.\n\n" + "".join(speeches)


def test_a_misread_letter_is_mended_and_stays_so_in_fountain():
    script = read(indented(["MIRI", "BOB", "MIRI", "BOB", "MIRI", "BOB", "MIR! (O.S.)"]))
    assert cues(script)[-1] == cues(read(as_fountain(script), "draft.fountain"))[-1] == "MIRI"


def test_likeness_joins_names_only_in_a_scanned_script():
    leads = ["MARGARET", "CAROL"] * 9
    garbled = [f"MAR{speck}ARET" for speck in "34679:;="] + ["MARGARFT"]
    others = ["CARSON", "MARGARET 2", "GUARD"]
    assert cues(read(indented(leads + garbled + others)))[18:] == ["MARGARET"] * 9 + others
    assert cues(read(indented([*leads, "MARGARFT"])))[-1] == "MARGARFT"


def test_a_crowd_of_names_heard_once_gets_a_warning():
    crowd = "".join(f"VOICE {n}\nHere.\n\n" for n in range(90))
    assert "only once" in fabula.cast(read(OPENING + crowd, "draft.fountain")).warning
