"""A command's inputs (files, folders, standard input) as one stream of batches."""

import logging
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from fabula import limits
from fabula.errors import InputError
from fabula.readers import STORY_SUFFIXES, read_story, tables
from fabula.readers.decoding import Source, open_source, reporting_failure, suffix_of
from fabula.readers.tables.columns import Columns
from fabula.story import Story

if TYPE_CHECKING:
    from fabula.readers.tables.rows import Rows
    from fabula.text.batch import Texts

Batch: TypeAlias = "Rows | list[Story]"

STANDARD_INPUT = "-"

log = logging.getLogger("fabula")


@dataclass
class Inputs:
    """The files behind a command's arguments. A bad one is reported, and the rest go on."""

    arguments: Sequence[str]
    on_error: Callable[[InputError], None]
    encoding: str | None = None
    suffixes: frozenset[str] = STORY_SUFFIXES.union(tables.FORMATS)

    def __post_init__(self) -> None:
        self.files = [file for argument in self.arguments for file in self._expand(argument)]
        self.bytes_read = 0

    @property
    def size(self) -> int:
        return sum(map(_size, self.files))

    def batches(self, columns: Columns) -> Iterator[Batch]:
        """Tables' rows and files' stories, in order."""
        stories: list[Story] = []
        flushed = 0
        for name in self.files:
            before = self.bytes_read
            is_table = suffix_of(name) in tables.FORMATS
            if stories and (is_table or before - flushed > limits.MEGABYTE):
                yield stories
                stories, flushed = [], before
            try:
                if is_table:
                    yield from self._rows(name, columns)
                else:
                    with self.open(name) as source:
                        stories.append(read_story(source))
            except InputError as error:
                self.on_error(error)
            self.bytes_read = before + _size(name)
        if stories:
            yield stories

    def open(self, name: str) -> AbstractContextManager[Source]:
        return open_input(name, self.encoding)

    def _rows(self, name: str, columns: Columns) -> Iterator["Rows"]:
        before = self.bytes_read
        if len(self.files) > 1 and Path(name).is_file():
            with self.open(name) as source:  # so that half a bad table never joins good results
                source.quiet = True
                for _ in tables.read_table(source, columns):
                    pass
        with self.open(name) as source:
            for rows in tables.read_table(source, columns):
                self.bytes_read = before + (source.raw.tell() if source.raw.seekable() else 0)
                yield rows

    def _expand(self, argument: str) -> list[str]:
        if argument == STANDARD_INPUT or not os.path.isdir(argument):  # noqa: PTH112
            return [argument]
        found = sorted(self._walk(argument))
        wanted = [str(path) for path in found if suffix_of(path) in self.suffixes]
        if not wanted:
            kinds = " ".join(sorted(self.suffixes))
            self.on_error(InputError(f"{argument}: the folder has no file to read ({kinds})"))
        elif len(wanted) < len(found):
            log.info(f"{argument}: files of other kinds left out: {len(found) - len(wanted):,}")
        return wanted

    def _walk(self, folder: str) -> Iterable[Path]:
        def unreadable(error: OSError) -> None:
            self.on_error(InputError(f"{error.filename}: {error.strerror}; check its rights"))

        for parent, folders, names in os.walk(folder, onerror=unreadable):
            folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
            # Hidden files, and the lock files that Office leaves beside an open document.
            yield from (Path(parent, name) for name in names if not name.startswith((".", "~$")))


def parts_of(
    batch: Batch,
) -> tuple["Texts", Sequence[str | None], Sequence[str | None], Sequence[Story]]:
    """A batch's texts, ids and titles, and its stories unless it is of a table's rows."""
    from fabula.text.inputs import names_of, texts_of

    if isinstance(batch, list):
        return texts_of(batch), *names_of(batch), batch
    return batch.texts, batch.ids, batch.titles, ()


@contextmanager
def open_input(name: str, encoding: str | None) -> Iterator[Source]:
    """Open a file, or standard input."""
    if name == STANDARD_INPUT:
        with reporting_failure("stdin"):
            yield Source("stdin", sys.stdin.buffer, encoding)
    else:
        with open_source(Path(name), encoding) as source:
            yield source


def _size(name: str) -> int:
    try:
        return Path(name).stat().st_size
    except OSError:
        return 0  # reported when it is opened
