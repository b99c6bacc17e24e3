"""Reading files as the commands do."""

import pytest

from fabula.readers import decoding
from fabula.readers.decoding import open_source
from fabula.readers.tables import read_table
from fabula.readers.tables.columns import Columns


@pytest.fixture(scope="session")
def read_rows():
    """A table's (id, title, text) rows. Keywords choose columns."""

    def read_rows(path, encoding=None, **chosen):
        with open_source(path, encoding) as source:
            return [
                row
                for rows in read_table(source, Columns(chosen))
                for row in zip(rows.ids, rows.titles, rows.texts, strict=True)
            ]

    return read_rows


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def small_blocks(monkeypatch):
    """Blocks of 64 bytes, so that a small file has rows that straddle them."""
    monkeypatch.setattr(decoding, "_BLOCK_BYTES", 64)
