"""What the classifier sees of each line. A clue is a few small numbers, hashed to a slot."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from fabula.compiled import kernel
from fabula.readers.layout.rows import Case, Indices, Rows, Sign

Clues: TypeAlias = NDArray[np.uint16]
"""A row of slots for each line."""

CLUE_SLOTS = 1 << 14
PAGE_GAP = -1
"""The gap above a line that follows page furniture, where blank lines mean nothing."""


def own_clues(rows: Rows) -> tuple[Clues, Clues]:
    """The clues in each line and its two neighbours, and the groups of lines that are like it."""
    clues, groups = np.empty((len(rows), 23), np.uint16), np.empty((len(rows), 9), np.uint16)
    _describe(rows, _echoes(rows), clues, groups)
    return clues, groups


def habit_clues(groups: Clues, roles: NDArray[np.uint8]) -> Clues:
    """The habits of this script: what a first reading made of the other lines in each group."""
    clues = np.empty_like(groups)
    _poll(groups, roles, np.zeros((CLUE_SLOTS, 4), np.int32), clues)
    return clues


def _echoes(rows: Rows) -> Indices:
    """How often each line's name is met, from 0, for once, to 4. Cues are met again."""
    slots = rows["name"] % CLUE_SLOTS * 2 + (rows["words"] < 6)
    counts: Indices = np.bincount(slots)[slots]
    return _ECHOES.take(counts, mode="clip")


_ECHOES = np.digitize(range(30), (2, 4, 9, 25))
_WIDEST_STEP, _WIDEST, _LOUDEST = 40, 90, 100
_STEPS = np.digitize(range(-_WIDEST_STEP, _WIDEST_STEP + 1), (-17, -7, -3, -1, 0, 1, 2, 4, 8, 18))
_WIDTHS = np.digitize(range(_WIDEST + 1), (5, 12, 19, 25, 30, 34, 37, 41, 46, 52, 66, 82))
_VOICES = np.digitize(range(-_LOUDEST, _LOUDEST + 1), (-48, -30, -18, -9, -3, 4, 10, 19, 31, 49))
_LINES_NEARBY = 64


