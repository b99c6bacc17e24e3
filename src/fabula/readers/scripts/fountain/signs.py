"""Whether a text that no extension vouches for is Fountain.

A script copied from a page is often valid Fountain too, but reads wrongly as such: its lines
are wrapped, its page numbers fall inside speeches, and its site has added a footer.
"""

import re
from collections import Counter

from fabula.readers.scripts.fountain import read_fountain, syntax
from fabula.readers.scripts.line_ends import with_line_feeds
from fabula.story import Kind, Screenplay

_SAMPLE = 8000
_TAIL = 500
_PAGE_WIDTH = 90
"""No printed script has lines this long."""

_FOOTER = re.compile(r"\n\s*(?:User Comments|Back to IMSDb|Writers :|Genres :)")
_TITLE = re.compile(r"\s*(?:\w[\w ]*:.*\n(?:[ \t]+\S.*\n)*+)*?(?i:title|credit|authors?):")
_MARKUP = re.compile(
    r"""
      \n\n (?: \.[^\W_] | [@!]\w | \#{1,6}\ ?[^\W\d] | =\ ?\w | >.*[\w<] | ={3,5}\n | /\* )
    | \n~ | \ \^\n | \#[\w.-]+\#\n | \[\[
    """,
    re.VERBOSE,
)
_FURNITURE = re.compile(r"\f|\n[ \t]*+(?:\d+[A-Z]?\.?|\(MORE\)|\(?CONTINUED[:)].*)[ \t]*\n")
_WRAPPED = re.compile(r"[a-z,] ?\n[ \t]*+[a-z]")
_INDENTED = re.compile(r"\n[ \t\xa0]++\S")


def looks_like_fountain(text: str) -> bool:
    if _FOOTER.search(text[-_TAIL:]):
        return False
    sample = "\n\n" + with_line_feeds(text[:_SAMPLE])
    marked = bool(_TITLE.match(sample) or _MARKUP.search(sample))
    if not marked and _is_printed(sample):
        return False
    return _is_script(read_fountain(sample), marked, whole=len(text) <= _SAMPLE)


def _is_printed(sample: str) -> bool:
    lines = [line for line in sample.split("\n") if line.strip()]
    return (
        len(_INDENTED.findall(sample)) > len(lines) / 2
        or len(_FURNITURE.findall(sample)) > 1
        or len(_WRAPPED.findall(sample)) > max(2, len(lines) / 20)
    )


def _is_script(script: Screenplay, marked: bool, whole: bool) -> bool:
    """`CHAPTER ONE` above a paragraph is a speech too, so it takes more than a speech."""
    cues = [element for element in script.elements if element.kind is Kind.CHARACTER]
    kinds = Counter(element.kind for element in script.elements)
    placed = any(
        element.kind is Kind.HEADING
        and element.text.isupper()
        and syntax.HEADING.match(element.text)
        for element in script.elements
    )
    converses = len({cue.character for cue in cues}) < len(cues) > kinds[Kind.ACTION] / 4
    if not cues:
        return placed and (marked or whole)
    return placed or converses or (marked and any(cue.dual for cue in cues))
