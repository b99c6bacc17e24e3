"""A screenplay as Fountain that a writer can edit.

The reader's own rules are asked how each line would be taken, so a mark is added only where
the line would be misread without it.
"""

import re
from collections.abc import Iterable, Iterator

from fabula.readers.scripts.cues import UNDER_CUE, cue_name
from fabula.readers.scripts.fountain import syntax
from fabula.readers.scripts.fountain.body import read_spoken, read_unspoken
from fabula.readers.scripts.fountain.emphasis import plain
from fabula.readers.scripts.fountain.title_page import read_title_page
from fabula.story import Element, Kind, Screenplay

_ESCAPED = re.compile(r"[\\*_]|(?<=\[)\[")
_BRACKETS = re.compile(r"(?<=\[)(?=\[)|(?<=\])(?=\])")
_BEFORE_WORDS = re.compile(r"^[\W_]+")


def as_fountain(script: Screenplay) -> str:
    """Page furniture is left out, and so are pages, lines and subtitles' times."""
    blocks = [list(_block(group)) for group in _groups(_joined(script.elements))]
    if title_page := list(_title_page(script)):
        blocks.insert(0, title_page)
    elif blocks and _reads_as_title_page(blocks[0]):
        blocks.insert(0, ["Title:"])  # or the story's first lines would be taken for one
    return "\n".join("\n".join(block) + "\n" for block in blocks)


def _title_page(script: Screenplay) -> Iterator[str]:
    for key, value in script.title_page or ([("Title", script.title)] if script.title else []):
        lines = [_escaped(line) for line in value.split("\n") if line.strip()]
        if len(lines) == 1:
            yield f"{key}: {lines[0]}"
        else:
            yield from [f"{key}:", *(f"    {line}" for line in lines)]


def _joined(elements: Iterable[Element]) -> list[Element]:
    """The elements without page furniture, and the speeches that it cut in two made whole."""
    kept: list[Element] = []
    gap: list[Element] = []
    for element in elements:
        if element.kind in (Kind.OTHER, Kind.PAGE_BREAK):
            gap.append(element)
            continue
        if not (gap and element.character and element.kind in UNDER_CUE):
            kept += [page_break for page_break in gap if page_break.kind is Kind.PAGE_BREAK]
        elif kept and kept[-1].kind is element.kind is Kind.DIALOGUE:
            element = element._replace(text=f"{kept.pop().text} {element.text}")
        kept.append(element)
        gap = []
    return kept + [page_break for page_break in gap if page_break.kind is Kind.PAGE_BREAK]


def _groups(elements: list[Element]) -> Iterator[list[Element]]:
    """What no blank line may part: a whole speech with the notes in it, or any other element."""
    group: list[Element] = []
    for element in elements:
        spoken = element.kind in UNDER_CUE and element.character is not None
        in_speech = bool(group) and group[0].kind is Kind.CHARACTER
        if group and not (in_speech and (spoken or element.kind is Kind.NOTE)):
            yield group
            group = []
        if spoken and not group:  # a speech that goes on after action needs its cue again
            group.append(element._replace(kind=Kind.CHARACTER, text=element.character or ""))
        group.append(element)
    if group:
        yield group


def _block(group: list[Element]) -> Iterator[str]:
    element, *rest = group
    lines = [_escaped(line) for line in element.text.split("\n") if line.strip()]
    line = _one_line(element.text)
    match element.kind:
        case Kind.CHARACTER:
            yield from _speech(element, rest)
        case Kind.HEADING:
            yield _heading(line, element.mark)
        case Kind.TRANSITION:
            yield line if _reads_as(Kind.TRANSITION, line) else f"> {_escaped_end(line, '<')}"
        case Kind.CENTERED:
            yield from (f"> {line} <" for line in lines)
        case Kind.LYRICS:
            yield from (f"~{line}" for line in lines)
        case Kind.SECTION:
            yield f"{element.mark or '#'} {line}".rstrip()
        case Kind.SYNOPSIS:
            yield from (f"= {line}" for line in lines)
        case Kind.NOTE:
            yield _note(element.text)
        case Kind.PAGE_BREAK:
            yield "==="
        case _:  # Fountain has no dialogue without a speaker, so that is action too
            yield from _action([_escaped(line) for line in element.text.split("\n")])


def _speech(cue: Element, parts: list[Element]) -> Iterator[str]:
    name = _escaped_end(_one_line(_mended(cue)), "^") + " ^" * cue.dual
    said = any(part.kind is not Kind.NOTE for part in parts)
    yield name if said and _reads_as(Kind.CHARACTER, name, after="words") else f"@{name}"
    for part in parts:
        lines = [_escaped(line.strip()) for line in part.text.split("\n")]
        if part.kind is Kind.NOTE:
            yield _note(part.text)
        elif part.kind is Kind.PARENTHETICAL:
            yield _parenthetical(" ".join(lines))
        elif part.kind is Kind.LYRICS:
            yield from (f"~{line}" for line in lines)
        else:
            yield from map(_dialogue, lines)


def _mended(cue: Element) -> str:
    """A cue that a scanner misread, under the name that was printed."""
    if cue.character in (None, cue_name(cue.text)):
        return cue.text
    _, bracket, extensions = cue.text.partition("(")
    return f"{cue.character} {bracket}{extensions}".rstrip()


def _dialogue(line: str) -> str:
    if not line:
        return syntax.BLANK_DIALOGUE
    return line if read_spoken(line)[0] is Kind.DIALOGUE else f"\\{line}"


def _parenthetical(line: str) -> str:
    if syntax.is_parenthetical(line):
        return line
    return f"({' '.join(line.strip('[]').replace('(', ' ').replace(')', ' ').split())})"


def _heading(line: str, number: str | None) -> str:
    if number and syntax.SCENE_NUMBER.fullmatch(f"#{number}#"):
        line = f"{line} #{number}#"
    else:
        line = _escaped_end(line, "#")
    if _reads_as(Kind.HEADING, line):
        return line
    return f".{line if syntax.FORCED_HEADING.match(f'.{line}') else _BEFORE_WORDS.sub('', line)}"


def _action(lines: list[str]) -> Iterator[str]:
    above = None
    for line, after in zip(lines, [*lines[1:], ""], strict=True):
        # `!` alone keeps an empty line in the paragraph, and is then the line after.
        fits = line.strip() and _reads_as(Kind.ACTION, line, above, after or "!" * (len(lines) > 1))
        yield line if fits else f"!{line}"
        above = Kind.ACTION


def _note(text: str) -> str:
    lines = [line or syntax.BLANK_DIALOGUE for line in _BRACKETS.sub(" ", text).split("\n")]
    return "[[" + " " * text.startswith("[") + "\n".join(lines) + "]]"


def _reads_as(kind: Kind, line: str, above: Kind | None = None, after: str = "") -> bool:
    return read_unspoken(line, above, after) == (kind, line)


def _reads_as_title_page(block: list[str]) -> bool:
    _, rest = read_title_page([(line, 0, 0) for line in block])
    return len(rest) < len(block)


def _one_line(text: str) -> str:
    return _escaped(text.replace("\n", " "))


def _escaped(line: str) -> str:
    if plain(line) == line and "/*" not in line and "[[" not in line and line[-1:] != "\\":
        return line
    return _ESCAPED.sub(r"\\\g<0>", line)


def _escaped_end(line: str, mark: str) -> str:
    return f"{line[:-1]}\\{mark}" if line.endswith(mark) else line
