"""SRT and WebVTT subtitles. A line has a speaker only where the file names one."""

import re
from collections.abc import Iterator

from fabula.readers.scripts.cues import cue_name
from fabula.readers.scripts.line_ends import with_line_feeds
from fabula.readers.scripts.subtitles.captions import captions
from fabula.readers.scripts.subtitles.turns import Labels, Turn, turns
from fabula.story import Element, Form, Kind, Screenplay

_SOUND = re.compile(r"(\[[^\[\]]++\]|^\([^()]++\)|\([^()a-z]++\))")
"""Round brackets within a sentence may be spoken, so there only capitals describe a sound."""

_MUSIC = "♪♫♬♩"


def read_subtitles(text: str, id: str | None = None) -> Screenplay | None:
    """None if the text has words but no caption."""
    timed = list(captions(with_line_feeds(text)))
    if not timed and text.strip() and not text.startswith("WEBVTT"):
        return None
    every = [turn for caption in timed for turn in turns(caption)]
    labels = Labels(every)
    return Screenplay.of([e for turn in every for e in _elements(turn, labels)], Form.SUBTITLES, id)


def _elements(turn: Turn, labels: Labels) -> Iterator[Element]:
    line, cue = turn.first_line, turn.voice
    opening, *rest = turn.lines
    if cue is None:
        cue, opening = labels.split(opening)
    speaker = cue_name(cue) if cue else None
    if cue:
        yield Element(Kind.CHARACTER, cue, line, line, 0, speaker, mark=turn.start)
    for at, part in enumerate(_SOUND.split("\n".join([opening, *rest]))):
        if text := " ".join(part.split()):
            if at % 2 == 0:
                kind = Kind.LYRICS if text[0] in _MUSIC or text[-1] in _MUSIC else Kind.DIALOGUE
            else:  # action would end the speech
                kind = Kind.PARENTHETICAL if cue else Kind.ACTION
            last = line + part.rstrip().count("\n")
            first = last - part.strip().count("\n")
            yield Element(kind, text, first, last, 0, speaker, mark=turn.start)
        line += part.count("\n")
