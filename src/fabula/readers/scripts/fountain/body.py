"""From the lines of a Fountain script to its elements."""

from collections.abc import Iterator
from itertools import chain, islice

from fabula.readers.scripts.cues import cue_name
from fabula.readers.scripts.fountain import syntax
from fabula.readers.scripts.fountain.asides import Line
from fabula.readers.scripts.fountain.emphasis import plain
from fabula.story import Element, Kind

ACTION, CHARACTER, DIALOGUE, HEADING = Kind.ACTION, Kind.CHARACTER, Kind.DIALOGUE, Kind.HEADING

_RUNNING = frozenset({ACTION, DIALOGUE, Kind.LYRICS, Kind.CENTERED, Kind.SYNOPSIS})
"""Consecutive lines of these kinds make one element."""


def read_body(lines: list[Line]) -> list[Element]:
    elements = []
    scene = 0
    for kind, texts, first, last, in_speech in _paragraphs(lines):
        text, mark, dual = texts[0], None, False
        if kind is CHARACTER:
            if dual := text.endswith("^") and not text.endswith("\\^"):
                text = text[:-1]
        elif kind is HEADING:
            scene += 1
            if number := syntax.SCENE_NUMBER.search(text):
                text, mark = text[: number.start()], number[1]
        elif kind is Kind.SECTION:
            text = texts[0].lstrip("#")
            mark = texts[0].removesuffix(text)
        text = "\n".join(map(plain, texts)) if len(texts) > 1 else plain(text)
        text = text.rstrip().lstrip("\n" if kind is ACTION else None)
        if kind is CHARACTER:
            speaker = cue_name(text)
        if text or kind not in _RUNNING:
            character = speaker if in_speech else None
            elements.append(Element(kind, text, first, last, scene, character, None, dual, mark))
    return elements


def read_spoken(line: str) -> tuple[Kind, str]:
    """The kind of a stripped line within a speech, and its text without a forcing mark."""
    if line[0] not in "(~=":
        return DIALOGUE, line
    if line[0] == "~":
        return Kind.LYRICS, line[1:].lstrip()
    if syntax.PAGE_BREAK.match(line):
        return Kind.PAGE_BREAK, ""
    return Kind.PARENTHETICAL if syntax.is_parenthetical(line) else DIALOGUE, line


def read_unspoken(raw: str, above: Kind | None, after: str) -> tuple[Kind, str]:
    """Likewise outside a speech. `above` is the kind of the line before, None if that is blank."""
    line = raw.strip()
    if line[0] in syntax.MARKS and (forced := _forced(line, above)):
        return forced
    if above is not ACTION:
        alone = not after.strip()
        # The syntax wants a blank line after a heading too, but `INT. BARN` is nobody's name.
        if syntax.HEADING.match(line):
            if alone or (line.isupper() and not syntax.HEADING.match(after)):
                return HEADING, line
        elif alone and syntax.is_transition(raw):
            return Kind.TRANSITION, line
        elif (not alone or after == syntax.BLANK_DIALOGUE) and syntax.is_cue(line):
            return CHARACTER, line
    return ACTION, _indented(raw)


def _paragraphs(lines: list[Line]) -> Iterator[tuple[Kind, list[str], int, int, bool]]:
    """Each one's kind, its lines without forcing marks, their span, and whether it is spoken."""
    current: Kind | None = None
    texts: list[str] = []
    start = end = 0
    in_speech = False
    following = chain(islice(lines, 1, None), [("", 0, 0)])
    for (raw, first, last), (after, _, _) in zip(lines, following, strict=False):
        line = raw.strip()
        if not line:
            if in_speech and raw == syntax.BLANK_DIALOGUE:
                if current is DIALOGUE:
                    texts.append("")
                continue
            if current:
                yield current, texts, start, end, in_speech
            current, in_speech = None, False
            continue
        kind, text = read_spoken(line) if in_speech else read_unspoken(raw, current, after)
        if kind is current and kind in _RUNNING:
            texts.append(text)
        else:
            if current:
                yield current, texts, start, end, in_speech
            current, texts, start = kind, [text], first
            in_speech = kind is CHARACTER or (in_speech and kind is not Kind.PAGE_BREAK)
        end = last
    if current:
        yield current, texts, start, end, in_speech


def _forced(line: str, above: Kind | None) -> tuple[Kind, str] | None:
    rest = line[1:].lstrip()
    match line[0]:
        case "!":
            return ACTION, _indented(line[1:])
        case "~":
            return Kind.LYRICS, rest
        case "#":
            return Kind.SECTION, line
        case "=":
            return (Kind.PAGE_BREAK, "") if syntax.PAGE_BREAK.match(line) else (Kind.SYNOPSIS, rest)
        case ">" if rest.endswith("<") and not rest.endswith("\\<"):
            return Kind.CENTERED, rest[:-1].rstrip()
        case ">" if rest:
            return Kind.TRANSITION, rest
        case "@" if rest and above is not ACTION:
            return CHARACTER, rest
        case "." if above is not ACTION and syntax.FORCED_HEADING.match(line):
            return HEADING, rest
    return None


def _indented(action: str) -> str:
    """Action alone keeps its indentation, a tab counting as four spaces."""
    return action.rstrip().replace("\t", "    ")
