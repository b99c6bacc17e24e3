"""What is known of each line of a script."""

from enum import IntEnum
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Bytes: TypeAlias = NDArray[np.uint8]
Mask: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.intp]
Rows: TypeAlias = NDArray[np.void]

_FIELDS = (
    "start",  # in the bytes, without the spaces around the line and its revision asterisks
    "end",
    "number",
    "page",
    "gap",  # blank lines above
    "indent",  # of the words, past any scene number in the margin
    "numbered",  # whether there is such a number
    "width",
    "hole",  # the longest run of two spaces or more
    "case",  # a Case
    "opening",  # the Sign of the first character
    "closing",  # and of the last
    "brackets",  # opened less closed
    "bracket",  # the Sign of the last one, or 0
    "mixed",  # whether it has words both in brackets and out of them
    "colons",
    "digits",
    "words",
    "first_word",  # hashes, blind to ASCII case
    "second_word",
    "last_word",
    "name",  # of the words before any bracket
    "voice",  # the sum of its words' leanings: above 0 if they sound like speech
    "hints",  # a bit for each Phrase that one of its words may be part of
    "phrase",  # a Phrase. From here on, the fields are left for later steps to fill
    "barred",  # a bit for each Role that the line cannot have
    "dual",
)
ROW = np.dtype([(field, np.int32) for field in _FIELDS])
"""What is known of a line that is not blank."""


class Sign(IntEnum):
    UPPER = 0
    LOWER = 1
    CASELESS = 2
    DIGIT = 3
    SPACE = 4
    STOP = 5
    CRY = 6
    COMMA = 7
    COLON = 8
    DASH = 9
    OPEN = 10
    CLOSE = 11
    QUOTE = 12
    OTHER = 13


class Case(IntEnum):
    """How a line is written, up to its first bracket."""

    CAPITALS = 0
    TITLE = 1
    MIXED = 2
    CASELESS = 3
    NO_LETTERS = 4
