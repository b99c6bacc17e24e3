"""Mending the maps from a font's codes to Unicode (ISO 32000-1, 9.10.3), before PDFium reads them.

Two common writers make maps that would garble the text. PDFKit lists all of a font's codes as one
range, which PDFium refuses beyond 256 of them, as in any Japanese script. Quartz leaves letters out
of a symbol font's map, and PDFium then takes the code for the letter: `EXT.` reads `E_T.`.
"""

import re
import struct
from itertools import pairwise

from fabula.readers.scripts.pdf.letters import SYMBOL_FONT
from fabula.readers.scripts.pdf.objects import Objects

FontMap = dict[int, str]
"""From a code to its text, in hexadecimal UTF-16."""

_CODE = r"<([0-9a-f]{2,4})>\s*"
_TEXT = r"<([0-9a-f ]*)>"
_SECTION = re.compile(r"beginbf(char|range)(.*?)(?:endbf|\Z)", re.DOTALL)
_ONE = re.compile(_CODE + _TEXT)
_RANGE = re.compile(_CODE + _CODE + rf"(?:{_TEXT}|\[([^][]*)\])")
_BYTE = 256
_ENTRIES_A_SECTION = 100


def with_mended_fonts(data: bytes) -> bytes:
    """The same PDF, unless a font's map has one of the two faults."""
    objects, mended = Objects(data), {}
    fonts = {objects.follow(font, b"/ToUnicode"): font for font in objects.holding(b"/ToUnicode")}
    for number, font in fonts.items():
        texts, is_overlong = _parse(objects.stream(number).decode("latin-1").lower())
        if number is None or not texts:
            continue
        if is_overlong:
            mended[number] = _written(texts, digits=4)
        elif all(int(text or "0", 16) // _BYTE * _BYTE == SYMBOL_FONT for text in texts.values()):
            program = objects.follow(objects.follow(font, b"/FontDescriptor"), b"/FontFile2")
            if missing := _left_out(texts, _glyphs(objects.stream(program))):
                mended[number] = _written(texts | missing, digits=2)
    return objects.replacing(mended)


def _parse(cmap: str) -> tuple[FontMap, bool]:
    """The map, and whether a range in it lists more codes than one may."""
    texts: FontMap = {}
    is_overlong = False
    for kind, section in _SECTION.findall(cmap):
        if kind == "char":
            texts |= {int(code, 16): text for code, text in _ONE.findall(section)}
            continue
        for first, last, text, array in _RANGE.findall(section):
            codes = range(int(first, 16), int(last, 16) + 1)
            if array:
                texts |= zip(codes, re.findall(_TEXT, array), strict=False)
                is_overlong |= len(codes) > _BYTE
            elif len(text) == 4 and " " not in text:
                texts |= {code: f"{int(text, 16) + n:04x}" for n, code in enumerate(codes[:_BYTE])}
    return {code: text.replace(" ", "") for code, text in texts.items()}, is_overlong


def _left_out(texts: FontMap, glyphs: dict[int, int]) -> FontMap:
    """The font keeps its glyphs in the order of its letters, so the one between W and Y is X.

    A gap is filled only if it has exactly as many glyphs as there are letters to fit it.
    """
    known = sorted((glyph, int(texts[code], 16)) for code, glyph in glyphs.items() if code in texts)
    letters = {
        glyph: letter + glyph - start
        for (start, letter), (stop, next_letter) in pairwise(known)
        if stop - start == next_letter - letter
        for glyph in range(start + 1, stop)
    }
    return {code: f"{letters[glyph]:04x}" for code, glyph in glyphs.items() if glyph in letters}


def _glyphs(program: bytes) -> dict[int, int]:
    """The glyph for each code, if a TrueType font's first `cmap` is a trimmed table (format 6)."""
    try:
        (tables,) = struct.unpack_from(">4xH", program)
        directory = struct.iter_unpack(">4s4xI4x", program[12 : 12 + 16 * tables])
        cmap = program[dict(directory)[b"cmap"] :]
        (start,) = struct.unpack_from(">8xI", cmap)
        form, first, count = struct.unpack_from(">H4xHH", cmap, start)
        glyphs = struct.unpack_from(f">{count}H", cmap, start + 10) if form == 6 else ()
    except (struct.error, KeyError):
        return {}
    return {code: glyph for code, glyph in enumerate(glyphs, first) if glyph}


def _written(texts: FontMap, digits: int) -> bytes:
    entries = [f"<{code:0{digits}x}> <{text}>" for code, text in texts.items()]
    lines = [f"begincmap 1 begincodespacerange <{'0' * digits}> <{'f' * digits}> endcodespacerange"]
    for start in range(0, len(entries), _ENTRIES_A_SECTION):
        section = entries[start : start + _ENTRIES_A_SECTION]
        lines += [f"{len(section)} beginbfchar", *section, "endbfchar"]
    return "\n".join([*lines, "endcmap"]).encode()
