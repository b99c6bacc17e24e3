"""Two speeches printed side by side, put one after the other."""

import re
from collections.abc import Iterator

import numpy as np

from fabula.readers.layout.lines import Lines, Piece, below
from fabula.readers.layout.roles import Role, all_but
from fabula.readers.layout.rows import Case
from fabula.readers.layout.wording import Phrase, is_name

_TWO_CUES = re.compile(r" *(\S.{1,40}?) {6,}([^ (].{1,40})")
_GUTTER = re.compile(r"(?<=\S)  +(?=\S)")
_WIDEST = 160


def stack_columns(lines: Lines) -> Lines:
    may_be = (lines["hole"] > 5) & (lines["case"] == Case.CAPITALS) & (lines["width"] < _WIDEST)
    may_be &= (lines["phrase"] == Phrase.NONE) & (below(lines["hole"]) > 1)
    pieces: list[Piece] = []
    done = 0
    for index in np.flatnonzero(may_be).tolist():
        if index >= done and (cues := _two_cues(lines.as_laid_out(index))):
            found = list(_speeches(lines, index, cues))
            done = max((piece.source + 1 for piece in found), default=done)
            pieces += found
    return lines.recut(pieces)


def _two_cues(line: str) -> re.Match[str] | None:
    match = _TWO_CUES.fullmatch(line)
    names = [" ".join(cue.split()) for cue in match.groups()] if match else []
    are_cues = all(is_name(name) and name.partition("(")[0].isupper() for name in names)
    return match if are_cues else None


def _speeches(lines: Lines, index: int, cues: re.Match[str]) -> Iterator[Piece]:
    block = list(_block(lines, index))
    starts = [
        gutter.end()
        for line in block
        for gutter in list(_GUTTER.finditer(line, 0, cues.end(2)))[-1:]
        if gutter.end() > max(cues.start(1) + 4, cues.start(2) - 22)
    ]
    if not starts:
        return
    edge = min(*starts, cues.start(2)) if len(starts) < 3 else sorted(starts)[len(starts) // 3]
    halves = []
    for line in block:
        if not (cut := _cut(line, edge)):
            break
        halves.append(cut)
    if not all(any(cut[side].strip() for cut in halves) for side in (0, 1)):
        return
    for side in (0, 1):
        yield Piece(cues[side + 1], index, index, all_but(Role.CUE), dual=side == 1)
        for source, cut in enumerate(halves, index + 1):
            if text := cut[side].strip():
                yield Piece(text, source, index, all_but(Role.PARENTHETICAL, Role.DIALOGUE))


def _block(lines: Lines, cues: int) -> Iterator[str]:
    """The lines under two cues, up to a blank line or the next cue."""
    for index in range(cues + 1, min(cues + 40, len(lines))):
        row = lines.rows[index]
        if row["phrase"] or row["numbered"] or row["width"] > _WIDEST:
            return
        line = lines.as_laid_out(index)
        is_cue = row["case"] == Case.CAPITALS and is_name(" ".join(line.split()))
        if index > cues + 1 and (row["gap"] or is_cue or _two_cues(line)):
            return
        yield line


def _cut(line: str, edge: int) -> tuple[str, str] | None:
    """The two halves of a line, or None if it runs across the gutter."""
    if len(line) < edge or not line[: edge - 3].strip():
        return (line, "") if line[: edge - 3].strip() else ("", line)
    for gutter in _GUTTER.finditer(line):
        if gutter.start() < edge + 3 and gutter.end() >= edge - 3:
            return line[: gutter.start()], line[gutter.end() :]
    return None
