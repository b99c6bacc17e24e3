import re
from collections import Counter
from random import Random

import pytest

from fabula.readers.layout import looks_like_script, read_layout
from fabula.readers.layout.lines import Lines

DEBRIS = [
    *"\n \t\r\f\v\x00\x1c\x85\xa0\u2028\ufeff*():-.'…（É太😀\ud800",
    *(
        "\n\n",
        "        ",
        "\n7.\n",
        "\n(MORE)\n",
        "\nTOM: ",
        "\nINT. ",
        "CUT TO:",
        "\nby\n",
        "   *",
    ),
    "\n     MARA          TOM\n  Yes.         No.\n",
    "\n     MARA          TOM\n  *            *\n",
    "\nWriters : A\nGenres : B\n",
]


def damaged(text, random):
    for _ in range(random.choice([1, 5, 60])):
        at = random.randrange(len(text) + 1)
        text = text[:at] + random.choice(DEBRIS) + text[at + random.choice([0, 0, 3, 90]) :]
    return text


def words(text):
    return Counter(re.findall(r"[^\W\d]+", text.replace("\ufeff", "")))


@pytest.mark.parametrize("seed", range(10))
def test_damage_loses_no_word_and_leaves_every_speech_a_cue(script, seed):
    random = Random(seed)
    for _ in range(60):
        text = damaged(random.choice([script, "", "MARA: Yes.\nTOM: No.\n" * 5]), random)
        looks_like_script(text)
        elements = read_layout(text).elements
        assert words(" ".join(f"{e.text} {e.mark or ''}" for e in elements)) == words(text)
        speaker = None
        for element in elements:
            assert element.text == " ".join(element.text.split()) != ""
            assert 1 <= element.first_line <= element.last_line
            if element.kind in ("dialogue", "parenthetical"):
                assert element.character == speaker is not None
            elif element.kind != "other":
                speaker = element.character


@pytest.mark.parametrize("seed", range(40))
def test_indentation_and_line_ends_do_not_change_the_cast(script, cues, seed):
    random = Random(seed)
    margin, unit = " " * random.randrange(12), random.choice(["", " ", "  ", "    ", "\t", " " * 7])
    text = "".join(margin + line.replace(" " * 5, unit) for line in script.splitlines(True))
    assert cues(text.replace("\n", random.choice(["\n", "\r\n", "\r", "  \n"]))) == cues(script)


def test_lines_are_measured_as_plain_python_measures_them(script):
    text = script + "\tÉTIENNE  (à voix  basse): 12 太郎\n"
    lines = Lines.of(text)
    plain = [(n, x.expandtabs()) for n, x in enumerate(text.split("\n"), 1) if x.strip()]
    assert lines.texts() == [" ".join(line.split()) for _, line in plain]
    assert lines.rows[["number", "indent", "width", "words", "brackets"]].tolist() == [
        (
            number,
            len(line) - len(line.lstrip()),
            len(line.strip()),
            words(line).total(),
            line.count("(") - line.count(")"),
        )
        for number, line in plain
    ]
