"""Find the stock phrases, and what the pages carry besides the story."""

import re
from collections import Counter
from functools import cache

import numpy as np
from numpy.typing import NDArray

from fabula.readers.layout.lines import Lines, Mask, above, below
from fabula.readers.layout.scanning import Case, Sign
from fabula.readers.layout.wording import OPENINGS, Phrase, phrase_of

_FEWEST_LINES_A_PAGE = 12
_DIGITS = re.compile(r"\d{1,4}")


def mark_phrases(lines: Lines) -> None:
    """Fill in each line's `phrase`. Page numbers and running headers become `FURNITURE`."""
    case = lines["case"]
    may_be = (case == Case.CAPITALS) | (case == Case.NO_LETTERS) | (lines["digits"] > 0)
    may_be |= _openings()[lines["first_word"] % len(_openings())]
    chosen = np.flatnonzero(may_be & (lines["words"] > 0) | (case == Case.NO_LETTERS))
    texts = lines.take(chosen).texts()
    known = {text: int(phrase_of(text)) for text in set(texts)}
    phrases = np.zeros(len(lines), np.int32)
    phrases[chosen] = list(map(known.__getitem__, texts))

    numbers = phrases == Phrase.PAGE_NUMBER
    phrases[numbers] = Phrase.FURNITURE
    phrases[_spoken_numbers(lines, numbers)] = Phrase.NONE
    phrases[_running_headers(lines, phrases)] = Phrase.FURNITURE
    numbered = (lines["numbered"] > 0) & (case == Case.CAPITALS) & (lines["words"] > 0)
    numbered &= (phrases == Phrase.NONE) | (phrases == Phrase.SHOT)
    phrases[numbered & (lines["indent"] < below(lines["indent"]) + 8)] = Phrase.HEADING
    lines["phrase"][:] = phrases


@cache
def _openings() -> Mask:
    slots = np.zeros(1 << 16, np.bool_)
    slots[Lines.of("\n".join(OPENINGS.split()))["first_word"] % len(slots)] = True
    return slots


def _spoken_numbers(lines: Lines, numbers: Mask) -> NDArray[np.intp]:
    """Numbers that are part of a speech: close under its words, and out of the pages' order."""
    at = np.flatnonzero(numbers)
    values = np.array([int(_DIGITS.findall(text)[0]) for text in lines.take(at).texts()], np.int32)
    counts_up = np.isin(values - above(values, -9), (1, 2)) | (below(values, -9) - values == 1)
    row, upper = lines.rows.take(at), lines.rows.take(at - 1)
    close = (at > 0) & (row["gap"] == 0) & (row["page"] == upper["page"])
    close &= (row["indent"] <= upper["indent"]) & ~numbers[at - 1]
    under_cue = (upper["case"] == Case.CAPITALS) & (upper["closing"] == Sign.UPPER)
    under_cue &= (row["indent"] > 0) & (row["indent"] < upper["indent"] - 3)
    return at[close & (under_cue | ~counts_up)]


def _running_headers(lines: Lines, phrases: NDArray[np.int32]) -> Mask:
    """Lines whose words come back once a page: with a changing number, or at a page's edge."""
    is_furniture = phrases == Phrase.FURNITURE
    turns = lines["page"] != above(lines["page"], 1)
    at_edge = (
        turns | below(turns, lines["page"][-1] > 1) | above(is_furniture) | below(is_furniture)
    )
    leads_speech = (below(lines["gap"]) == 0) & (below(lines["indent"]) < lines["indent"])
    leads_speech &= ~below(is_furniture | turns) & (lines["digits"] == 0)
    suspect = (at_edge | (lines["digits"] > 0)) & ~leads_speech & (lines["words"] > 0)
    names = np.ascontiguousarray(lines["name"])
    pages = int(lines["page"][-1])
    fewest = max(2, pages // 3) if pages > 1 else 5

    headers = np.zeros(len(lines), np.bool_)
    suspects = Counter(names[suspect & (phrases == Phrase.NONE)].tolist())
    for name, count in suspects.most_common(12):
        if count >= fewest and name:
            at = np.flatnonzero(names == name)
            headers[at] = count > 0.7 * len(at) and _is_header(lines.take(at), at, at_edge[at])
    return headers


def _is_header(same: Lines, at: NDArray[np.intp], at_edge: Mask) -> bool:
    """Whether lines with the same words are spread as pages are, unlike `COP #1` and `COP #2`."""
    if same["page"][-1] > 1:
        once_a_page = len(np.unique(same["page"])) > 0.9 * len(same)
        is_long = len(same) > 3 or same["digits"].all() or same["hole"].max() > 2
        if once_a_page and is_long and at_edge.mean() > 0.7:
            return True
    if len(same) < 5 or np.mean(np.diff(at) >= _FEWEST_LINES_A_PAGE) < 0.85:
        return False
    changes = len(set(same.texts())) > 0.6 * len(same) and same["digits"].mean() > 0.9
    return bool(changes or (len(same) > 9 and at_edge.mean() > 0.7))
