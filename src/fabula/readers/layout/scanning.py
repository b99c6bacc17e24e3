"""The kernels that touch a script's bytes: they find its lines, measure them and join them."""

import unicodedata
from enum import IntEnum
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from fabula.compiled import kernel

Bytes: TypeAlias = NDArray[np.uint8]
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
    "hole",  # the longest run of spaces
    "case",  # a Case
    "opening",  # the Sign of the first character
    "closing",  # and of the last
    "brackets",  # opened less closed
    "asides",  # opened
    "mixed",  # whether it has words both in brackets and out of them
    "colons",
    "digits",
    "words",
    "first_word",  # hashes, blind to ASCII case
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

WORD_SLOTS = 1 << 15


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


@kernel
def find_lines(data: Bytes, rows: Rows) -> int:
    """Fill in where each line is, and count them. `data` ends in a line feed."""
    count = position = gap = 0
    number = page = 1
    while position < len(data):
        column = 0
        while data[np.uint64(position)] == _SPACE:
            position, column = position + 1, column + 1
        while data[position] <= _SPACE and data[position] != _LINE and data[position] != _PAGE:
            column = _after_space(column, data[position])
            position += 1
        start = position
        while data[np.uint64(position)] > _PAGE or data[position] not in (_LINE, _PAGE):
            position += 1
        if position > start:
            row = rows[count]
            row["start"], row["end"] = start, _before_margin(data, start, position, column)
            row["number"], row["page"], row["gap"], row["indent"] = number, page, gap, column
            count, gap = count + 1, 0
        elif data[position] == _LINE:
            gap += 1
        number += data[position] == _LINE
        page += data[position] == _PAGE
        position += 1
    return count


@kernel
def find_signs(data: Bytes, table: Bytes, signs: Bytes) -> None:
    """For each byte, the Sign of the character that it is part of."""
    for position, byte in enumerate(data):
        if byte < 0x80:
            signs[position] = table[byte]
        elif byte < 0xC0:
            signs[position] = signs[position - 1]
        elif byte < 0xF0:
            code = (byte & 0x1F) << 6 | data[position + 1] & 0x3F
            if byte >= 0xE0:
                code = (code << 6 | data[position + 2] & 0x3F) & 0xFFFF
            signs[position] = table[code]
        else:
            signs[position] = _OTHER


@kernel
def measure_lines(data: Bytes, signs: Bytes, lexicon: NDArray[np.int8], rows: Rows) -> None:
    """Fill in what each line looks like. `lexicon` has each word's leaning and its hints."""
    for row in rows:
        position, column = np.uint64(row["start"]), np.int64(row["indent"])
        upper = lower = caseless = plain_words = words = name = voice = hints = 0
        bracket = -1
        while position < row["end"]:
            sign = signs[position]
            if sign <= _CASELESS:
                word = capitals = letters = 0
                while signs[position] <= _CASELESS:
                    word = (word * 31 + (data[position] | 0x20)) & _HASH
                    letters += data[position] & 0xC0 != 0x80
                    capitals += (signs[position] == _UPPER) & (data[position] & 0xC0 != 0x80)
                    position += _ONE
                if not row["asides"]:
                    upper, lower = upper + capitals, lower + letters - capitals
                    plain_words += sign == _LOWER
                    caseless += sign == _CASELESS
                    name = (name * 8191 + word) & _HASH
                row["mixed"] |= bracket == _CLOSE
                row["first_word"], row["last_word"] = row["first_word"] if words else word, word
                voice += lexicon[word & WORD_SLOTS - 1, 0]
                hints |= lexicon[word & WORD_SLOTS - 1, 1]
                words, column = words + 1, column + letters
                if data[position] == _SPACE and data[position + _ONE] > _SPACE:
                    position, column = position + _ONE, column + (position < row["end"])
            elif sign == _BLANK:
                before = column
                while data[position] <= _SPACE:
                    position, column = position + _ONE, _after_space(column, data[position])
                if column - before > 1 and words < 2 and _is_scene_number(row, before, lower):
                    row["numbered"], row["indent"] = 1, column
                else:
                    row["hole"] = max(row["hole"], column - before)
            else:
                if data[position] & 0xC0 != 0x80:
                    if sign == _OPEN or sign == _CLOSE:  # noqa: SIM109
                        row["mixed"] |= sign == _OPEN and words > 0 and bracket < 0
                        row["brackets"] += 1 if sign == _OPEN else -1
                        row["asides"] += sign == _OPEN
                        bracket = sign
                    row["colons"] += sign == _COLON
                    row["digits"] += sign == _DIGIT
                    column += 1
                position += _ONE
        row["opening"], row["closing"] = signs[row["start"]], signs[row["end"] - 1]
        row["width"], row["words"], row["name"] = column - row["indent"], words, name
        row["voice"], row["hints"] = voice, hints
        row["case"] = _case(upper, lower, caseless, plain_words)


