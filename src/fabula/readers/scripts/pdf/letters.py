"""From the character codes that PDFium gives to the letters that a reader sees."""

import unicodedata

import pypdfium2 as pdfium
from pypdfium2 import raw

SYMBOL_FONT = 0xF000  # Windows moves a symbol font's codes up by this, into the private use area
_LINE_END_HYPHENS = "\x02\ufffe"  # PDFium's marks for it, by character and in a page's text

_CHARACTERS = {
    **{
        SYMBOL_FONT + code: bytes([code]).decode("cp1252", errors="replace")
        for code in range(0x20, 0x100)
    },
    **dict.fromkeys(map(ord, _LINE_END_HYPHENS), "-"),
    ord("\N{SOFT HYPHEN}"): "-",
}
_LETTERS = {
    **dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)]),
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
}


def characters_of(text: pdfium.PdfTextPage) -> str:
    """A page's characters, each at the index by which PDFium knows it."""
    count = text.count_chars()
    characters: str = text.get_text_range()
    if len(characters) != count:  # the text leaves out control codes, and joins surrogates
        codes = (raw.FPDFText_GetUnicode(text.raw, index) for index in range(count))
        characters = "".join(chr(code) if code < 0x110000 else "\0" for code in codes)
    return characters.translate(_CHARACTERS)


def to_letters(characters: str) -> str:
    """Single spaces, no control codes, ligatures spelled out, and surrogates joined."""
    letters = " ".join(characters.split())
    if letters.isascii() and letters.isprintable():
        return letters
    letters = letters.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return unicodedata.normalize("NFC", letters.translate(_LETTERS)).strip()
