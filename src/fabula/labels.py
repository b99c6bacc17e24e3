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

UNKIND_TAGS = frozenset({"boring", "stupid", "pornographic"})
"""They insult or restrict a film, so Fabula does not volunteer them."""

NONE = "none"
"""In a cell of tags, it says that the story has none of them. A blank cell says nothing."""

_GENRE_NAMES = {name.replace("-", ""): name for name in GENRES} | {"sciencefiction": "sci-fi"}
_NOTHING = frozenset({"", "n/a", "#n/a", "na", "<na>", "nan", "null", "none", "-", "\\n"})
_QUOTES = "'\"“”‘’"
_STRING = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'"""
_ESCAPES = "\\'\"nrtxuU"  # those that Python prints; it warns of unknown ones
_TUPLE = re.compile(r"""\((['"].*['"],?)?\)""")
_ITEM = re.compile(r'\s*+"[^"]*+"\s*?(?![^|;,\r\n])|[^|;,\r\n]+')


def parse_labels(value: object) -> list[str]:
    """The distinct labels of a cell or a list, in lower case."""
    return list(dict.fromkeys(label.lower() for label in split_labels(value)))


def parse_tags(value: object) -> list[str]:
    """The labels of a cell or a list, or `[NONE]` if that is all it holds."""
    only = value[0] if isinstance(value, list | tuple) and len(value) == 1 else value
    return [NONE] if isinstance(only, str) and only.strip().lower() == NONE else parse_labels(value)


def genre_name(label: str) -> str:
    """A genre as `GENRES` spells it, if it is one of them: `Science Fiction` is `sci-fi`."""
    return _GENRE_NAMES.get(re.sub(r"[\s_-]", "", label.lower()), label.lower())


def split_labels(value: object) -> list[str]:
    """The labels, as written, of `a, b`, `a|b`, `a;b`, `["a", "b, c"]` or a list."""
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    if isinstance(value, Iterable) and not isinstance(value, str):
        items = list(value)
    else:
        items = _split(str(value).strip())
    # An escape in a list may spell half an emoji, which nothing could store.
    labels = (" ".join(str(item).encode(errors="replace").decode().split()) for item in items)
    return [label for label in labels if label.lower() not in _NOTHING]


def _split(cell: str) -> list[object]:
    if cell[:1] + cell[-1:] in ("[]", "{}") or _TUPLE.fullmatch(cell):
        if (items := _parsed(cell)) is not None:
            # TMDB's exports give [{"id": 18, "name": "Drama"}], and Fabula's own [{"tag": ...}].
            return [i.get("name", i.get("tag")) if isinstance(i, dict) else i for i in items]
        cell = cell[1:-1]  # PostgreSQL's {a,"b c"}, or a list typed without quotes
    return [_unquoted(item.strip()) for item in _ITEM.findall(cell)]


def _parsed(cell: str) -> list[object] | None:
    """The items of a list as JSON writes it, or as Python and NumPy print it, as pandas does."""
    try:
        return list(json.loads(cell))
    except (ValueError, RecursionError):
        pass
    # NumPy leaves the commas out, and Python would join the strings into one.
    listed = re.sub(rf"({_STRING})(\s+(?=['\"]))?", lambda m: m[1] + "," * bool(m[2]), cell[1:-1])
    listed = re.sub(r"\\(.)", lambda m: m[0] if m[1] in _ESCAPES else f"\\{m[0]}", listed)
    try:
        return list(ast.literal_eval(f"[{listed}]"))
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return None


def _unquoted(item: str) -> str:
    return item[1:-1] if len(item) > 1 and item[0] in _QUOTES and item[-1] in _QUOTES else item
