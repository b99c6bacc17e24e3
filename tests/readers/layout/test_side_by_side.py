from fabula.readers.layout import read_layout

BOTH = """
          MARA                          TOM (CONT'D)
     It has to be the              (shrugging)
     harbour master's.         I never saw it before
                               in my life.

They look at each other.
"""


def test_two_columns_are_two_speeches(script):
    elements = read_layout(script + BOTH).elements[-6:]
    assert [(e.kind, e.text, e.character, e.dual) for e in elements] == [
        ("character", "MARA", "MARA", False),
        ("dialogue", "It has to be the harbour master's.", "MARA", False),
        ("character", "TOM (CONT'D)", "TOM", True),
        ("parenthetical", "(shrugging)", "TOM", False),
        ("dialogue", "I never saw it before in my life.", "TOM", False),
        ("action", "They look at each other.", None, False),
    ]
    assert elements[0].first_line == elements[2].first_line


def test_action_may_follow_the_columns_at_once(script, told):
    text = script + BOTH.replace("life.\n\nThey look", "life.\nThey stop dead and for a while look")
    assert told(text)[-1] == ("action", "They stop dead and for a while look at each other.")


def test_a_river_of_spaces_is_no_gutter(script, cues):
    river = "\n                    OLD    TOM\n          I never saw it   before.\n"
    assert cues(script + river)[-1] == "OLD TOM"
