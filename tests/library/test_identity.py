"""Which story is which, and what an update keeps."""

import shutil
from dataclasses import replace

import pytest

import fabula
from fabula import FabulaError, Story

GHOST = "A ghost haunts the old house, and the frightened family flees into the night."
HEIST = "Three thieves plan to rob a bank, but the police are waiting for them inside."
LOVE = "A shy teacher falls in love with a singer, and they marry in the spring."


def ids(library):
    return [entry.id for entry in library.entries]


@pytest.fixture
def drafts(tmp_path):
    paths = [tmp_path / folder / "draft.txt" for folder in "ab"]
    for path, text in zip(paths, (GHOST, HEIST), strict=True):
        path.parent.mkdir()
        path.write_text(text)
    return paths


@pytest.mark.parametrize("given_as", [str, fabula.read])
def test_files_of_one_name_stay_apart_and_keep_their_ids(library, drafts, given_as):
    library.add(map(given_as, drafts))
    drafts[1].write_text(LOVE)
    added = library.add(map(given_as, reversed(drafts)))
    assert (added.new, added.updated) == (0, 2)
    rows = [row for batch in library.export() for row in batch]
    assert [(row["id"], row["synopsis"]) for row in rows] == [("draft", GHOST), ("draft-2", LOVE)]


def test_a_file_is_the_same_by_any_path(library, drafts, monkeypatch):
    library.add(drafts[0])
    monkeypatch.chdir(drafts[1].parent)
    assert library.add("../a").updated == 1


def test_tables_without_ids_stay_apart(library, table):
    one, other = table("one.csv", ["plot"], [GHOST]), table("other.csv", ["plot"], [HEIST], [LOVE])
    for _ in range(2):
        library.add([one, other])
        assert ids(library) == ["1", "other-1", "2"]


def test_a_blank_id_is_no_real_id(library, table):
    films = table("films.csv", ["id", "plot"], ["", GHOST], ["1", HEIST], ["01", LOVE])
    for _ in range(2):
        library.add(films)
        assert ids(library) == ["films-1", "1", "01"]


def test_a_made_id_gives_way_to_a_given_one(library, drafts):
    library.add(drafts[0])
    added = library.add(Story(LOVE, "draft"))
    assert (ids(library), added.renamed) == (["draft-2", "draft"], 1)
    assert library.add(drafts[0]).updated == 1


def test_an_id_set_on_a_file_counts_as_given(library, drafts):
    library.add(replace(fabula.read(path), id="x") for path in drafts)
    assert ids(library) == ["x"]


def test_stories_without_ids_are_known_by_their_text(library):
    library.add([Story(GHOST), Story(HEIST), Story(GHOST), Story(LOVE)])
    assert ids(library) == ["story", "story-2", "story-3"]


@pytest.mark.parametrize("lacking", ["", "N/A"])
def test_an_update_keeps_what_it_lacks(library, table, lacking):
    header = ["id", "title", "year", "genres", "tags", "plot"]
    library.add(
        table("a.csv", header, ["7", "Boo", "1999.0", "Horror|Science Fiction", "x", GHOST])
    )
    before = library.entries[0]
    library.add(table("b.csv", ["id", "title", "plot"], ["7", "Boo!", lacking]))
    assert library.entries == [before._replace(title="Boo!")]
    assert (before.year, before.genres, before.genres_predicted) == (
        1999,
        ("horror", "sci-fi"),
        False,
    )


def test_a_row_that_moved_inherits_nothing(library, table):
    header, ghost, heist = ["title", "year", "plot"], ["Boo", "1999", GHOST], ["Job", "", HEIST]
    library.add(table("films.csv", header, ghost, heist))
    library.add(table("films.csv", header, heist, ghost))
    assert [(entry.title, entry.year) for entry in library.entries] == [
        ("Job", None),
        ("Boo", 1999),
    ]


def test_a_bad_table_adds_nothing_and_stops_no_other(library, table, monkeypatch):
    monkeypatch.setattr("fabula.readers.decoding._BLOCK_BYTES", 200)
    bad = table("bad.csv", ["id", "plot"], *([n, GHOST] for n in range(20)), ["x", "y", "z"])
    errors = []
    added = library.add(
        [bad, table("good.csv", ["id", "plot"], ["a", LOVE])], on_error=errors.append
    )
    assert (ids(library), added.new, len(errors)) == (["a"], 1, 1)


def test_a_story_that_cannot_be_judged_is_kept_and_marked(library):
    assert library.add(Story("", "blank")).skipped == {"no text": 1}
    assert (library.entries[0].skipped, library.entries[0].tags) == ("no text", ())


def test_removing_takes_all_or_none(library):
    library.add([Story(GHOST, "a"), Story(HEIST, "'; DROP TABLE stories; --")])
    with pytest.raises(FabulaError, match="'c'"):
        library.remove("a", "c")
    library.remove("'; DROP TABLE stories; --")
    assert (ids(library), len(library.index.profiles)) == (["a"], 1)


@pytest.mark.parametrize(
    "name", ["night-audit.fountain", "screenplays\\Night-Audit.fountain", "night-audit"]
)
def test_metadata_joins_a_script_to_its_synopsis(library, table, script, name):
    library.add([Story(HEIST, "tt1", "The Audit"), script])
    index = table("index.csv", ["file", "imdb_id", "year"], [name, "tt1", "2001"])
    library.add(script, metadata=index)
    library.add(script)
    (entry,) = library.entries
    assert (entry.id, entry.title, entry.year) == ("tt1", "The Audit", 2001)
    assert entry.has_synopsis and entry.has_script


def test_metadata_in_a_folder_is_not_one_of_its_stories(library, table, script):
    index = table("scripts/index.csv", ["file", "title"], [script.name, "Audit"])
    shutil.copy(script, index.parent)
    library.add(index.parent, metadata=index)
    assert [entry.title for entry in library.entries] == ["Audit"]


def test_one_row_of_metadata_does_not_make_two_drafts_one(library, table, drafts):
    library.add(drafts, metadata=table("index.csv", ["file", "id"], ["draft.txt", "x"]))
    assert ids(library) == ["x", "draft"]


def test_metadata_describes_a_tables_rows_by_id(library, table):
    films = table("films.csv", ["id", "year", "genres"], ["1", "1950-03-01", "War"])
    library.add(table("a.csv", ["id", "plot"], ["1", GHOST], ["2", GHOST]), metadata=films)
    library.add(table("b.csv", ["plot"], [GHOST]), metadata=films)
    facts = [(entry.year, entry.genres_predicted) for entry in library.entries]
    assert facts == [(1950, False), (None, True), (None, True)]


def test_metadata_without_a_key_is_refused(library, table, script):
    with pytest.raises(FabulaError, match="no 'file or id' column"):
        library.add(script, metadata=table("index.csv", ["title", "year"], ["Heat", "1995"]))
    assert not library.path.exists()


def test_subtitles_do_not_replace_a_screenplay(library, examples, script):
    subtitles = fabula.read(examples / "screenplays" / "the-last-crossing-storm.srt")
    library.add(replace(story, id="x") for story in (fabula.read(script), subtitles))
    assert next(library.export())[0]["fabula"]["script"]["form"] == "fountain"
