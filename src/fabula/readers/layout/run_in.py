"""Speeches that start on their cue's line, as in `NAME : words`, cut into cue and words."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from fabula.readers.layout.lines import Lines, Piece, below
from fabula.readers.layout.roles import Role, all_but
from fabula.readers.layout.rows import Case, Indices, Sign
from fabula.readers.layout.wording import BARE_CUE, DASHED_CUE, Phrase, is_name
from fabula.readers.scripts.cues import cue_name

_RUN_IN = re.compile(
    r"([^:：()\[\]]{1,40}?(?: ?[(\[][^)\]]{0,80}[)\]]){0,3}) ?(?::(?!\d|//)|：) ?(\S.*)"
)
_LEADING_ASIDE = re.compile(r"([(\[][^)\]]*[)\]]) ?(.*)")
_SPOKEN = all_but(Role.PARENTHETICAL, Role.DIALOGUE)


def cut_run_in_cues(lines: Lines) -> Lines:
    """Only where that is the script's habit: elsewhere a colon is just a colon."""
    chosen = np.flatnonzero((lines["colons"] > 0) & (lines["phrase"] == Phrase.NONE))
    stacked = (lines["case"] == Case.CAPITALS) & (lines["phrase"] == Phrase.NONE)
    stacked &= (lines["words"] < 4) & (lines["colons"] == 0) & (below(lines["gap"]) == 0)
    fewest = max(np.count_nonzero(stacked) / 3, len(lines) / 40)
    if len(chosen) <= fewest:
        return lines
    matches = zip(chosen.tolist(), map(_RUN_IN.match, lines.take(chosen).texts()), strict=True)
    speeches = {index: match for index, match in matches if match and is_name(match[1])}
    names = Counter(lines["first_word"][list(speeches)].tolist())
    speeches = {
        index: match
        for index, match in speeches.items()
        if names[lines["first_word"][index]] > 1 or _is_capitalised(match[1])
    }
    if len(speeches) <= fewest:
        return lines
    if len(speeches) > 3 * np.count_nonzero(stacked):
        lines["barred"][lines["closing"] != Sign.COLON] |= 1 << Role.CUE
    return _cut(lines, speeches)


def cut_unmarked_cues(lines: Lines, cues: Indices) -> Lines:
    """`NAME - words` and `Name Words`, if there are more of them than of the `cues` found so far.

    Without a dash, only the name of a known speaker tells a speech from action.
    """
    speakers = set(map(cue_name, lines.take(cues).texts()))
    chosen = np.flatnonzero((lines["phrase"] == Phrase.NONE) & (lines["words"] > 1))
    dashed, bare = {}, {}
    for index, text in zip(chosen.tolist(), lines.take(chosen).texts(), strict=True):
        if (match := DASHED_CUE.match(text)) and is_name(match[1]):
            dashed[index] = match
        elif (
            lines["gap"][index] and (match := BARE_CUE.match(text)) and match[1].upper() in speakers
        ):
            bare[index] = match
    speeches = max(dashed, bare, key=len)
    names = {cue_name(match[1]) for match in speeches.values()}
    is_habit = len(speeches) > max(len(cues), len(lines) / 40) and 1 < len(names) < len(speeches)
    return _cut(lines, speeches) if is_habit else lines


def _cut(lines: Lines, speeches: dict[int, re.Match[str]]) -> Lines:
    for index in speeches:
        _bind_wrapped_lines(lines, index, speeches)
    return lines.recut([piece for item in speeches.items() for piece in _pieces(*item)])


def _is_capitalised(cue: str) -> bool:
    return not any(word.islower() for word in cue.partition("(")[0].split())


def _pieces(index: int, speech: re.Match[str]) -> Iterator[Piece]:
    cue, words = speech.groups()
    yield Piece(cue, index, index, all_but(Role.CUE))
    if aside := _LEADING_ASIDE.match(words):
        yield Piece(aside[1], index, index, all_but(Role.PARENTHETICAL))
        words = aside[2]
    if words:
        yield Piece(words, index, index, all_but(Role.DIALOGUE))


def _bind_wrapped_lines(lines: Lines, first: int, speeches: dict[int, re.Match[str]]) -> None:
    """A speech goes on while its lines hang deeper than its cue, or a sentence is unfinished."""
    rows = lines.rows
    for index in range(first + 1, len(rows)):
        row, upper = rows[index], rows[index - 1]
        if index in speeches:
            return
        hangs = row["indent"] > rows[first]["indent"]
        is_wrapped = upper["closing"] not in (Sign.STOP, Sign.CRY, Sign.CLOSE)
        is_wrapped |= 55 < upper["indent"] + upper["width"] < 100
        if row["gap"] or row["phrase"] or not (hangs or is_wrapped):
            row["barred"] |= all_but(Role.ACTION, Role.CUE)
            return
        row["barred"] = _SPOKEN if row["opening"] == Sign.OPEN else all_but(Role.DIALOGUE)
