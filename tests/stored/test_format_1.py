"""What version 1.0 stored opens whole in every later version. Never remake `format-1/`."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import fabula


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "stored")


def test_a_model_gives_the_scores_that_it_gave(stored):
    for text, then in json.loads((stored / "model-results.json").read_bytes()).items():
        now = fabula.tag(text, model=stored / "model", genres=True)
        tags = {tag["tag"]: tag["score"] for tag in then["tags"]}
        genres = {genre["genre"]: genre["score"] for genre in then["predicted_genres"]}
        assert dict(zip(now.names, now.scores, strict=True)) == pytest.approx(tags, abs=2e-4)
        assert now.genres == pytest.approx(genres, abs=2e-4)


@pytest.mark.parametrize("model", [None, "model"], ids=["as it was", "with another model"])
def test_a_library_holds_all_that_it_was_given(stored, model):
    then = json.loads((stored / "library-contents.json").read_bytes())
    with fabula.Library(stored / "library.db", model and stored / model) as library:
        assert library.similar("Dracula", 1, by="plot")[0].id
        rows = json.loads(json.dumps([row for batch in library.export() for row in batch]))
        assert [{name: row[name] for name in then["stories"][0]} for row in rows] == then["stories"]
        assert library.verdicts("dracula") == {"gothic": True, "cult": False}
        assert library.index.comparer.weights.blend == then["calibration"]["blend"]
        assert library.setting("calibration.default") == then["calibration"]
        assert fabula.analyze(library.story("night-audit"), library=library).cast.characters


def test_a_library_takes_more(stored, examples):
    with fabula.Library(stored / "library.db") as library:
        added = library.add([examples / "catalogue.csv", fabula.Story("A widow returns.", "new")])
        assert (added.new, added.updated, len(library)) == (1, 6, 12)


def test_the_tags_in_an_nfo_file_can_be_undone(run, stored):
    nfo = stored / "films" / "Dracula" / "movie.nfo"
    lines = nfo.read_text().splitlines(keepends=True)
    assert '  <fabula version="1" prefix="fabula:">gothic</fabula>\n' in lines
    assert run("media", "undo", stored / "films").exit_code == 0
    assert nfo.read_text() == "".join(line for line in lines if "fabula" not in line)


def test_a_library_gains_the_new_tags_and_keeps_its_taxonomy(stored):
    with closing(sqlite3.connect(stored / "library.db")) as file:
        then = json.loads(
            file.execute("SELECT value FROM settings WHERE name = 'taxonomy'").fetchone()[0]
        )
    with fabula.Library(stored / "library.db") as library:
        assert "vampires" in library.entry("dracula").tags
        assert library.setting("taxonomy") == then
        assert fabula.story_type("A vampire stalks a castle at night.", library).name
        assert library.search(tags="violence")  # which only MPST's model has
