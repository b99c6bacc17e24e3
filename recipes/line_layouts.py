"""Lay out a labelled excerpt again, in one of the ways that scripts come. For `lines.py`."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from random import Random
from string import ascii_letters
from textwrap import wrap
from typing import NamedTuple

from fabula.readers.layout.roles import Role


class Line(NamedTuple):
    text: str
    indent: int
    gap: int
    role: Role | None


Style = Callable[[list[Line], Random], Iterator[Line]]


def lay_out(lines: list[Line], random: Random) -> tuple[str, list[Role | None]]:
    """A text, and the role of each of its lines. Now and then the layout changes midway."""
    cut = random.randint(0, len(lines)) if random.random() < 0.15 else 0
    margin = random.choice([0, 0, 0, 5, 10, 15])
    texts: list[str] = []
    roles: list[Role | None] = []
    for text, indent, gap, role in restyled(lines[:cut], random) + restyled(lines[cut:], random):
        above = ["(CONTINUED)"] if gap < 0 else [""] * gap
        texts += [*above, " " * (margin + indent) + text]
        roles += [None] * len(above) + [role]
    return "\n".join(texts), roles


def restyled(lines: list[Line], random: Random) -> list[Line]:
    """Whole speeches only, in one style of each sort."""
    starts = (i for i, line in enumerate(lines) if line.role in (Role.ACTION, Role.CUE))
    lines = lines[next(starts, len(lines)) :]
    while lines and lines[-1].role not in (Role.ACTION, Role.DIALOGUE):
        lines.pop()
    for styles in (WRAPPINGS, WORDINGS, SPACINGS, INDENTS):
        (style,) = random.choices(list(styles), list(styles.values()))
        lines = list(style(lines, random))
    return lines


def unchanged(lines: list[Line], random: Random) -> Iterator[Line]:
    return iter(lines)


def unwrapped(lines: list[Line], random: Random) -> Iterator[Line]:
    """A paragraph to a line."""
    joined = lines[:1]
    for line in lines[1:]:
        if line.gap == 0 and line.role == joined[-1].role:
            joined[-1] = joined[-1]._replace(text=f"{joined[-1].text} {line.text}")
        else:
            joined.append(line)
    return iter(joined)


def rewrapped(lines: list[Line], random: Random) -> Iterator[Line]:
    """Speech as wide as action."""
    width = random.choice([40, 60, 75])
    for line in unwrapped(lines, random):
        for index, text in enumerate(wrap(line.text, width, break_on_hyphens=False)):
            yield line._replace(text=text, gap=0 if index else line.gap)


def plain_cues(lines: list[Line], random: Random) -> Iterator[Line]:
    """`Jack`, `Jack:` or `JACK:`."""
    case, colon = random.choice(
        [(str.title, ""), (str.title, ""), (str.title, ":"), (str.upper, ":")]
    )
    for line in lines:
        yield line._replace(text=case(line.text) + colon) if line.role == Role.CUE else line


def shouted(lines: list[Line], random: Random) -> Iterator[Line]:
    """Some paragraphs in capitals, or all."""
    share, shouts = random.choice([0.1, 0.1, 0.3, 1]), False
    for line in lines:
        shouts = random.random() < share if line.gap else shouts
        yield line._replace(text=line.text.upper()) if shouts else line


def foreign(lines: list[Line], random: Random) -> Iterator[Line]:
    """Unknown words, in an alphabet with capitals or without."""
    cyrillic = "".join(map(chr, range(0x430, 0x44A)))
    hebrew = "".join(map(chr, range(0x5D0, 0x5EA)))
    letters = random.choice([cyrillic + cyrillic.upper(), cyrillic + cyrillic.upper(), hebrew * 2])
    table = str.maketrans(ascii_letters, letters)
    return (line._replace(text=line.text.translate(table)) for line in lines)


def flush(lines: list[Line], random: Random) -> Iterator[Line]:
    return (line._replace(indent=0) for line in lines)


def other_columns(lines: list[Line], random: Random) -> Iterator[Line]:
    """Other columns, which may be ragged, and may move from page to page."""
    dialogue = random.choice([0, 0, 2, 4, 5, 8, 10, 10, 12, 16])
    aside, cue = (dialogue + random.choice(steps) for steps in ([0, 4, 6], [0, 4, 8, 10, 12, 15]))
    columns = {Role.CUE: cue, Role.PARENTHETICAL: aside, Role.DIALOGUE: dialogue}
    ragged, drift = random.choice([0, 0, 2]), random.choice([0, 0, 8])
    shift = 0
    for line in lines:
        shift = random.randint(0, drift) if random.random() < 0.03 else shift
        column = columns.get(line.role, line.indent)
        yield line._replace(indent=shift + column + round(ragged * random.random()))


def dedented(lines: list[Line], random: Random) -> Iterator[Line]:
    """Each page has lost its margin, so that dialogue is flush left on a page without action."""
    length = random.choice([10, 20, 30])
    for start in range(0, len(lines), length):
        page = lines[start : start + length]
        margin = min(line.indent for line in page)
        yield from (line._replace(indent=line.indent - margin) for line in page)


def centred(lines: list[Line], random: Random) -> Iterator[Line]:
    roles = random.choice([{Role.CUE}, {Role.CUE, Role.PARENTHETICAL, Role.DIALOGUE}])
    for line in lines:
        yield line._replace(indent=max(38 - len(line.text) // 2, 0)) if line.role in roles else line


def scanned(lines: list[Line], random: Random) -> Iterator[Line]:
    """As scans are often mended: one margin, and whatever looks like a cue is set in."""
    ragged, spaced = random.choice([0, 1]), random.choice([0, 1])
    for text, _, gap, role in lines:
        is_short = text.count(" ") < 2 and text[-1] not in ".,!?" and random.random() < 0.5
        if is_short or (text.isupper() and len(text) < 22 and not set(text) & set(".'!?")):
            yield Line(text.upper(), 15, gap or spaced, role)
        else:
            yield Line(text, ragged * (role != Role.ACTION), gap, role)


def fewer_blanks(lines: list[Line], random: Random) -> Iterator[Line]:
    """Blank lines are lost: all, some, or those above one role."""
    lost = {role: random.choice([0, 0.5, 1, 1]) for role in (*Role, None)}
    for line in lines:
        yield line._replace(gap=0) if random.random() < lost[line.role] else line


def more_blanks(lines: list[Line], random: Random) -> Iterator[Line]:
    """Blank lines come in: between any two lines, or here and there."""
    chance = random.choice([0.03, 0.03, 0.2, 1, 1])
    return (line._replace(gap=line.gap or int(random.random() < chance)) for line in lines)


def loose(lines: list[Line], random: Random) -> Iterator[Line]:
    """A blank line between the parts of a speech, and perhaps more between paragraphs."""
    within, more = random.choice([1, 1, 2]), random.choice([0, 0, 1, 2])
    yield from lines[:1]
    for upper, line in pairwise(lines):
        gap = line.gap + more * (line.gap > 0)
        yield line._replace(gap=gap or within * (upper.role != line.role))


WRAPPINGS: dict[Style, int] = {unchanged: 16, unwrapped: 2, rewrapped: 2}
WORDINGS: dict[Style, int] = {unchanged: 26, plain_cues: 4, shouted: 3, foreign: 3}
INDENTS: dict[Style, int] = {
    unchanged: 6,
    flush: 4,
    other_columns: 5,
    dedented: 2,
    centred: 1,
    scanned: 4,
}
SPACINGS: dict[Style, int] = {unchanged: 10, fewer_blanks: 6, more_blanks: 2, loose: 4}
