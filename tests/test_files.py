import errno
import os

import pytest

from fabula.errors import OutputError
from fabula.files import write_atomically


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "out"
    path.write_bytes(b"old")
    return path


def test_the_file_changes_only_when_the_block_ends(old, tmp_path):
    with write_atomically(old) as stream:
        stream.write(b"new")
        stream.flush()
        assert old.read_bytes() == b"old"
    assert old.read_bytes() == b"new"
    assert list(tmp_path.iterdir()) == [old]


@pytest.mark.parametrize(
    ("cause", "seen"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "full"), OutputError)],
)
def test_a_failure_keeps_the_old_file_and_leaves_no_draft(cause, seen, old, tmp_path):
    with pytest.raises(seen), write_atomically(old) as stream:
        stream.write(b"half")
        raise cause
    assert old.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [old]


def test_a_private_file_stays_private(old):
    old.chmod(0o600)
    with write_atomically(old):
        pass
    assert old.stat().st_mode & 0o777 == 0o600


def test_a_link_is_written_through(old, tmp_path):
    link = tmp_path / "link"
    link.symlink_to(old)
    with write_atomically(link) as stream:
        stream.write(b"new")
    assert link.is_symlink()
    assert old.read_bytes() == b"new"


def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with write_atomically(pipe) as stream:
            stream.write(b"new")
        assert reader.read() == b"new"


@pytest.mark.parametrize("letter", ["a", "🎬"])
def test_the_longest_name_can_be_written(letter, tmp_path):
    path = tmp_path / (letter * (255 // len(letter.encode())))
    with write_atomically(path):
        pass
    assert path.is_file()


@pytest.mark.parametrize("name", ["missing/out", "out/inside", ".", "a" * 300, "loop"], ids=len)
def test_a_place_that_cannot_be_written_is_an_output_error(name, old, tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(OutputError, match="cannot write"), write_atomically(tmp_path / name):
        pass
