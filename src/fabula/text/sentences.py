"""Sentences, as a reader would quote them."""

import html
import re

_BLOCK_TAG = re.compile(r"</?(?:p|br|div|li|h\d)\b[^<>]{0,500}>", re.IGNORECASE)
_TAG = re.compile(r"<[a-zA-Z/!][^<>]{0,500}>")
_BREAK = re.compile(
    r"""
    (?P<stop> [.!?…] ["'”’)\]]{0,3} )
    (?: \s+ | (?<=[a-z)"”][.!?]) (?=[A-Z]) )    # scrapers glue paragraphs: "the end.Next day"
    | \n [^\S\n]* \n
    """,
    re.VERBOSE,
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:mr|mrs|ms|dr|prof|st|jr|sr|lt|sgt|capt|col|gen|maj|det|rev|mt|vs)|(?<![\w'’])\w)\.\Z",
    re.IGNORECASE,
)


def split_sentences(text: str) -> list[str]:
    """The sentences of a text, without markup, and with their spaces made single."""
    text = html.unescape(_TAG.sub(" ", _BLOCK_TAG.sub("\n\n", text)))
    pieces, start = [], 0
    for match in _BREAK.finditer(text):
        stop, end = match["stop"], match.end()
        if stop and _ABBREVIATION.search(text, max(match.start() - 6, 0), match.end("stop")):
            continue
        if stop and stop != "." and text[end : end + 1].islower():  # "Run!" she cries.
            continue
        pieces.append(text[start:end])
        start = end
    pieces.append(text[start:])
    return [sentence for piece in pieces if (sentence := " ".join(piece.split()))]
