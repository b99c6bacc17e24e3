"""Finding stories, their neighbours, and the weights that rank them."""

import shutil
from itertools import combinations

import pytest

import fabula
from fabula import FabulaError, Library, Story
from fabula.library.pairs import read_pairs, read_ratings
from fabula.tagging.vocabulary import shipped_vocabulary


@pytest.fixture
def films(library, table, plots):
    facts = [
        ("Alice", 1865, "Fantasy", "tea"),
        ("Dracula", 1897, "", "Tea, bats"),
        ("Pride & Préjudice", 1813, "Romance|Documentary", ""),
        ("Dracula", 1844, "Adventure", ""),
        ("The Hound", "", "Mystery", ""),
    ]
    names = [
        "alice-in-wonderland",
        "dracula",
        "pride-and-prejudice",
        "the-count-of-monte-cristo",
        "the-hound-of-the-baskervilles",
    ]
    rows = ([n, *facts[n], plots[name]] for n, name in enumerate(names))
    library.add(table("films.csv", ["id", "title", "year", "genres", "tags", "plot"], *rows))
    return library


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"title": "prejudice PRIDE"}, "2"),
        ({"title": "%"}, ""),
        ({"tags": "Tea"}, "01"),
        ({"tags": ["tea", "bats"]}, "1"),
        ({"tags": "romantic", "year": (None, 1820)}, "2"),
        ({"genres": "horror"}, "1"),
        ({"genres": "Documentary"}, "2"),
        ({"year": 1897}, "1"),
        ({"year": (1844, None)}, "013"),
        ({"ids": ["4", "0", "other"]}, "04"),
        ({"ids": []}, ""),
    ],
)
def test_filters_choose_among_stories_and_among_neighbours(films, plots, filters, expected):
    assert [entry.id for entry in films.search(**filters)] == list(expected)
    matches = films.similar(Story(plots["the-war-of-the-worlds"]), **filters)
    assert {match.id for match in matches} == set(expected)


def test_a_story_is_found_by_id_title_or_title_and_year(films):
    names = ("2", "pride prejudice", "Dracula (1844)")
    assert [films.similar(name)[0].query for name in names] == ["2", "2", "3"]
    with pytest.raises(FabulaError, match=r"1 = Dracula \(1897\), 3 = Dracula \(1844\)"):
        films.similar("dracula")
    with pytest.raises(FabulaError, match="did you mean 4 = The Hound"):
        films.similar("hound")


def test_a_story_without_a_title_goes_by_its_id(library, script):
    library.add([Story("", "the-lost-one"), script])
    assert library.similar("The Lost One")[0].query == "the-lost-one"


def test_neighbours_agree_with_comparisons_and_with_the_search_for_all(films):
    matches = films.similar("1")
    assert sorted(match.id for match in matches) == list("0234")
    for match in matches:
        pair = films.compare("1", match.id)
        assert (pair.similarity, pair.parts) == (
            pytest.approx(match.similarity, abs=2e-4),
            match.parts,
        )
        assert set(match.parts) == {"plot", "themes", "tags", "genre", "emotion"}
    every = [match for batch in films.similar_to_all() for match in batch]
    assert [match.id for match in every if match.query == "1"] == [match.id for match in matches]


def test_a_file_in_the_library_is_not_its_own_neighbour(films, tmp_path, plots):
    draft = tmp_path / "draft.txt"
    draft.write_text(plots["dracula"])
    films.add(draft)
    (tmp_path / "moved").mkdir()
    moved = fabula.read(shutil.copy(draft, tmp_path / "moved"))
    draft.write_text(plots["dracula"] + " The end.")
    for query in (draft, fabula.read(draft), moved, "draft"):
        found = [match.id for match in films.similar(query)]
        assert (found[0], len(found)) == ("1", 5)


def test_a_namesake_of_the_query_is_a_neighbour(library, plots):
    library.add(Story(plots["dracula"], "draft"))
    query = Story(plots["alice-in-wonderland"], "draft", source="draft.txt")
    assert [match.id for match in library.similar(query)] == ["draft"]


def test_a_story_alone_has_no_neighbour(library, script):
    library.add(script)
    assert library.similar(script) == []


def test_a_query_that_lacks_a_signal_says_so(films):
    assert [match.skipped for match in films.similar(Story(""))] == ["no text"]
    assert "no screenplay" in films.compare("0", "1", by="paper").skipped


@pytest.mark.parametrize("by", ["overall", "characters", "paper"])
def test_a_script_with_one_speaker_compares(library, tmp_path, script, by):
    monologue = tmp_path / "alone.fountain"
    monologue.write_text("INT. ROOM - DAY\n\nShe waits by the door.\n\nANN\nNobody is coming.\n")
    result = library.compare(monologue, script, by)
    assert all(0 <= value <= 1 for value in (result.similarity, *result.parts.values()))


def test_calibration_is_kept_until_it_is_reset(films, monkeypatch):
    pairs = list(combinations("01234", 2))
    shipped = films.index.comparer.weights
    result = films.calibrate([(a, b, float(a == "0")) for a, b in pairs])
    monkeypatch.setattr("fabula.similarity.profiles.VERSION", -1)
    with Library(films.path) as again:
        assert again.index.comparer.weights == result.weights != shipped
        assert len(again.setting("calibration.default")["ratings"]) == 10
        again.reset_calibration()
    assert films.index.comparer.weights == shipped


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1", "5", "3,5", "", "N/A", "2.0"], [0, 1, 0.625, 0.25]),
        (["Yes", "no", "OK", "NOT_OK", "TRUE", "false"], [1, 0] * 3),
        (["0", "1"], [0, 1]),
    ],
)
def test_ratings_come_on_any_usual_scale(table, cells, expected):
    path = table("ratings.csv", ["A", "B", "Rating"], *(["007", "y", cell] for cell in cells))
    assert read_ratings(path) == [("007", "y", rating) for rating in expected]


@pytest.mark.parametrize("cell", ["0", "7", "maybe", "inf"])
def test_a_rating_off_the_scale_is_refused_by_row(table, cell):
    with pytest.raises(FabulaError, match="row 2 is rated"):
        read_ratings(table("ratings.csv", ["a", "b", "rating"], ["x", "y", 4], ["x", "z", cell]))


def test_pairs_may_name_files_beside_their_table(table, tmp_path):
    (tmp_path / "draft.txt").touch()
    path = table("pairs.csv", ["a", "b"], ["draft.txt", "Heat"])
    assert read_pairs(path) == [(tmp_path / "draft.txt", "Heat")]


def test_a_filter_finds_every_tag_of_a_report_and_those_that_they_imply(library, examples):
    library.add(examples / "synopses")
    for id in ("dracula", "treasure-island", "the-moonstone"):
        shown = [tag.tag for tag in fabula.analyze(library.story(id)).tags]
        assert list(library.entry(id).tags) == fabula.tag(library.story(id)).names == shown[:5]
        for tag in {name for t in shown for name in (t, *shipped_vocabulary()[t].implies)}:
            assert id in [entry.id for entry in library.search(tags=tag)]
    for tag, rows in library.snapshot.predicted_rows().items():
        assert len(library.search(tags=tag)) == len(rows)
