"""A table's stories and labels, in memory, for training and evaluation."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from fabula.errors import InputError
from fabula.labels import GENRES, parse_tags
from fabula.readers import read, tables
from fabula.readers.decoding import open_source, suffix_of
from fabula.readers.inputs import Inputs
from fabula.readers.many import raising
from fabula.readers.tables.columns import Columns
from fabula.story import Screenplay
from fabula.text.batch import Texts

_SYNONYMS = {
    "training": "train",
    "validation": "val",
    "valid": "val",
    "dev": "val",
    "testing": "test",
}


@dataclass(frozen=True)
class Corpus:
    ids: list[str]
    texts: Texts
    tags: list[list[str]]
    """`[NONE]` for a row that is said to have none."""
    genres: list[list[str]]
    splits: NDArray[np.object_]
    rejected: list[list[str]]
    """Tags that are known to be wrong."""

    def __len__(self) -> int:
        return len(self.texts)

    @property
    def labelled(self) -> NDArray[np.bool_]:
        return np.array([bool(row) for row in self.tags], bool)

    def where(self, mask: NDArray[np.bool_]) -> Self:
        rows = np.flatnonzero(mask).tolist()
        return type(self)(
            [self.ids[i] for i in rows],
            self.texts.take(mask),
            [self.tags[i] for i in rows],
            [self.genres[i] for i in rows],
            self.splits[mask],
            [self.rejected[i] for i in rows],
        )

    def split(self, name: str) -> Self:
        if not (mask := self.splits == _split_name(name)).any():
            found = ", ".join(sorted(filter(None, set(self.splits)))[:10]) or "none"
            raise InputError(f"no row is in the split {name!r} (found: {found}); try --split all")
        return self.where(mask)


def read_corpus(path: Path, columns: Columns, encoding: str | None = None) -> Corpus:
    """From a table, or from a folder of its partitions."""
    ids, texts, genres, rejected = [], [], [], []
    tags: list[list[str]] = []
    splits: list[str] = []
    columns = replace(columns, usual={**columns.usual, "rejected": ("rejected",)})
    for table in _tables_at(path):
        with open_source(table, encoding) as source:
            if suffix_of(table) not in tables.FORMATS:
                raise source.error(f"not a table; give a file ending in {' '.join(tables.FORMATS)}")
            for rows in tables.read_table(source, columns):
                ids += rows.ids
                texts.append(rows.texts)
                tags += map(parse_tags, rows.field("tags"))
                rejected += rows.labels("rejected")
                genres += rows.labels("genres")
                splits += map(_split_name, rows.field("split"))
    joined = Texts.of(text for batch in texts for text in batch)
    return Corpus(ids, joined, tags, genres, np.array(splits, np.object_), rejected)


def with_genres(corpus: Corpus, films: Path) -> Corpus:
    """Take each story's genres, of those in `GENRES`, from a table of ids and genres."""
    genres: dict[str, list[str]] = {}
    with open_source(films) as source:
        for rows in tables.read_table(source, Columns(required=("id", "genres"))):
            genres.update(zip(rows.ids, rows.labels("genres"), strict=True))
    known = [[name for name in genres.get(id, []) if name in GENRES] for id in corpus.ids]
    return replace(corpus, genres=known)


def with_scripts(corpus: Corpus, index: Path, folder: Path) -> tuple[Corpus, list[Screenplay]]:
    """The stories that have a screenplay, and those. `index` gives each id's `file` in `folder`."""
    files: dict[str, str] = {}
    with open_source(index) as source:
        for rows in tables.read_table(source, Columns({"text": "file"}, ("text", "id"))):
            files.update(zip(rows.ids, rows.field("text"), strict=True))
    scripted = corpus.where(np.isin(corpus.ids, list(files)))
    stories = [read(folder / files[id]) for id in scripted.ids]
    scripts = [story for story in stories if isinstance(story, Screenplay)]
    return scripted.where(np.array([isinstance(s, Screenplay) for s in stories], bool)), scripts


def _tables_at(path: Path) -> list[Path]:
    inputs = Inputs([str(path)], raising, suffixes=frozenset(tables.FORMATS))
    return [*map(Path, inputs.files)]


def _split_name(cell: str) -> str:
    name = cell.strip().lower()
    return _SYNONYMS.get(name, name)
