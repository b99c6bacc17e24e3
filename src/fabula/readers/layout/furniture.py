"""Find the stock phrases, and what the pages carry besides the story."""

import re
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from fabula.readers.layout.lines import Lines, above, below, lexicon
from fabula.readers.layout.measuring import WORD_SLOTS
from fabula.readers.layout.rows import Case, Indices, Mask, Sign
from fabula.readers.layout.wording import FORMS, Phrase

_FEWEST_LINES_A_PAGE, _MOST_LINES_A_PAGE = 12, 70
_WIDEST = 200
_NUMBERED_TWICE = re.compile(r"([A-Z]?\d{1,3}[A-Z]{0,2})\.? [A-Z].{2,70} \1\.?")
_DIGITS = re.compile(r"\d{1,4}")


def mark_phrases(lines: Lines) -> None:
    """Fill in each line's `phrase`. Page numbers and running headers become `FURNITURE`."""
    phrases = _stock_phrases(lines)
    numbers = phrases == Phrase.PAGE_NUMBER
    phrases[numbers] = Phrase.FURNITURE
    phrases[_spoken_numbers(lines, numbers)] = Phrase.NONE
    leads = (below(lines["gap"]) == 0) & (below(lines["indent"]) < lines["indent"])
    leads &= below(phrases) == Phrase.NONE
    phrases[_odd_names(lines, leads & (phrases == Phrase.FURNITURE))] = Phrase.NONE
    phrases[_running_headers(lines, phrases, leads)] = Phrase.FURNITURE
    phrases[_numbered_scenes(lines, phrases, leads)] = Phrase.HEADING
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
    close &= (row["indent"] <= upper["indent"]) & ~numbers[at - 1]
    under_cue = (upper["case"] == Case.CAPITALS) & (upper["closing"] == Sign.UPPER)
    under_cue &= (row["indent"] > 0) & (row["indent"] < upper["indent"] - 3)
    return at.compress(close & (under_cue | ~counts_up))


def _odd_names(lines: Lines, leads: Mask) -> Indices:
    """Speakers who are named like furniture: `MORE`, or `9`."""
    at = np.flatnonzero(leads)
    texts = lines.take(at).texts()
    counts = Counter(text for text in texts if text.isdigit() or text == "MORE")
    return at[[counts[text] > 4 for text in texts]]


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


def _running_headers(lines: Lines, phrases: NDArray[np.int32], leads: Mask) -> Mask:
    """Lines whose words come back once a page: with a changing number, or at a page's edge."""
    is_furniture, has_digits = phrases == Phrase.FURNITURE, lines["digits"] > 0
    turns, pages = lines["page"] != above(lines["page"], 1), int(lines["page"][-1])
    at_edge = turns | below(turns) | above(is_furniture) | below(is_furniture)
    at_edge[[0, -1]] |= pages > 1
    in_speech = (leads & ~below(turns)) | (above(leads) & ~turns)
    is_plain = ~in_speech & (at_edge | (has_digits & (lines["case"] != Case.MIXED)))
    suspect = is_plain | (has_digits & (lines["hole"] > 2))
    suspect &= (phrases == Phrase.NONE) | ((phrases == Phrase.SHOT) & (pages > 1))
    names = np.ascontiguousarray(lines["name"])
    fewest = max(2, pages // 3) if pages > 1 else 5

    headers = np.zeros(len(lines), np.bool_)
    for name, count in Counter(names[suspect & (names != 0)].tolist()).most_common(12):
        if count < fewest:
            break
        at = np.flatnonzero(names == name)
        is_mostly_suspect = count > 0.7 * len(at)
        if is_mostly_suspect and _is_header(lines.take(at), np.diff(at), at_edge[at].mean() > 0.7):
            headers[at] = suspect[at]
    return headers


def _is_header(same: Lines, distances: Indices, at_edges: bool) -> bool:
    """Whether lines with the same words are spread as pages are, unlike `COP #1` and `COP #2`."""
    if at_edges and same["page"][-1] > 1 and np.mean(np.diff(same["page"]) > 0) > 0.9:
        return bool(len(same) > 3 or same["digits"].all() or same["hole"].max() > 2)
    page = np.sort(distances)[len(distances) // 3]
    is_regular = np.mean(abs(distances - page) < page / 3) > 0.5 and page < _MOST_LINES_A_PAGE
    if len(same) < 5 or page < _FEWEST_LINES_A_PAGE:
        return False
    counts_pages = same["digits"].mean() > 0.9 and len(set(same.texts())) > 0.6 * len(same)
    is_dated = same["digits"].mean() > 4 and same["opening"][0] != Sign.DIGIT
    return bool((counts_pages and (is_regular or is_dated)) or (at_edges and len(same) > 9))
