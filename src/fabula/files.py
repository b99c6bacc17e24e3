"""Writing a file so that it is whole or not there at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from fabula.errors import OutputError


@contextmanager
def write_atomically(path: Path) -> Iterator[BinaryIO]:
    """Open a draft that takes the place of `path` only if the block ends well."""
    with reporting_failure(path):
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            with path.open("wb") as stream:
                yield stream
            return
        with suppress(FileNotFoundError):
            path.stat()  # of a loop of links, `resolve` raises no OSError
        target = path.resolve()
        draft = draft_beside(target)
        try:
            with draft.open("xb") as stream:
                if target.exists():
                    shutil.copymode(target, draft)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def draft_beside(path: Path) -> Path:
    """A hidden, unused name on the same file system, from which a rename is atomic."""
    return path.with_name(f".{path.name[:40]}.{secrets.token_hex(4)}.part")


@contextmanager
def reporting_failure(path: Path | str) -> Iterator[None]:
    """Turn the system's errors in writing `path` into an `OutputError`."""
    try:
        yield
    except BrokenPipeError:
        raise  # the reader has had enough, which is no failure to report
    except OSError as error:
        raise OutputError(
            f"{path}: cannot write ({error.strerror or error}); "
            "check that its folder exists, is writable and has room"
        ) from error
