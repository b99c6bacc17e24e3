"""Takes `[[notes]]` and the `/* boneyard */` out of a text, keeping count of its lines."""

import re
from collections.abc import Iterator
from itertools import count
from typing import TypeAlias

from fabula.readers.scripts.fountain.syntax import HEADING
from fabula.story import Element, Kind

Line: TypeAlias = tuple[str, int, int]
"""Its text, and its first and last line in the source: these differ where an aside ran over."""

_OPENING = re.compile(r"/\*|\[\[")
_NOTE = re.compile(r"\[\[((?:[^\[\]\n]|\[(?!\[)|\](?!\](?!\]))|\n(?! ?\n))*+)\]\]")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")


def set_aside(text: str) -> tuple[list[Line], list[Element]]:
    """The lines that are left, and the notes."""
    lines: list[Line] = []
    notes: list[Element] = []
    pieces: list[str] = []  # of the line that asides have cut
    first = number = 1
    done, parts_paragraphs = 0, False
    for start, end in [*_asides(text), (len(text), len(text))]:
        piece, *following = text[done:start].split("\n")
        pieces.append(piece)
        if start == end:
            following.append("")
        if following:
            line = "".join(pieces).rstrip() if len(pieces) > 1 else piece
            # A line that held only asides is not a blank line, unless it stands in for one.
            if line or parts_paragraphs or HEADING.match(following[0]):
                lines.append((line, first, number))
            lines += zip(following[:-1], count(number + 1), count(number + 1))
            first = number = number + len(following)
            pieces, parts_paragraphs = following[-1:], False
        aside = text[start:end]
        last = number + aside.count("\n")
        if aside.startswith("/*"):
            parts_paragraphs |= _BLANK_LINE.search(aside) is not None
        elif note := "\n".join(map(str.strip, aside[2:-2].strip().split("\n"))):
            notes.append(Element(Kind.NOTE, note, number, last, 0))
        done, number = end, last
    return lines, notes


def _asides(text: str) -> Iterator[tuple[int, int]]:
    """Where each starts and ends. An opening that is never closed is ordinary text."""
    at, last_closing = 0, text.rfind("*/")
    while opening := _OPENING.search(text, at):
        start = opening.start()
        if opening[0] == "/*" and last_closing >= opening.end():
            at = text.index("*/", opening.end()) + 2
            yield start, at
        elif note := _NOTE.match(text, start):
            at = note.end()
            yield start, at
        else:
            at = start + 1
