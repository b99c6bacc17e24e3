"""The tags that a story can be given: the shipped ones, or those of a user's file."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from fabula import limits
from fabula.errors import InputError
from fabula.labels import parse_labels
from fabula.readers import tables
from fabula.readers.decoding import open_source, suffix_of
from fabula.readers.tables.columns import Columns
from fabula.text.batch import composed

FILE = Path(__file__).parents[1] / "data" / "vocabulary.csv"
KINDS = ("genre", "theme", "setting", "character", "mood")

_COLUMNS = {
    "tag": ("tag", "tags", "name", "label"),
    "kind": ("kind",),
    "description": ("description", "definition"),
    "implies": ("implies",),
}
_SEPARATOR = re.compile('[,;"]')
_BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+")
_DESCRIPTION = re.compile(r":(?:\s|$)|\t")


class Definition(NamedTuple):
    tag: str
    kind: str
    """One of `KINDS`."""
    description: str
    implies: tuple[str, ...] = ()
    """Broader tags that go without saying beside this one."""

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()


def vocabulary() -> list[Definition]:
    """The tags that Fabula gives by default, by kind."""
    return list(shipped_vocabulary().values())


@cache
def shipped_vocabulary() -> dict[str, Definition]:
    """Each default tag's definition. `implies` also holds what those imply in turn."""
    with FILE.open(encoding="utf-8", newline="") as file:
        rows = {row["tag"]: row for row in csv.DictReader(file)}

    def implied(tag: str) -> list[str]:
        direct = [name for name in rows[tag]["implies"].split("|") if name]
        return [*direct, *(name for broader in direct for name in implied(broader))]

    return {
        tag: Definition(tag, row["kind"], row["description"], tuple(dict.fromkeys(implied(tag))))
        for tag, row in rows.items()
    }


def definitions(
    tags: Iterable[str] | Mapping[str, str] = (), file: str | PathLike[str] | None = None
) -> list[Definition]:
    """A user's own tags, each once and in lower case. A kind is empty unless the file gives it.

    Args:
        tags: Names, each with an optional description after `: `; or descriptions by name.
        file: A text file of such lines, or a table with the columns `tag` and `description`.
    """
    if isinstance(tags, Mapping):
        given = [Definition(str(tag), "", str(text or "")) for tag, text in tags.items()]
    elif isinstance(tags, Iterable):
        given = [_parsed(line) for line in ([tags] if isinstance(tags, str) else tags)]
    else:
        raise InputError(f"expected the names of tags, not {type(tags).__name__}")
    found: dict[str, Definition] = {}
    for each in chain(given, () if file is None else _read(Path(file))):
        tag = " ".join(composed(each.tag).encode(errors="replace").decode().lower().split())
        if len(tag) > limits.TAG_CHARACTERS:
            raise InputError(
                f"the tag {tag[:40]!r}... has over {limits.TAG_CHARACTERS} characters, the limit; "
                "give a short name, and its description after ': '"
            )
        if tag and not (tag in found and found[tag].description):
            found[tag] = each._replace(tag=tag, description=each.description.strip())
        if len(found) > limits.VOCABULARY:
            raise InputError(f"a vocabulary has over {limits.VOCABULARY:,} tags, the limit")
    if not found:
        raise InputError(f"{file}: it names no tag" if file else "no tag is named; give a name")
    return list(found.values())


def _parsed(line: object) -> Definition:
    if isinstance(line, Definition):
        return line
    if not isinstance(line, str):
        raise InputError(f"expected the name of a tag, not {type(line).__name__}")
    tag, *description = _DESCRIPTION.split(line, maxsplit=1)
    return Definition(tag, "", "".join(description))


def _read(path: Path) -> Iterator[Definition]:
    form = tables.FORMATS.get(suffix_of(path))
    if form in (None, "delimited"):
        with open_source(path) as source:
            text = source.read_text()
        lines = [_parsed(_BULLET.sub("", line)) for line in text.splitlines() if line.strip()]
        has_header = bool(lines) and lines[0].tag.strip().lower() in _COLUMNS["tag"]
        # A spreadsheet saves a plain list of names as a table of one column, without a header.
        if form is None or not (has_header or any(_SEPARATOR.search(line.tag) for line in lines)):
            yield from lines[has_header:]
            return
    for rows in tables.read_table_file(path, Columns(required=("tag",), usual=_COLUMNS)):
        for tag, kind, description, implies in zip(*map(rows.field, _COLUMNS), strict=True):
            kind = kind.strip().lower()
            yield Definition(tag, kind * (kind in KINDS), description, tuple(parse_labels(implies)))
