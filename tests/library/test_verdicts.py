import csv
import json
import sqlite3
from contextlib import closing

import pytest

import fabula
from fabula.story import Story

VERDICTS = {"gothic": True, "comedy": False, "=odd, but mine": True}


@pytest.fixture
def judged(library, plots):
    library.add(Story(plots["dracula"], "d", "Dracula"))
    for tag, accepted in VERDICTS.items():
        library.judge("d", tag, accepted)
    return library


def rows_of(library):
    return [row for batch in library.export_verdicts() for row in batch]


def test_a_verdict_is_changed_and_undone(judged):
    judged.judge("d", " Gothic ", False)
    judged.judge("d", "comedy", None)
    assert judged.verdicts("d") == {"gothic": False, "=odd, but mine": True}


def test_a_verdict_adds_its_story_once(library, script):
    ids = {library.judge(fabula.read(script), tag, True) for tag in ("comedy", "mystery")}
    assert ids == {"night-audit"} and len(library) == 1
    assert rows_of(library)[0]["synopsis"] == fabula.read(script).text


@pytest.mark.parametrize(("story", "tag"), [("nobody", "cult"), (Story("A tale."), "N/A")])
def test_a_bad_verdict_makes_no_library(library, story, tag):
    with pytest.raises(fabula.FabulaError, match=r"no story has the id|no tag at all"):
        library.judge(story, tag, True)
    assert not library.path.exists()


def test_verdicts_survive_an_update_and_go_with_their_story(judged, plots):
    judged.add(Story(plots["dracula"] + " They all go home.", "d"))
    assert judged.verdicts("d") == VERDICTS
    judged.remove("d")
    judged.add(Story(plots["dracula"], "d"))
    assert judged.verdicts("d") == {}


def test_verdicts_follow_a_file_that_is_given_an_id(library, script, table):
    library.judge(fabula.read(script), "comedy", True)
    library.add(script, metadata=table("facts.csv", ["file", "id"], [script.name, "tt1"]))
    assert library.verdicts("tt1") == {"comedy": True}


def test_verdicts_stay_with_their_story_when_a_table_is_sorted(library, plots, table):
    rows = [["Dracula", plots["dracula"]], ["Alice", plots["alice-in-wonderland"]]]
    library.add(table("films.csv", ["title", "plot"], *rows))
    library.judge("1", "gothic", True)
    library.add(table("films.csv", ["title", "plot"], *reversed(rows)))
    assert [(row["title"], row["tags"]) for row in rows_of(library)] == [("Dracula", ("gothic",))]
    assert library.search(title="Alice")


@pytest.mark.parametrize("kind", ["csv", "jsonl", "parquet"])
def test_an_export_carries_verdicts(judged, run, tmp_path, kind):
    run("library", "export", "--library", judged.path, "-o", file := tmp_path / f"all.{kind}")
    with fabula.Library(tmp_path / "copy.db") as copy:
        copy.add(file)
        assert copy.verdicts("d") == VERDICTS


def test_a_library_without_the_table_opens_unchanged_and_gains_it(judged):
    with closing(sqlite3.connect(judged.path)) as file:
        file.execute("DROP TABLE verdicts")
        with fabula.Library(judged.path) as old:
            assert (old.verdicts("d"), rows_of(old), old.story("d").title) == ({}, [], "Dracula")
            assert not file.execute("PRAGMA table_info(verdicts)").fetchall()
            old.judge("d", "cult", True)
            assert old.verdicts("d") == {"cult": True}


def test_exported_tags_are_the_given_and_the_accepted_less_the_rejected(library, plots, table):
    library.add(table("t.csv", ["id", "plot", "tags"], ["d", plots["dracula"], "cult, comedy"]))
    library.judge("d", "comedy", False)
    library.judge("d", "gothic", True)
    (row,) = rows_of(library)
    assert (row["tags"], row["rejected"]) == (("cult", "gothic"), ("comedy",))


@pytest.mark.parametrize("kind", ["csv", "jsonl", "parquet"])
def test_train_and_evaluate_read_the_verdicts(judged, plots, script, run, tmp_path, kind):
    texts = list(plots.values())
    for number in range(20):
        story = Story(f"{texts[number % len(texts)]} Day {number} ends.", f"s{number}")
        judged.judge(story, "murder" if number % 2 else "romantic", True)
    judged.judge(fabula.read(script), "comedy", True)
    judged.judge(Story(texts[0], "refused"), "murder", False)
    run("library", "verdicts", "--library", judged.path, "-o", file := tmp_path / f"v.{kind}")

    quality = json.loads(run("evaluate", file, "--format", "json").stdout)
    assert (quality["split"], quality["stories"], quality["unlabelled"]) == ("all", 23, 0)
    assert {"gothic", "=odd, but mine"} <= {t["tag"] for t in quality["tags"] if t["support"]}
    method = [] if kind == "csv" else ["--method", "frequent"]
    assert run("train", file, "-o", tmp_path / "model", *method).exit_code == 0
    with fabula.Library(judged.path, tmp_path / "model") as library:
        assert "murder" in library.index.comparer.tags and len(library.index.comparer.tags) < 9
        assert library.verdicts("d") == VERDICTS


def test_a_spreadsheet_runs_no_cell_of_the_verdicts(library, run):
    library.judge(Story("@home they wait.", "=id", "=1+1"), "=tag", True)
    table = run("library", "verdicts", "--library", library.path).stdout
    assert {cell[0] for cell in list(csv.reader(table.splitlines()))[1] if cell} == {"'", "["}


def test_without_verdicts_the_command_says_how_to_give_some(library, run, tmp_path):
    library.add(Story("A tale."))
    outcome = run("library", "verdicts", "--library", library.path, "-o", tmp_path / "v.csv")
    assert outcome.exit_code == 1 and "fabula serve" in outcome.stderr
    assert not (tmp_path / "v.csv").exists()


def test_a_verdict_decides_the_tag_filter(judged):
    best = judged.entry("d").tags[0]
    judged.judge("d", best, False)
    assert not judged.search(tags=best) and judged.search(tags=["=odd, but mine"])


def test_an_accepted_tag_is_found_by_those_that_it_implies(library, plots):
    library.add(Story(plots["alice-in-wonderland"], "a"))
    library.judge("a", "heist", True)
    assert [entry.id for entry in library.search(tags="crime")] == ["a"]
    library.judge("a", "crime", False)
    assert not library.search(tags="crime")


def test_a_story_keeps_its_none_until_a_tag_is_accepted(library, plots, table):
    library.add(table("films.csv", ["id", "plot", "tags"], ["d", plots["dracula"], "none"]))
    library.judge("d", "comedy", False)
    assert rows_of(library)[0]["tags"] == ("none",)
    library.judge("d", "gothic", True)
    assert rows_of(library)[0]["tags"] == ("gothic",)
