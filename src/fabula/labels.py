"""Tags and genres as people write them in a cell."""

import ast
import json
import re
from collections.abc import Iterable

GENRES = """
    action adventure animation biography comedy crime drama family fantasy film-noir history
    horror music musical mystery romance sci-fi short sport thriller war western
""".split()
"""IMDb's genres of fiction, as Lee, Jo and Jung (2018) list them."""

_NOTHING = frozenset({"", "n/a", "#n/a", "na", "<na>", "nan", "null", "none", "-", "\\n"})
_QUOTES = "'\"“”‘’"


def parse_labels(value: object) -> list[str]:
    """The distinct labels of a cell or a list, in lower case."""
    return list(dict.fromkeys(label.lower() for label in split_labels(value)))


def split_labels(value: object) -> list[str]:
    """The labels, as written, of `a, b`, `a|b`, `a;b`, `["a", "b, c"]` or a list."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        items = list(value)
    else:
        items = _split(str(value).strip())
    labels = (" ".join(str(item).split()) for item in items)
    return [label for label in labels if label.lower() not in _NOTHING]


def _split(cell: str) -> list[object]:
    if cell.startswith("[") and cell.endswith("]"):
        for parse in (json.loads, ast.literal_eval):  # pandas saves lists as Python prints them
            try:
                items = list(parse(cell))
            except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                continue
            # TMDB's exports give [{"id": 18, "name": "Drama"}], and Fabula's own [{"tag": ...}].
            return [i.get("name", i.get("tag")) if isinstance(i, dict) else i for i in items]
        cell = cell[1:-1]
    return [_unquoted(item.strip()) for item in re.split(r"[|;,\r\n]", cell)]


def _unquoted(item: str) -> str:
    return item[1:-1] if len(item) > 1 and item[0] in _QUOTES and item[-1] in _QUOTES else item
