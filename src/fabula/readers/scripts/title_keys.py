"""Fountain's keys for the lines of a title page that is only laid out."""

import re
from collections.abc import Sequence

_BYLINE = re.compile(
    r"""(?: (?: an?\ )? (?: original\ )?
            (?: written | screenplay | story | script | teleplay | adapted | screen\ play )
            (?: \ [\w&]+ ){0,3} \  )? by \b :?
      | (?: an?\ )? (?: original\ )? screenplay $
      | (?: un\ )? (?: sc[ée]nario | gui[oó]n ) (?: \ original )? \ de \b :?
      | (?: écrit\ par | escrito\ por | автор\ сценария | сценарий ) \b :?
      | authors?:""",
    re.VERBOSE | re.IGNORECASE,
)
_CREDIT = re.compile(r"(?:[\w ]{0,30} )?by:?", re.IGNORECASE)
_LONGEST_BYLINE = 7
"""Words. A longer line is a note, such as `By arrangement with...`"""


def is_byline(line: str) -> bool:
    return _BYLINE.match(line) is not None


def title_keys(cover: Sequence[str]) -> dict[str, str]:
    """The title stands above the byline, and the author in it or right below it."""
    at = next((i for i, line in enumerate(cover) if i and _credit(line)), None)
    if at is None:
        parts = {"Title": cover[:1], "Notes": cover[1:]}
    else:
        credit, rest = [], list(cover[at:])
        while rest and (found := _credit(rest[0])):  # `An Original Screenplay`, and below it `by`
            credit.append(found[0])
            if author := rest.pop(0)[found.end() :].strip():
                rest.insert(0, author)
                break
        parts = {"Title": cover[:at], "Credit": credit, "Author": rest[:1], "Notes": rest[1:]}
    return {key: "\n".join(lines) for key, lines in parts.items() if lines}


def _credit(line: str) -> re.Match[str] | None:
    is_short = len(line.split()) <= _LONGEST_BYLINE
    return _CREDIT.fullmatch(line) or (_BYLINE.match(line) if is_short else None)
