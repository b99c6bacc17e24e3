"""Paths and bytes in, stories out."""

from os import PathLike
from pathlib import Path

from fabula.readers import tables
from fabula.readers.decoding import Source, open_source, stem_of, suffix_of
from fabula.story import Story

STORY_SUFFIXES = frozenset({".txt", ".text", ".md"})
"""The story files that are picked up from a folder. A file named outright may have any."""

_OTHER_FORMATS = frozenset({".doc", ".docx", ".epub", ".ods", ".odt", ".pdf", ".rtf", ".xls"})


def read(path: str | PathLike[str], encoding: str | None = None) -> Story:
    """Read the story in a file. Its id is the file's name without the extension."""
    with open_source(Path(path), encoding) as source:
        return read_story(source)


def read_story(source: Source) -> Story:
    suffix = suffix_of(source.name)
    if suffix in tables.FORMATS:
        raise source.error("this is a table of stories; give a file that holds one story")
    if suffix in _OTHER_FORMATS:
        raise source.error(f"{suffix} files are not read; save it as plain text, CSV or xlsx")
    return Story(source.read_text(), stem_of(source.name))
