"""Mark the lines that rules can tell: headings, transitions, shots and page furniture."""

import re
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from fabula.readers.layout.headers import running_headers
from fabula.readers.layout.lines import Lines, above, below, lexicon
from fabula.readers.layout.measuring import WORD_SLOTS
from fabula.readers.layout.rows import Case, Indices, Mask, Sign
from fabula.readers.layout.wording import FORMS, Phrase

_WIDEST = 200
_FAR_RIGHT = 35
_NUMBERED_TWICE = re.compile(r"([A-Z]?\d{1,3}[A-Z]{0,2})\.? [A-Z].{2,70} \1\.?")
_DIGITS = re.compile(r"\d{1,4}")


def mark_phrases(lines: Lines) -> None:
    """Fill in each line's `phrase`. Page numbers and running headers become `FURNITURE`."""
    phrases = _stock_phrases(lines)
    numbers = phrases == Phrase.PAGE_NUMBER
    phrases[numbers] = Phrase.FURNITURE
    phrases[_spoken_numbers(lines, numbers)] = Phrase.NONE
    # A line leads if the next hangs close under it and further left, as words do under a cue.
    leads = (below(lines["gap"]) == 0) & (below(lines["indent"]) < lines["indent"])
    leads &= below(phrases) == Phrase.NONE
    names = _odd_names(lines, leads & (phrases == Phrase.FURNITURE))
    phrases[names], lines["case"][names] = Phrase.NONE, Case.CAPITALS
    phrases[running_headers(lines, phrases, leads)] = Phrase.FURNITURE
    phrases[_numbered_scenes(lines, phrases, leads)] = Phrase.HEADING
    phrases[_flush_right(lines, phrases)] = Phrase.TRANSITION
    lines["phrase"][:] = phrases


def _stock_phrases(lines: Lines) -> NDArray[np.int32]:
    """`wording.phrase_of` each line, trying only the forms that its words hint at."""
    hints, words, case = lines["hints"].copy(), lines["words"], lines["case"]
    is_bare = (case == Case.NO_LETTERS) | ((words < 3) & (lines["digits"] > 0))
    hints[is_bare] |= 1 << Phrase.PAGE_NUMBER | 1 << Phrase.FURNITURE
    is_prose = np.flatnonzero((hints > 0) & (case == Case.MIXED) & (lines["digits"] == 0))
    hints[is_prose] &= lexicon()[lines["first_word"][is_prose] % WORD_SLOTS, 1]
    chosen = np.flatnonzero((hints > 0) & (lines["width"] < _WIDEST))
    texts, hints = np.array(lines.take(chosen).texts(), object), hints[chosen]
    phrases = np.zeros(len(lines), np.int32)
    for phrase, form in FORMS.items():
        tried = np.flatnonzero(hints & 1 << phrase)
        found = tried[list(map(bool, map(form.match, texts[tried].tolist())))]
        phrases[chosen[found]], hints[found] = phrase, 0
    return phrases


def _spoken_numbers(lines: Lines, numbers: Mask) -> Indices:
    """Numbers that are part of a speech: close under its words, and out of the pages' order."""
    at = np.flatnonzero(numbers)
    values = np.array([int(_DIGITS.findall(text)[0]) for text in lines.take(at).texts()], np.int32)
    counts_up = np.isin(values - above(values, -9), (1, 2)) | (below(values, -9) - values == 1)
    row, upper = lines.rows.take(at), lines.rows.take(at - 1)
    close = (at > 0) & (row["gap"] == 0) & (row["page"] == upper["page"])
    close &= (row["indent"] <= upper["indent"]) & ~numbers[at - 1] & (upper["numbered"] == 0)
    under_cue = (upper["case"] == Case.CAPITALS) & (upper["closing"] == Sign.UPPER)
    under_cue &= (row["indent"] > 0) & (row["indent"] < upper["indent"] - 3)
    return at.compress(close & (under_cue | ~counts_up))


def _odd_names(lines: Lines, leads: Mask) -> Indices:
    """Speakers who are named like furniture: `MORE`, or `9`."""
    at = np.flatnonzero(leads)
    texts = lines.take(at).texts()
    counts = Counter(text for text in texts if text.isdigit() or text == "MORE")
    return at[[counts[text] > 2 for text in texts]]


def _numbered_scenes(lines: Lines, phrases: NDArray[np.int32], leads: Mask) -> Indices:
    """Any line in capitals is a heading if the script gives it a scene's number."""
    at = np.flatnonzero((lines["case"] == Case.CAPITALS) & (lines["digits"] > 0))
    at = at[(phrases[at] == Phrase.NONE) | (phrases[at] == Phrase.SHOT)]
    found = lines.take(at)
    in_margin = (found["numbered"] > 0) & ~leads[at]
    is_shot = (phrases[at] == Phrase.SHOT) & (found["opening"] == Sign.DIGIT)
    twice = np.fromiter(map(bool, map(_NUMBERED_TWICE.fullmatch, found.texts())), np.bool_)
    scenes: Indices = at[in_margin | is_shot | twice]
    return scenes


def _flush_right(lines: Lines, phrases: NDArray[np.int32]) -> Indices:
    """Transitions in words of their own, such as `BURN TO PINK.`, known by their column."""
    at = np.flatnonzero(lines["indent"] > below(lines["indent"]) + _FAR_RIGHT)
    found = lines.take(at)
    is_free = (phrases[at] == Phrase.NONE) & (found["case"] == Case.CAPITALS)
    is_free &= (found["digits"] == 0) & (found["words"] > 1)
    is_hinted = (found["hints"] >> Phrase.TRANSITION & 1 > 0) & (found["closing"] == Sign.STOP)
    return at.compress(is_free & (is_hinted | (found["closing"] == Sign.COLON)))
