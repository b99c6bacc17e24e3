"""What stands before and after the story: a title page, and a site's footer."""

import re
from typing import NamedTuple

import numpy as np

from fabula.readers.layout.lines import Lines, below
from fabula.readers.layout.rows import Case, Mask, Sign
from fabula.readers.layout.wording import Phrase
from fabula.readers.scripts.title_keys import is_byline, title_keys


class Covers(NamedTuple):
    start: int
    stop: int
    """The story is in the rows from `start` up to `stop`."""
    title: str | None
    title_page: dict[str, str]


def find_covers(lines: Lines) -> Covers:
    stop, listed_title = _footer(lines)
    start, printed_title = _title_page(lines.take(np.arange(min(stop, _LONGEST_TITLE_PAGE))))
    title = listed_title or printed_title
    keys = title_keys(lines.take(np.arange(start)).texts()) if printed_title else {}
    return Covers(start, stop, title, keys | {"Title": title} if title and keys else {})


_LONGEST_TITLE_PAGE = 60
_LONGEST_FOOTER = 8
_WIDEST = 200
_CREDIT = re.compile(
    r"""\b (?: draft | revis(?:ed|ions?) | rev | based\ (?:up)?on | copyright | rights\ reserved
             | (?: shooting | final | production ) \ script | screenplay | written\ by | wga
             | transcri(?:pt|bed) ) \b
      | © | \w@\w | \d\d?/\d\d?/\d\d
      | ^ (?: jan | feb | mar | apr | may | ju[nl] | aug | sep | oct | nov | dec ) [a-z.]*
        \ \d\d? \w* , \  \d{4} $""",
    re.VERBOSE | re.IGNORECASE,
)
_BEFORE_AUTHOR = ("by", " de", " par", " por", "сценария", "сценарий")
_ARTICLE_LAST = re.compile(r"^(.+), (The|An?)$")


def _footer(lines: Lines) -> tuple[int, str | None]:
    """IMSDb ends a script with its title, `Writers :`, `Genres :` and some links."""
    first = max(len(lines) - _LONGEST_FOOTER, 0)
    texts = lines.take(np.arange(first, len(lines))).texts()
    for index in range(1, len(texts) - 1):
        if texts[index].startswith("Writers :") and texts[index + 1].startswith("Genres :"):
            if len(texts[index - 1]) > _WIDEST:
                return first + index, None
            return first + index - 1, _ARTICLE_LAST.sub(r"\2 \1", texts[index - 1])
    return len(lines), None


def _title_page(top: Lines) -> tuple[int, str | None]:
    """How many lines the title page has. Without a credit or a page of its own, there is none."""
    case, ends_sentence = top["case"], np.isin(top["closing"], (Sign.STOP, Sign.CRY))
    is_cue = (case == Case.CAPITALS) & (below(case) == Case.MIXED) & (below(top["gap"]) == 0)
    is_prose = (case == Case.MIXED) & (ends_sentence | (top["words"] > 7))
    is_told = (top["phrase"] == Phrase.HEADING) | (top["phrase"] == Phrase.TRANSITION)
    stop = _first(is_told | (is_cue & below(ends_sentence)) | (top["width"] > _WIDEST))
    texts = top.take(np.arange(stop)).texts()
    bylines = [i for i, text in enumerate(texts) if is_byline(text) and not is_prose[i]]
    credits = [i for i, text in enumerate(texts) if _is_credit(text, is_prose[i])]
    first_page = _first(top["page"] != top["page"][:1])
    is_bare = first_page < 5 and not ends_sentence[:first_page].any()
    if first_page <= stop and first_page < len(top) and (credits or bylines or is_bare):
        stop = first_page
    elif credits or bylines:
        last = max(credits + bylines)
        last += 1 + texts[last].lower().rstrip(":").endswith(_BEFORE_AUTHOR)
        is_story = is_prose | is_cue | (top["phrase"] == Phrase.SHOT)
        is_story |= (case == Case.CAPITALS) & (top["words"] > 1) & ends_sentence
        stop = min(stop, last + _first(is_story[last:]))
    else:
        return 0, None
    named = [i for i in range(min([stop, *bylines])) if i not in credits and top["words"][i]]
    return stop, _title(top, texts, named) if len(named) == 1 or (named and bylines) else None


def _is_credit(text: str, is_prose: bool) -> bool:
    """In a sentence, a `draft` may be a beer."""
    return bool(_CREDIT.match(text) if is_prose else _CREDIT.search(text))


def _first(lines: Mask) -> int:
    return int(lines.argmax()) if lines.any() else len(lines)


def _title(top: Lines, texts: list[str], named: list[int]) -> str | None:
    """What stands last above the byline."""
    start = named[-1]
    while start - 1 in named and _goes_on(top, texts, start):
        start -= 1
    return " ".join(texts[start : named[-1] + 1]).removeprefix("Title:").strip('"“” ') or None


def _goes_on(top: Lines, texts: list[str], index: int) -> bool:
    """A title may take two lines; but a site also prints it above the script's own."""
    widest_gap = 2 if top["page"][-1] > 1 else 1  # a PDF's large type leaves more room
    is_alike = top["case"][index - 1] == top["case"][index] and top["gap"][index] <= widest_gap
    return bool(is_alike) and texts[index].strip('"“”') not in texts[index - 1]
