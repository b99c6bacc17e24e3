"""From lines with roles to the elements of a screenplay."""

from collections import Counter
from itertools import compress, repeat
from typing import cast

import numpy as np
from numpy.typing import NDArray

from fabula.readers.layout.lines import Lines, above, below
from fabula.readers.layout.misprints import mended
from fabula.readers.layout.roles import Role, Roles
from fabula.readers.layout.rows import Bytes, Case, Indices, Mask, Sign
from fabula.readers.layout.wording import Phrase, without_scene_number
from fabula.readers.scripts.cues import cue_name
from fabula.story import Element, Kind

_ACTION, _CUE, _PARENTHETICAL, _DIALOGUE = map(int, Role)
_HEADING, _TRANSITION, _OTHER = 4, 5, 6
_KINDS = np.array(
    [
        *(Kind.ACTION, Kind.CHARACTER, Kind.PARENTHETICAL, Kind.DIALOGUE),
        *(Kind.HEADING, Kind.TRANSITION, Kind.OTHER),
    ],
    object,
)
_FULL_HEADING = 48


def build_elements(lines: Lines, roles: Roles, has_pages: bool) -> list[Element]:
    """`roles` are those of the lines that are not furniture."""
    kinds, begins = _paragraphs(lines, roles)
    texts = lines.texts(begins)
    firsts = np.flatnonzero(begins)
    kinds, pages = kinds[firsts], lines["page"][firsts]
    speakers = _speakers(kinds, texts)
    kinds[_repeated_cues(kinds, speakers, pages)] = _OTHER
    speakers[kinds == _OTHER] = None
    marks = _take_scene_numbers(lines.take(firsts), kinds, texts)
    fields = zip(
        _KINDS[kinds].tolist(),
        texts,
        lines["number"][firsts].tolist(),
        lines["number"][below(firsts, len(lines)) - 1].tolist(),
        np.cumsum(kinds == _HEADING).tolist(),
        speakers.tolist(),
        pages.tolist() if has_pages else repeat(None),
        (lines["dual"][firsts] > 0).tolist(),
        marks,
        strict=False,
    )
    # Twice as fast as calling Element, whose constructor is written in Python.
    return cast("list[Element]", list(map(tuple.__new__, repeat(Element), fields)))


def _paragraphs(lines: Lines, roles: Roles) -> tuple[Bytes, Mask]:
    """The kind of each line, and whether it begins an element."""
    phrases, closing, apart = lines["phrase"], above(lines["closing"]), lines["gap"] > 0
    kinds = np.full(len(lines), _OTHER, np.uint8)
    kinds[phrases != Phrase.FURNITURE] = roles
    kinds[(phrases == Phrase.HEADING) & (kinds == _ACTION)] = _HEADING
    kinds[(phrases == Phrase.TRANSITION) & (kinds == _ACTION)] = _TRANSITION

    goes_on = (lines["opening"] == Sign.LOWER) & (closing != Sign.STOP) & (lines["gap"] < 2)
    goes_on &= above(lines["case"]) != Case.CAPITALS
    begins = (kinds != above(kinds, _OTHER)) | (kinds > _DIALOGUE)
    begins |= (kinds == _ACTION) & ((apart & ~goes_on) | (lines["numbered"] > 0))
    begins |= (kinds == _PARENTHETICAL) & (closing == Sign.CLOSE)
    begins |= lines["page"] != above(lines["page"])
    tails = _heading_tails(lines, kinds)
    kinds[tails], begins[tails] = _HEADING, False
    begins[1:][tails[tails < len(lines) - 1]] = True
    return kinds, begins


def _heading_tails(lines: Lines, kinds: Bytes) -> Indices:
    """The second lines of headings that were too long for one."""
    at = np.flatnonzero((kinds[:-1] == _HEADING) & (kinds[1:] == _ACTION)) + 1
    heading, tail = lines.rows.take(at - 1), lines.rows.take(at)
    is_cut = (heading["closing"] == Sign.DASH) | (tail["opening"] == Sign.DASH)
    is_cut |= (heading["width"] >= _FULL_HEADING) & (tail["words"] < 5)
    is_tail = (tail["gap"] == 0) & (tail["case"] == Case.CAPITALS) & (tail["closing"] != Sign.STOP)
    return at.compress(is_cut & is_tail & (tail["numbered"] == 0))


def _take_scene_numbers(firsts: Lines, kinds: Bytes, texts: list[str]) -> list[str | None]:
    """The mark of each element, which is taken out of its text."""
    marks: list[str | None] = [None] * len(texts)
    may_have = (kinds == _HEADING) | (kinds == _TRANSITION)
    may_have |= (kinds == _ACTION) & (firsts["numbered"] > 0)
    at = np.flatnonzero(may_have & (firsts["digits"] > 0))
    for index, hole in zip(at.tolist(), firsts["hole"][at].tolist(), strict=True):
        texts[index], marks[index] = without_scene_number(texts[index], hole > 3)
    return marks


def _speakers(kinds: Bytes, texts: list[str]) -> NDArray[np.object_]:
    is_cue = kinds == _CUE
    cues = map(texts.__getitem__, np.flatnonzero(is_cue).tolist())
    read = list(map(cue_name, cues))
    printed = mended(Counter(read), compress(texts, ~is_cue))
    names = np.array([None, *(map(printed.get, read, read) if printed else read)], object)
    speech: Indices = np.cumsum(is_cue) * ((kinds >= _CUE) & (kinds <= _DIALOGUE))
    return names[speech]


def _repeated_cues(
    kinds: Bytes, speakers: NDArray[np.object_], pages: NDArray[np.int32]
) -> Indices:
    """Cues that only take up the speech which the page's end broke off."""
    told = np.flatnonzero(kinds != _OTHER)
    last, this = told[:-1], told[1:]
    broken = (kinds[this] == _CUE) & ((this - last > 1) | (pages[this] != pages[last]))
    last, this = last[broken], this[broken]
    repeated: Indices = this[speakers[this] == speakers[last]]
    return repeated
