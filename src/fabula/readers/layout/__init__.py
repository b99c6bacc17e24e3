"""Screenplays whose elements are told by their place on the page: text, HTML and PDF."""

from fabula.readers.layout.detection import looks_like_script
from fabula.readers.layout.wording import Phrase, phrase_of, without_scene_number
from fabula.readers.scripts.cues import cue_name
from fabula.story import Element, Form, Kind, Screenplay

__all__ = ["looks_like_script", "read_layout"]


def read_layout(
    text: str, id: str | None = None, title: str | None = None, first_line: int = 1
) -> Screenplay:
    elements: list[Element] = []
    scene, speaker = 0, None
    for number, raw in enumerate(text.split("\n"), first_line):
        line, mark = " ".join(raw.split()), None
        if not line:
            speaker = None
            continue
        phrase = phrase_of(line)
        if phrase == Phrase.HEADING:
            kind, scene, speaker = Kind.HEADING, scene + 1, None
            line, mark = without_scene_number(line)
        elif phrase == Phrase.TRANSITION:
            kind = Kind.TRANSITION
        elif phrase in (Phrase.PAGE_NUMBER, Phrase.FURNITURE):
            kind = Kind.OTHER
        elif not phrase and line.isupper() and len(line) < 35 and line[-1] not in ".!?":
            kind, speaker = Kind.CHARACTER, cue_name(line)
        elif speaker:
            kind = Kind.PARENTHETICAL if line[0] == "(" else Kind.DIALOGUE
        else:
            kind = Kind.ACTION
        elements.append(Element(kind, line, number, number, scene, speaker, mark=mark))
    return Screenplay.of(elements, Form.LAYOUT, id, title)
