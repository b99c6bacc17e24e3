"""Tell action from speech: a conditional random field over a script's lines, decoded twice.

The second reading also sees what the first made of similar lines, and so learns this script's
columns, spacing and speakers.
"""

from enum import IntEnum
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from fabula.compiled import kernel
from fabula.readers.layout.clues import Clues, habit_clues, own_clues
from fabula.readers.layout.rows import Rows

Roles: TypeAlias = NDArray[np.uint8]
Scores: TypeAlias = NDArray[np.float32]
"""For each line: at `4 * a + b`, the score of its having role `b` below a line with role `a`."""


class Role(IntEnum):
    ACTION = 0
    """With headings and transitions: all that is not part of a speech."""
    CUE = 1
    PARENTHETICAL = 2
    DIALOGUE = 3


@cache
def all_but(*roles: Role) -> int:
    """The value of `barred` that leaves a line only these roles."""
    return sum(1 << role for role in Role if role not in roles)


def decode(rows: Rows, pairs: Scores) -> Roles:
    """The likeliest role of each line."""
    clues, groups = own_clues(rows)
    scores = ground_scores(rows["barred"])
    add_scores(clues, pairs, scores)
    add_scores(habit_clues(groups, best_roles(scores)), pairs, scores)
    return best_roles(scores)


def ground_scores(barred: NDArray[np.int32]) -> Scores:
    """What holds before any clue: a speech has a cue, then words; no line has a barred role."""
    return _GROUND.take(barred, axis=0)


@kernel
def add_scores(clues: Clues, pairs: Scores, scores: Scores) -> None:
    """`scores[i] += pairs[clues[i]].sum(axis=0)`."""
    for i in range(len(clues)):
        for j in range(clues.shape[1]):
            slot = clues[i, j]
            for pair in range(pairs.shape[1]):
                scores[i, pair] += pairs[slot, pair]


def best_roles(scores: Scores) -> Roles:
    """The roles with the highest total score, as if action stood before and after them."""
    roles = np.empty(len(scores), np.uint8)
    best = np.array([[0, *[-np.inf] * 3]] * 2)
    _viterbi(scores, best, np.empty((len(scores), 4), np.uint8), roles)
    return roles


@kernel
def _viterbi(scores: Scores, best: NDArray[np.float64], came_from: Roles, roles: Roles) -> None:
    for i in range(len(scores)):
        for role in range(4):
            top, source = -np.inf, 0
            for last in range(4):
                total = best[i & 1, last] + scores[i, 4 * last + role]
                if total > top:
                    top, source = total, last
            best[1 - (i & 1), role], came_from[i, role] = top, source
    role = 0
    for last in range(2, 4):
        if best[len(scores) & 1, last] > best[len(scores) & 1, role]:
            role = last
    for i in range(len(scores) - 1, -1, -1):
        roles[i] = role
        role = came_from[i, role]


def _ground(barred: int, last: Role, role: Role) -> float:
    is_spoken = role >= Role.PARENTHETICAL
    if (last == Role.ACTION and is_spoken) or (last == Role.CUE and not is_spoken):
        return -np.inf
    return -200.0 if barred >> role & 1 else 0.0  # finite, so that some reading always exists


_GROUND = np.array(
    [[_ground(barred, last, role) for last in Role for role in Role] for barred in range(16)],
    np.float32,
)
