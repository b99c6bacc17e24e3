"""The one tokeniser, over UTF-8 bytes.

A word is a run of letters: A to Z in either case, and every character beyond ASCII but
for the blocks of punctuation, symbols and emoji (see `_noise_length`). Digits, apostrophes
and hyphens part words. HTML tags and entities, which scrapers leave behind, count as spaces.

Where numbers are asked for, digits count as letters, and a year stands for its decade.
"""

import numpy as np
from numpy.typing import NDArray

from fabula.compiled import kernel
from fabula.text.machine import PADDING, bytes_between, count_bits, eight_bytes, lowest_bit

Bytes = NDArray[np.uint8]

_SPACE, _AMPERSAND, _HASH, _SEMICOLON, _OPEN, _CLOSE, _SLASH, _BANG = b" &#;<>/!"
_A, _S, _Z, _ZERO, _NINE = b"asz09"
_LONGEST_TAG, _LONGEST_ENTITY = 500, 10
_ONE = np.uint64(1)


def split_words(text: str, numbers: bool = False) -> list[str]:
    """The words of a text, in lower case."""
    data = np.frombuffer(text.encode(errors="replace"), np.uint8)
    folded, edges = make_scratch(len(data))
    words = find_words(data, folded, edges, numbers)
    letters, bounds = folded.tobytes(), iter(edges[: 2 * words].tolist())
    return [letters[start:end].decode() for start, end in zip(bounds, bounds, strict=True)]


@kernel
def make_scratch(longest: int) -> tuple[Bytes, NDArray[np.uint32]]:
    """Working space for `find_words`, for texts of up to `longest` bytes."""
    return np.empty(longest + PADDING, np.uint8), np.empty(longest + PADDING, np.uint32)


@kernel
def find_words(text: Bytes, folded: Bytes, edges: NDArray[np.uint32], numbers: bool) -> int:
    """Count the words of a text. Word i is then `folded[edges[2 * i] : edges[2 * i + 1]]`.

    `folded` is the text in lower case, byte for byte, so the edges hold for the text too.
    """
    size = len(text)
    for i in range(size):
        byte = text[i]
        folded[i] = byte | np.uint8(32) if np.uint8(byte - np.uint8(65)) < 26 else byte
    for i in range(size, size + PADDING):
        folded[i] = _SPACE
    found = np.uint64(0)
    carry = np.uint64(0)
    for block in range(0, size + 1, 64):
        odd = bytes_between(folded, block, 0xC2, 0xFF)
        odd |= bytes_between(folded, block, _OPEN, _OPEN)
        odd |= bytes_between(folded, block, _AMPERSAND, _AMPERSAND)
        while odd:
            _clean(folded, block + lowest_bit(odd), size)
            odd &= odd - _ONE
        letters = _letters(folded, block)
        if numbers:
            digits = bytes_between(folded, block, _ZERO, _NINE)
            if digits:
                _round_years(folded, block, digits & ~((letters | digits) << _ONE | carry))
                letters = _letters(folded, block) | digits
        changes = letters ^ (letters << _ONE | carry)
        carry = letters >> np.uint64(63)
        while changes:
            edges[found] = block + lowest_bit(changes)
            found += _ONE
            changes &= changes - _ONE
    return int(found) // 2


@kernel
def word_key(folded: Bytes, start: int, end: int) -> np.uint64:
    """A 64-bit hash of a word's length and its first and last eight bytes."""
    length = int(np.int64(end) - np.int64(start))
    spare = np.uint64(64 - 8 * min(length, 8))
    head = eight_bytes(folded, start) << spare
    tail = eight_bytes(folded, start + max(length - 8, 0)) << spare
    key = (head >> spare) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(length)
    key = (key ^ key >> np.uint64(29) ^ tail >> spare) * np.uint64(0xD6E8FEB86659FD93)
    return np.uint64(key ^ key >> np.uint64(32))


@kernel
def count_other_letters(folded: Bytes, size: int) -> int:
    """How many letters lie beyond the Latin alphabets: Greek, Cyrillic, Arabic, Japanese."""
    found = 0
    for block in range(0, size, 64):
        found += count_bits(bytes_between(folded, block, 0xCE, 0xED))
    return found


@kernel
def count_numbers(folded: Bytes, size: int) -> int:
    """How many words begin with a digit, where numbers were asked for."""
    found, carry = 0, np.uint64(0)
    for block in range(0, size, 64):
        digits = bytes_between(folded, block, _ZERO, _NINE)
        inside = digits | _letters(folded, block)
        found += count_bits(digits & ~(inside << _ONE | carry))
        carry = inside >> np.uint64(63)
    return found


@kernel
def _letters(folded: Bytes, block: int) -> np.uint64:
    """A bit for each of 64 bytes that is part of a letter."""
    return np.uint64(
        bytes_between(folded, block, _A, _Z) | bytes_between(folded, block, 0x80, 0xFF)
    )


@kernel
def _clean(folded: Bytes, at: int, size: int) -> None:
    """Blank the markup or punctuation that starts here, or put a Latin-1 capital in lower case."""
    if folded[at] == 0xC3 and 0x80 <= folded[at + 1] <= 0x9E:
        folded[at + 1] |= 32
    for i in range(at, at + _noise_length(folded, at, size)):
        folded[i] = _SPACE


@kernel
def _round_years(folded: Bytes, block: int, starts: np.uint64) -> None:
    """Where `1954` or `1950s` begins at one of a block's `starts`, make it `1950`."""
    while starts:
        at, length = block + lowest_bit(starts), 1
        while length < 5 and _ZERO <= folded[at + length] <= _NINE:
            length += 1
        if length == 4:
            folded[at + 3] = _ZERO
            if folded[at + 4] == _S and not _A <= folded[at + 5] <= _Z:
                folded[at + 4] = _SPACE
        starts &= starts - _ONE


@kernel
def _noise_length(folded: Bytes, at: int, size: int) -> int:
    """How many bytes from here are markup or punctuation rather than letters."""
    first, second = folded[at], folded[at + 1]
    if first == _OPEN and (_A <= second <= _Z or second in (_SLASH, _BANG)):
        for end in range(at + 2, min(size, at + _LONGEST_TAG)):
            if folded[end] == _CLOSE:
                return end + 1 - at
            if folded[end] == _OPEN:
                break
    elif first == _AMPERSAND:
        for end in range(at + 1, min(size, at + _LONGEST_ENTITY)):
            byte = folded[end]
            if byte == _SEMICOLON and end > at + 2:
                return end + 1 - at
            if not (_A <= byte <= _Z or _ZERO <= byte <= _NINE or byte == _HASH):
                break
    elif first == 0xC2:  # U+0080 to U+00BF: no-break space, guillemets
        return 2
    elif first == 0xE2 or first == 0xEF:  # U+2000 to U+2FFF: quotes, dashes; U+F000 up: BOM
        return 3
    elif first >= 0xF0:  # emoji
        return 4
    return 0