@kernel
def _describe(rows: Rows, echoes: Indices, clues: Clues, groups: Clues) -> None:
    """A step is a change of indent. `is_open` follows a bracket from line to line."""
    is_open, size = False, (len(rows) > 40) + (len(rows) > 300)
    for i, row in enumerate(rows):
        before, after = rows[max(i - 1, 0)], rows[min(i + 1, len(rows) - 1)]
        gap, next_gap = min(row["gap"], 2), min(after["gap"], 2)
        step, next_step = _step(before, row), _step(row, after)
        width, last_width, next_width = _width(row), _width(before), _width(after)
        voice = _VOICES[min(max(row["voice"], -_LOUDEST), _LOUDEST) + _LOUDEST]
        case, opening, closing = row["case"], row["opening"], row["closing"]
        ending, words = before["closing"], min(row["words"], 6)
        is_capitals, is_level = case == Case.CAPITALS.value, row["indent"] == before["indent"]
        was_open = is_open and gap < 2
        is_cue_like = is_capitals and opening <= Sign.CASELESS.value and words < 4
        is_open = is_open + row["brackets"] > 0 and not is_cue_like
        brackets = 4 * was_open + 2 * is_open + (row["brackets"] < 0)

        clue = clues[i]
        clue[0] = _slot(0, gap, step, case, 0)
        clue[1] = _slot(1, next_gap, next_step, case, 0)
        clue[2] = _slot(2, gap, next_gap, case, after["case"])
        clue[3] = _slot(3, step, next_step, is_capitals, 0)
        clue[4] = _slot(4, case, opening, closing, 0)
        clue[5] = _slot(5, brackets, opening, closing, 0)
        clue[6] = _slot(6, gap, ending, opening, is_level)
        clue[7] = _slot(7, case, words, closing, 0)
        clue[8] = _slot(8, width, case, closing, 0)
        clue[9] = _slot(9, last_width, ending, gap > 0, is_level)
        clue[10] = _slot(10, width, last_width, gap > 0, is_level)
        clue[11] = _slot(11, voice, case, is_level, 0)
        clue[12] = _slot(12, row["phrase"], before["phrase"], row["numbered"], case)
        clue[13] = _slot(13, case, after["case"], after["opening"], closing)
        clue[14] = _slot(14, case, before["case"], gap, min(row["indent"] // 4, 12))
        clue[15] = _slot(15, row["first_word"] % 2039, 0, 0, 0)
        clue[16] = _slot(16, row["last_word"] % 1021, 0, 0, 0)
        clue[17] = _slot(17, next_width, width, is_capitals, next_gap > 0)
        clue[18] = _slot(18, min(row["hole"], 4), min(row["digits"], 3), row["colons"] > 0, case)
        clue[19] = _slot(19, brackets, step, gap, 0)
        clue[20] = _slot(20, echoes[i], case, closing, size)
        clue[21] = _slot(21, echoes[i], case, next_gap, gap > next_gap)
        clue[22] = _slot(22, row["second_word"] % 2039, 0, 0, 0)

        group = groups[i]
        group[0] = _slot(0, row["indent"], 0, 0, 0)
        group[1] = _slot(1, row["indent"], i // _LINES_NEARBY, 0, 0)
        group[2] = _slot(2, row["indent"], case, next_gap > 0, 0)
        group[3] = _slot(3, row["name"] if words < 6 else 0, case, 0, 0)
        group[4] = _slot(4, gap, step, case, before["case"] == Case.CAPITALS.value)
        group[5] = _slot(5, next_gap, next_step, case, gap > 0)
        group[6] = _slot(6, (row["indent"] + row["width"]) // 3, row["indent"] // 4, is_capitals, 0)
        group[7] = _slot(7, row["first_word"], 0, 0, 0)  # a cue, then `Jack runs`
        group[8] = _slot(8, case, words < 4, gap > 0, next_gap > 0)


@kernel
def _poll(groups: Clues, roles: NDArray[np.uint8], votes: NDArray[np.int32], clues: Clues) -> None:
    """The shares of action, cues and speech in each group, without the line's own vote."""
    for i in range(len(groups)):
        for group in groups[i]:
            votes[group, roles[i]] += 1
    for i in range(len(groups)):
        role = roles[i]
        for j in range(groups.shape[1]):
            group = groups[i, j]
            action, cue = votes[group, 0] - (role == 0), votes[group, 1] - (role == 1)
            speech = votes[group, 2] + votes[group, 3] - (role > 1)
            total = action + cue + speech
            sure = (total > 0) + (total > 2) + (total > 11)
            shares = _share(action, total), _share(cue, total), _share(speech, total)
            clues[i, j] = _slot(100 + j, sure, shares[0], shares[1], shares[2])


@kernel
def _share(part: int, total: int) -> int:
    """From 0, for next to none, to 5, for nearly all."""
    some = (50 * part > total) + (7 * part > total) + (2 * part > total)
    return some + (7 * part > 6 * total) + (50 * part > 49 * total)


@kernel
def _step(upper: np.void, lower: np.void) -> int:
    step = min(max(lower["indent"] - upper["indent"], -_WIDEST_STEP), _WIDEST_STEP)
    return _STEPS[step + _WIDEST_STEP]  # type: ignore[no-any-return]


@kernel
def _width(row: np.void) -> int:
    return _WIDTHS[min(row["width"], _WIDEST)]  # type: ignore[no-any-return]


@kernel
def _slot(clue: int, a: int, b: int, c: int, d: int) -> int:
    key = (((clue * 4099 + a) * 67 + b) * 61 + c) * 59 + d
    return (key * 0x2545F4914F6CDD1D >> 40) & (CLUE_SLOTS - 1)
