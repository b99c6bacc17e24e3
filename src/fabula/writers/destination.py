"""Where results go: a file that appears only when it is whole, or standard output."""

import gzip
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from fabula.files import reporting_failure, write_atomically


@contextmanager
def open_destination(path: Path | None) -> Iterator[BinaryIO]:
    if path is None:
        with reporting_failure("standard output"):
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
    elif path.suffix.lower() == ".gz":
        # No name and no time in the header, so that the same results give the same bytes.
        with write_atomically(path) as stream, gzip.GzipFile("", "wb", 6, stream, 0) as zipped:
            yield cast("BinaryIO", zipped)
    else:
        with write_atomically(path) as stream:
            yield stream
