"""The kernels that measure what each line looks like."""

import unicodedata

import numpy as np
from numpy.typing import NDArray

from fabula.compiled import kernel
from fabula.readers.layout.rows import Bytes, Case, Rows, Sign
from fabula.readers.layout.scanning import after_space

WORD_SLOTS = 1 << 15

_HASH = (1 << 31) - 1
_LONGEST_SCENE_NUMBER = 6


def measure(data: Bytes, lexicon: NDArray[np.int8], rows: Rows) -> None:
    """Fill in `rows`, which have been found. `lexicon` has each word's leaning and its hints."""
    signs = np.empty_like(data)
    _find_signs(data, _SIGNS, signs)
    _measure(data, signs, lexicon, rows)


@kernel
def _find_signs(data: Bytes, table: Bytes, signs: Bytes) -> None:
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
            signs[position] = Sign.OTHER.value


@kernel
def _measure(data: Bytes, signs: Bytes, lexicon: NDArray[np.int8], rows: Rows) -> None:
    for row in rows:
        position, column = row["start"], row["indent"]
        upper = lower = caseless = plain_words = 0
        while position < row["end"]:
            sign = signs[np.uint64(position)]
            if sign <= Sign.CASELESS.value:
                position, word, letters, capitals = _read_word(data, signs, position)
                slot = word & WORD_SLOTS - 1
                _count_word(row, word, lexicon[slot, 0], lexicon[slot, 1])
                column += letters
                if not row["bracket"]:
                    upper, lower = upper + capitals, lower + letters - capitals
                    plain_words += sign == Sign.LOWER.value
                    caseless += sign == Sign.CASELESS.value
            elif sign == Sign.SPACE.value:
                before = column
                while signs[np.uint64(position)] == Sign.SPACE.value:
                    position, column = position + 1, after_space(column, data[np.uint64(position)])
                if column - before > 1:
                    _count_hole(row, before, column, lower)
            else:
                if _starts_character(data[position]):
                    _count_sign(row, sign)
                    column += 1
                position += 1
        row["opening"], row["closing"] = signs[row["start"]], signs[row["end"] - 1]
        row["width"] = column - row["indent"]
        row["case"] = _case(upper, lower, caseless, plain_words)


@kernel
def _read_word(data: Bytes, signs: Bytes, position: int) -> tuple[int, int, int, int]:
    """Where a run of letters ends, its hash, its length, and how many are capitals."""
    word = letters = capitals = 0
    while signs[np.uint64(position)] <= Sign.CASELESS.value:
        byte = data[np.uint64(position)]
        word = word * 31 + (byte | 0x20)
        letters += _starts_character(byte)
        capitals += _starts_character(byte) & (signs[np.uint64(position)] == Sign.UPPER.value)
        position += 1
    return position, word & _HASH, letters, capitals


@kernel
def _count_word(row: np.void, word: int, leaning: int, hints: int) -> None:
    row["first_word"] = word if row["words"] == 0 else row["first_word"]
    row["second_word"] = word if row["words"] == 1 else row["second_word"]
    row["last_word"] = word
    row["name"] = row["name"] if row["bracket"] else (row["name"] * 8191 + word) & _HASH
    row["words"] += 1
    row["voice"] += leaning
    row["hints"] |= hints
    row["mixed"] |= row["bracket"] == Sign.CLOSE.value


@kernel
def _count_hole(row: np.void, start: int, end: int, lower: int) -> None:
    """A run of spaces. After no more than a short token such as `12A`, it is a margin."""
    is_short = row["words"] < 2 and start - row["indent"] <= _LONGEST_SCENE_NUMBER
    if is_short and row["digits"] and not (row["hole"] or lower):
        row["numbered"], row["indent"] = 1, end
    else:
        row["hole"] = max(row["hole"], end - start)


@kernel
def _count_sign(row: np.void, sign: int) -> None:
    if sign == Sign.OPEN.value:
        row["mixed"] |= row["words"] > 0 and not row["bracket"]
        row["brackets"], row["bracket"] = row["brackets"] + 1, sign
    elif sign == Sign.CLOSE.value:
        row["brackets"], row["bracket"] = row["brackets"] - 1, sign
    row["colons"] += sign == Sign.COLON.value
    row["digits"] += sign == Sign.DIGIT.value


@kernel
def _starts_character(byte: int) -> bool:
    return byte & 0xC0 != 0x80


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
    signs[: ord(" ") + 1] = Sign.SPACE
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


_SIGNS = _table_of_signs()
