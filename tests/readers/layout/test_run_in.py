import pytest

PLAY = """\
INT. KITCHEN - DAY

Mara stirs the soup.

MARA{colon}We eat at 6:30, and not a minute
      later.
TOM (O.S.){colon}(sighing) Here is my answer: no.
MARA{colon}Then you can starve.

She turns off the stove.
"""


@pytest.mark.parametrize("colon", [": ", " : ", ":", ":\t"])
def test_a_cue_may_share_its_line_with_its_words(told, colon):
    assert told(PLAY.format(colon=colon))[2:] == [
        ("character", "MARA"),
        ("dialogue", "We eat at 6:30, and not a minute later."),
        ("character", "TOM (O.S.)"),
        ("parenthetical", "(sighing)"),
        ("dialogue", "Here is my answer: no."),
        ("character", "MARA"),
        ("dialogue", "Then you can starve."),
        ("action", "She turns off the stove."),
    ]


@pytest.mark.parametrize("name", ["Mara", "Old Mara", "Анна", "太郎"])
def test_such_a_cue_need_not_be_in_capitals(cues, name):
    assert cues(PLAY.format(colon=": ").replace("MARA", name)) == [
        name.upper(),
        "TOM",
        name.upper(),
    ]


@pytest.mark.parametrize("line", ["SUPER: Ten years later", "The sign reads: KEEP OUT"])
def test_a_label_is_no_cue(cues, line):
    assert len(cues(PLAY.format(colon=": ") + f"\n{line}\n")) == 3


def test_a_colon_is_only_a_colon_among_stacked_cues(script, cues):
    assert cues(script + "\nON THE HULL: a name, scratched out.\n") == cues(script)