@kernel
def join_lines(data: Bytes, rows: Rows, begins: NDArray[np.bool_], joined: Bytes) -> int:
    """Write the lines with single spaces, and a line feed before each that `begins` a paragraph."""
    size = 0
    for index, row in enumerate(rows):
        joined[size] = _LINE if begins[index] else _SPACE
        size += 1
        was_word = False
        for position in range(np.uint64(row["start"]), np.uint64(row["end"])):
            byte = data[position]
            joined[np.uint64(size)] = max(byte, _SPACE)
            size += was_word | (byte > _SPACE)
            was_word = byte > _SPACE
    return size


@kernel
def _after_space(column: int, byte: int) -> int:
    return column + 8 - column % 8 if byte == _TAB else column + 1


@kernel
def _before_margin(data: Bytes, start: int, end: int, indent: int) -> int:
    """Where a line ends, without spaces and without asterisks that stand off to its right."""
    while data[end - 1] <= _SPACE:
        end -= 1
    words_end = end
    while words_end > start and (data[words_end - 1] <= _SPACE or data[words_end - 1] == _STAR):
        words_end -= 1
    while data[words_end] == _STAR:
        words_end += 1
    stands_off = end - words_end > 2 or indent + end - start > _RIGHT_MARGIN
    return words_end if stands_off else end


@kernel
def _is_scene_number(row: np.void, column: int, lower: int) -> bool:
    """Whether all that was read so far is a short token with a digit, such as `12A`."""
    return bool(row["digits"] and not (row["hole"] or lower) and column - row["indent"] <= 6)


@kernel
def _case(upper: int, lower: int, caseless: int, plain_words: int) -> int:
    if caseless:
        return Case.CASELESS.value
    if upper + lower == 0:
        return Case.NO_LETTERS.value
    if upper > lower + 1 + 3 * plain_words or lower == 0:  # McCLANE, JACK and JILL
        return Case.CAPITALS.value
    return Case.MIXED.value if plain_words else Case.TITLE.value


def _table_of_signs() -> Bytes:
    """The Sign of each character up to U+FFFF."""
    by_category = {"Lu": Sign.UPPER, "Lt": Sign.UPPER, "Ll": Sign.LOWER, "Nd": Sign.DIGIT}
    by_category |= {"Lo": Sign.CASELESS, "Mc": Sign.CASELESS, "Pd": Sign.DASH}
    signs = np.full(1 << 16, Sign.CASELESS, np.uint8)
    for first, last in ((0, 0x600), (0x1E00, 0x2C00), (0x3000, 0x3040), (0xFF00, 0xFF66)):
        categories = map(unicodedata.category, map(chr, range(first, last)))
        signs[first:last] = [by_category.get(category, Sign.OTHER) for category in categories]
    signs[: _SPACE + 1] = Sign.SPACE
    for sign, characters in {
        Sign.STOP: ".…。",
        Sign.CRY: "!?！？؟",
        Sign.COMMA: ",;、，،",
        Sign.COLON: ":：",
        Sign.OPEN: "([{（",
        Sign.CLOSE: ")]}）",
        Sign.QUOTE: "\"'‘’“”«»「」",
    }.items():
        signs[list(map(ord, characters))] = sign
    return signs


_TAB, _LINE, _PAGE, _SPACE, _STAR = b"\t\n\f *"
_UPPER, _LOWER, _CASELESS, _DIGIT, _BLANK = map(int, list(Sign)[:5])
_COLON, _OPEN, _CLOSE, _OTHER = map(int, (Sign.COLON, Sign.OPEN, Sign.CLOSE, Sign.OTHER))
_ONE = np.uint64(1)  # Numba checks a signed index for being negative
_HASH = (1 << 31) - 1
_RIGHT_MARGIN = 55

SIGNS = _table_of_signs()
