"""Whether a text that no extension vouches for is Fountain.

Any text is valid Fountain, but a script copied from a page reads wrongly as such: its lines are
wrapped, its page numbers fall inside speeches, and its blank lines are not where Fountain's are.
"""

import re
from collections import Counter

from fabula.readers.layout import looks_like_script
from fabula.readers.scripts.fountain import read_fountain, syntax
from fabula.readers.scripts.line_ends import with_line_feeds
from fabula.story import Element, Kind

_SAMPLE = 8000
_PAGE_WIDTH = 90
"""No printed script has a line this long."""

_TITLE = re.compile(r"\s*+(?:\w[\w ]*+:.*\n(?:[ \t]++\S.*\n)*+)*?(?i:title|credit|authors?):")
_MARKUP = re.compile(
    r"""
    \n (?: \n (?: \.[^\W_] | [@!]\w | \#{1,6}\ ?[^\W\d] | =\ ?\w | >\ ?[\w*] | ={3,5}\n )
         | [ \t]*+ (?: ~\ ?\w | /\* ) )
    | \^\n | \#[\w.-]++\#\n | \[\[
    """,
    re.VERBOSE,
)
_FURNITURE = re.compile(r"\f|\n[ \t]*+(?:\d++[A-Z]?\.?|\(MORE\)|\(?CONTINUED[:)].*)[ \t]*+\n")
_WRAPPED = re.compile(r"\n(?:(?<=[a-z,]\n)|(?<=[a-z,] \n))[ \t]*+[a-z]")
_NAME = re.compile(r"\s*+([^\W\d_][\w .'#-]{1,30}?) *+(?:\(.*\))?(?::.*)?")


def looks_like_fountain(text: str) -> bool:
    sample = "\n\n" + with_line_feeds(text[:_SAMPLE])
    marked = bool(_TITLE.match(sample) or _MARKUP.search(sample))
    if _signs_of_print(sample) > marked:  # Fountain may be wrapped or indented, if it is marked
        return False
    elements = read_fountain(sample).elements
    if marked:
        return _is_script(elements) or looks_like_script(sample)
    return _is_script(elements) and _finds_the_speakers(elements)


def _signs_of_print(sample: str) -> int:
    lines = [line for line in sample.split("\n") if line.strip()]
    indented = sum(line[0].isspace() for line in lines) > len(lines) / 2
    return (
        (indented and all(len(line.strip()) < _PAGE_WIDTH for line in lines))
        + (len(_FURNITURE.findall(sample)) > 1)
        + (len(_WRAPPED.findall(sample)) > max(2, len(lines) / 20))
    )


def _is_script(elements: tuple[Element, ...]) -> bool:
    """`CHAPTER ONE` above a paragraph is a speech too, so it takes more than a speech."""
    kinds = Counter(element.kind for element in elements)
    cues = [element.character for element in elements if element.kind is Kind.CHARACTER]
    converses = len(set(cues)) < len(cues) > kinds[Kind.ACTION] / 4
    directed = kinds[Kind.PARENTHETICAL] > kinds[Kind.ACTION] / 4
    return converses or directed or any(map(_only_in_scripts, elements))


def _only_in_scripts(element: Element) -> bool:
    if element.kind is Kind.HEADING:
        return syntax.HEADING.match(element.text) is not None and element.text[:3].isupper()
    return element.dual or (element.kind is Kind.LYRICS and element.character is not None)


def _finds_the_speakers(elements: tuple[Element, ...]) -> bool:
    """Names that return in capitals at the start of a line, but not as cues, are cues missed."""
    missed = Counter(
        name[1]
        for element in elements
        if element.kind in (Kind.ACTION, Kind.DIALOGUE)
        for line in element.text.split("\n")
        if (name := _NAME.fullmatch(line)) and name[1].isupper()
    )
    cues = sum(element.kind is Kind.CHARACTER for element in elements)
    return cues > 2 * sum(count for count in missed.values() if count > 1)
