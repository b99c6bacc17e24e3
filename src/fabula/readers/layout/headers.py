"""Running headers and footers."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from fabula.readers.layout.lines import Lines, above, below
from fabula.readers.layout.rows import Case, Indices, Mask, Sign
from fabula.readers.layout.wording import Phrase

_FEWEST_LINES_A_PAGE, _MOST_LINES_A_PAGE = 12, 70


def running_headers(lines: Lines, phrases: NDArray[np.int32], leads: Mask) -> Mask:
    """Lines whose words come back once a page: with a changing number, or at a page's edge."""
    is_furniture, has_digits = phrases == Phrase.FURNITURE, lines["digits"] > 0
    turns, pages = lines["page"] != above(lines["page"], 1), int(lines["page"][-1])
    at_edge = turns | below(turns) | above(is_furniture) | below(is_furniture)
    at_edge[[0, -1]] |= pages > 1
    in_speech = (leads & ~below(turns)) | (above(leads & ~is_furniture) & ~turns)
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
