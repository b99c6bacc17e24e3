"""The file: what is refused, what survives, and who may use it at once."""

import os
import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

import fabula
from fabula import Library, Story
from fabula.errors import LibraryError, ModelError, OutputError
from fabula.library import database
from fabula.similarity import profiles

TEXT = "A ghost haunts the old house, and the frightened family flees into the night."

# Kills itself as SQLite starts its n-th statement, in a child for each n until one gets through.
_KILLED = f"""
import itertools, os, signal, sqlite3, sys
import fabula
stories = [fabula.Story({TEXT!r}, id) for id in "ab"]
folder, connect = sys.argv[1], sqlite3.connect
with fabula.Library(f"{{folder}}/whole") as library:
    library.add(stories)
for last in itertools.count():
    if not os.fork():
        statements = itertools.count()
        def traced(address, *options, **named):
            connection = connect(address, *options, **named)
            if address.startswith("file:"):
                connection.set_trace_callback(
                    lambda sql: next(statements) == last and os.kill(os.getpid(), signal.SIGKILL)
                )
            return connection
        sqlite3.connect = traced
        fabula.Library(f"{{folder}}/{{last}}.db").add(stories)
        os._exit(0)
    if os.wait()[1] != signal.SIGKILL:
        break
"""


def run_sql(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


@pytest.fixture
def path(library):
    library.add([Story(TEXT, "a"), Story(TEXT, "b")])
    library.close()
    return library.path


@pytest.fixture
def model(tmp_path):
    tagger = fabula.FrequentTagger().fit([TEXT] * 20, ["eerie, slow"] * 20)
    fabula.save_model(tagger, tmp_path / "model")
    return tmp_path / "model"


def test_the_file_says_what_it_is(path):
    marks = [run_sql(path, f"PRAGMA {name}") for name in ("journal_mode", "application_id")]
    assert marks == [[("wal",)], [(database.APPLICATION_ID,)]]


def test_reading_makes_no_file(default_library):
    with Library() as library:
        assert (len(library), library.entries, library.setting("x")) == (0, [], None)
        assert library.similar(Story(TEXT)) == []
    assert library.path == default_library
    assert not default_library.exists()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer"),
        (lambda path: run_sql(path, "PRAGMA application_id = 0"), "another program"),
        (lambda path: path.write_text("id,plot\n" * 99), "not a library"),
        (lambda path: path.write_text("\n"), "not a library"),
        (lambda path: path.write_bytes(path.read_bytes()[:40_000]), "damaged"),
    ],
)
def test_other_files_are_refused_by_name_and_left_alone(path, spoil, cause):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(LibraryError, match=f"films.db: .*{cause}"), Library(path) as library:
        library.add(Story(TEXT, "c"))
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_missing_profiles_are_noticed(path):
    run_sql(path, "DELETE FROM profiles WHERE number = 1")
    with pytest.raises(LibraryError, match="damaged"), Library(path) as library:
        library.similar("a")


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs kill -9")
def test_it_survives_being_killed_at_any_statement(tmp_path):
    subprocess.run([sys.executable, "-c", _KILLED, tmp_path], check=True)
    sizes = []
    for path in tmp_path.glob("*.db"):
        with Library(path) as library:
            sizes.append(len(library))
            library.add(Story(TEXT, "c"))
            assert len(library.similar("c")) == sizes[-1]
        assert run_sql(path, "PRAGMA integrity_check") == [("ok",)]
    assert len(sizes) > 20
    assert set(sizes) == {0, 2}


def test_a_reader_works_during_a_write_and_sees_it_afterwards(path):
    with Library(path) as reader, closing(sqlite3.connect(path)) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        writer.execute("UPDATE stories SET title = 'New'")
        assert reader.similar("a")[0].title is None
        with Library(path) as latecomer:
            assert len(latecomer) == 2
        writer.commit()
        assert reader.similar("a")[0].title == "New"


def test_writers_wait_their_turn(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "_PATIENCE", 0.001)

    def write(name):
        with Library(tmp_path / "shared.db") as library:
            for number in range(5):
                library.add(Story(TEXT, f"{name}{number}"))

    threads = [threading.Thread(target=write, args=name) for name in "abc"]
    for step in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            step(thread)
    with Library(tmp_path / "shared.db") as library:
        assert len(library.entries) == 15


@pytest.mark.parametrize("version", [profiles.VERSION, -1])
def test_a_read_only_library_answers_even_if_out_of_date(path, monkeypatch, version):
    before = path.read_bytes()
    monkeypatch.setattr(os, "access", lambda *_: False)  # modes do not bind root
    monkeypatch.setattr(profiles, "VERSION", version)
    with Library(path) as library:
        assert library.similar("a")[0].id == "b"
        with pytest.raises(OutputError, match="read-only"):
            library.remove("a")
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_new_profiles_drop_only_the_settings_that_depend_on_them(library, script, monkeypatch):
    library.add([script, Story(TEXT, "a")])
    library.set_setting("clusters", [1, 2])
    library.set_setting("mine", {"a": 1}, lasting=True)
    before = library.index.profiles.copy()
    run_sql(library.path, "UPDATE profiles SET profile = zeroblob(3)")
    monkeypatch.setattr(profiles, "VERSION", -1)
    assert (library.index.profiles == before).all()
    assert (library.setting("clusters"), library.setting("mine")) == (None, {"a": 1})


def test_a_library_remembers_its_model_and_follows_it(path, model):
    def tags(model=None):
        with Library(path, model) as library:
            return set(library.entries[0].tags)

    shipped = tags()
    assert tags(model) == tags() == {"eerie", "slow"}
    fabula.save_model(fabula.FrequentTagger().fit([TEXT] * 20, ["loud"] * 20), model)
    assert tags() == {"loud"}
    assert tags("shipped") == tags() == shipped


def test_without_its_model_a_library_answers_but_takes_nothing_new(path, model):
    with Library(path, model) as library:
        library.add(Story(TEXT, "c"))
    model.rename(model.with_name("moved"))
    with Library(path) as library:
        assert len(library.similar("a")) == 2
        with pytest.raises(ModelError, match="--model"):
            library.add(Story(TEXT, "d"))
    with pytest.raises(ModelError), Library(path, model) as library:
        library.similar("a")


def test_a_write_during_an_export_is_refused_and_not_lost(library):
    library.add(Story(TEXT, "a"))
    with pytest.raises(LibraryError, match="export"):
        for _ in library.export():
            library.remove("a")
