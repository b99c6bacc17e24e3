"""The `Key: value` lines that may open a Fountain script."""

import re
from itertools import islice
from typing import NamedTuple

from fabula.readers.scripts.fountain.asides import Line
from fabula.readers.scripts.fountain.emphasis import plain

_KEY = re.compile(r"(\w[\w ()'./-]{0,40}):(.*)")
_USUAL_KEYS = frozenset(
    "title,credit,author,authors,source,draft date,date,draft,revision,contact,copyright,notes"
    .split(",")
)  # fmt: skip


class Entry(NamedTuple):
    key: str
    value: str
    first_line: int
    last_line: int


def read_title_page(lines: list[Line]) -> tuple[list[Entry], list[Line]]:
    """Its entries, and the lines after it.

    Any key is allowed, but one must be usual: `FADE IN:` and `JACK: Hello` open no title page.
    """
    end = next((at for at, (text, _, _) in enumerate(lines) if text.strip()), 0)
    keyed: list[tuple[str, list[Line]]] = []
    for text, first, last in islice(lines, end, None):
        if found := _KEY.match(text):
            keyed.append((found[1].strip(), [(found[2], first, last)]))
        elif keyed and text[:1].isspace() and text.strip():
            keyed[-1][1].append((text, first, last))
        else:
            break
        end += 1
    if _USUAL_KEYS.isdisjoint(key.lower() for key, _ in keyed):
        return [], lines
    entries = (_entry(key, values) for key, values in keyed)
    return [entry for entry in entries if entry.value], lines[end:]


def _entry(key: str, lines: list[Line]) -> Entry:
    value = "\n".join(plain(text).strip() for text, _, _ in lines).strip()
    return Entry(key, value, lines[0][1], lines[-1][2])
