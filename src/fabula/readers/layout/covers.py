"""What stands before and after the story: a title page, and a site's footer."""

import re
from typing import NamedTuple

import numpy as np

from fabula.readers.layout.lines import Lines
from fabula.readers.layout.scanning import Case, Sign
from fabula.readers.layout.wording import Phrase


class Covers(NamedTuple):
    start: int
    stop: int
    """The story is in the rows from `start` up to `stop`."""
    title: str | None


def find_covers(lines: Lines) -> Covers:
    stop, listed_title = _footer(lines)
    start, printed_title = _title_page(lines.take(np.arange(min(stop, _LONGEST_TITLE_PAGE))))
    return Covers(start, stop, listed_title or printed_title)


_LONGEST_TITLE_PAGE = 60
_LONGEST_FOOTER = 8
_BYLINE = re.compile(
    r"""(?: (?: an?\ )? (?: original\ )?
            (?: written | screenplay | story | script | teleplay | adapted | screen\ play )
            (?: \ [\w&]+ ){0,3} \  )? by \b
      | (?: an?\ )? (?: original\ )? screenplay $""",
    re.VERBOSE | re.IGNORECASE,
)
_CREDIT = re.compile(
    r"""\b (?: draft | revis(?:ed|ions?) | rev | based\ (?:up)?on | copyright | rights\ reserved
             | (?: shooting | final | production ) \ script | screenplay | written\ by | wga
             | transcri(?:pt|bed) ) \b
      | © | \w@\w | \d\d?/\d\d?/\d\d""",
    re.VERBOSE | re.IGNORECASE,
)
_ARTICLE_LAST = re.compile(r"^(.+), (The|An?)$")


def _footer(lines: Lines) -> tuple[int, str | None]:
    """IMSDb ends a script with its title, `Writers :`, `Genres :` and some links."""
    first = max(len(lines) - _LONGEST_FOOTER, 0)
    texts = lines.take(np.arange(first, len(lines))).texts()
    for index in range(1, len(texts) - 1):
        if texts[index].startswith("Writers :") and texts[index + 1].startswith("Genres :"):
            return first + index - 1, _ARTICLE_LAST.sub(r"\2 \1", texts[index - 1])
    return len(lines), None


def _title_page(top: Lines) -> tuple[int, str | None]:
    """How many lines the title page has. Without a credit there is none."""
    texts = [text[:200] for text in top.texts()]
    stop = next((i for i in range(len(top)) if _opens_story(top, i)), len(top))
    bylines = [i for i in range(stop) if _BYLINE.match(texts[i]) and len(texts[i]) < 80]
    credits = [i for i in range(stop) if i in bylines or _CREDIT.search(texts[i])]
    first_page = int(np.count_nonzero(top["page"] == top["page"][:1]))
    if first_page <= stop and first_page < len(top) and (credits or first_page < 5):
        stop = first_page
    elif credits:
        rest = range(credits[-1] + 1 + texts[credits[-1]].lower().endswith(("by", "by:")), stop)
        stop = next((i for i in rest if _is_sentence(top, i) or _is_cue(top, i)), stop)
    else:
        return 0, None
    return stop, _title(top, texts, bylines[0] if bylines else stop)


def _opens_story(top: Lines, index: int) -> bool:
    is_told = top["phrase"][index] in (Phrase.HEADING, Phrase.TRANSITION)
    return is_told or (_is_cue(top, index) and top["closing"][index + 1] in (Sign.STOP, Sign.CRY))


def _is_sentence(top: Lines, index: int) -> bool:
    row = top.rows[index]
    is_long = row["words"] > 7 or row["closing"] in (Sign.STOP, Sign.CRY)
    return bool(row["case"] == Case.MIXED and is_long) or row["phrase"] == Phrase.SHOT


def _is_cue(top: Lines, index: int) -> bool:
    return (
        index + 1 < len(top)
        and top["case"][index] == Case.CAPITALS
        and top["case"][index + 1] == Case.MIXED
        and top["gap"][index + 1] == 0
    )


def _title(top: Lines, texts: list[str], byline: int) -> str | None:
    """The one line above the byline, or the last if it stands apart from those before it."""
    named = [
        i for i in range(byline) if top["phrase"][i] != Phrase.FURNITURE and top["words"][i] > 0
    ]
    named = [i for i in named if not _CREDIT.search(texts[i])]
    if len(named) == 1 or (named and byline < len(top) and _BYLINE.match(texts[byline])):
        start = named[-1]
        while start - 1 in named and top["gap"][start] == 0:
            start -= 1
        return " ".join(texts[start : named[-1] + 1]).strip('"“” ') or None
    return None
