"""Fountain 1.1, the plain-text screenplay syntax: https://fountain.io/syntax."""

from heapq import merge
from operator import attrgetter

from fabula.readers.scripts.fountain.asides import set_aside
from fabula.readers.scripts.fountain.body import read_body
from fabula.readers.scripts.fountain.title_page import read_title_page
from fabula.readers.scripts.line_ends import with_line_feeds
from fabula.story import Element, Form, Kind, Screenplay

_FEWEST_PADDED = 10


def read_fountain(text: str, id: str | None = None) -> Screenplay:
    """Any text is valid Fountain: what fits no other element is action."""
    lines, notes = set_aside(_unpadded(with_line_feeds(text)))
    entries, body = read_title_page(lines)
    elements = [Element(Kind.OTHER, value, first, last, 0) for _, value, first, last in entries]
    elements += read_body(body)
    title = next((entry.value for entry in entries if entry.key.lower() == "title"), "")
    return Screenplay.of(
        _with_notes(elements, notes) if notes else elements,
        Form.FOUNTAIN,
        id,
        " ".join(title.split()) or None,
        [(entry.key, entry.value) for entry in entries],
    )


def _unpadded(text: str) -> str:
    """Spaces at a line's end have a meaning, but not where an editor has left them all over."""
    if text.count(" \n") < max(_FEWEST_PADDED, text.count("\n") / 3):
        return text
    return "\n".join(line.rstrip() for line in text.split("\n"))


def _with_notes(elements: list[Element], notes: list[Element]) -> list[Element]:
    """A note comes after the element that it is written in, and belongs to that one's scene."""
    merged, scene = [], 0
    for element in merge(elements, notes, key=attrgetter("first_line")):
        scene = max(scene, element.scene)
        merged.append(element._replace(scene=scene) if element.kind is Kind.NOTE else element)
    return merged
