"""`fabula similar`, `compare` and `calibrate`."""

import json
import subprocess
import sys
from itertools import combinations

import pyarrow.parquet
import pytest

from fabula.similarity import signals


def records(outcome):
    return [json.loads(line) for line in outcome.stdout.splitlines()]


@pytest.fixture
def filled(run, examples):
    inputs = (examples / name for name in ("catalogue.csv", "screenplays", "synopses"))
    assert run("library", "add", *inputs).exit_code == 0


@pytest.mark.parametrize("words", ["similar", "similar x --all", "compare x", "calibrate"])
def test_missing_or_spare_stories_are_wrong_usage(run, words):
    assert run(*words.split()).exit_code == 2


def test_each_query_keeps_its_place_and_a_bad_one_stops_none(run, filled, examples):
    file = examples / "synopses" / "dracula.txt"
    outcome = run(
        "similar", "A Christmas Carol", "005", "nothing", file, "-k", 2, "--format", "jsonl"
    )
    found = records(outcome)
    assert [record["query"] for record in found] == ["004", "004", "005", "dracula", "dracula"]
    assert all(record["id"] != record["query"] for record in found)
    assert found[0]["similarity"] >= found[1]["similarity"]
    assert found[2]["skipped"] == "not English"
    assert outcome.exit_code == 1
    assert "'nothing'" in outcome.stderr


def test_the_table_says_why(run, filled):
    text = run("similar", "Night Audit", "--by", "characters").stdout
    assert all(part in text for part in ("Like Night Audit", "[the-last-crossing]", "plot 0."))
    assert "both: " in run("similar", "dracula").stdout


def test_all_neighbours_come_from_the_allowed_ids(run, filled, tmp_path):
    (tmp_path / "ids.txt").write_text("001\r\n002\r\n")
    run("similar", "--all", "--ids", tmp_path / "ids.txt", "-o", tmp_path / "all.parquet")
    table = pyarrow.parquet.read_table(tmp_path / "all.parquet").to_pydict()
    assert set(table["id"]) == {"001", "002", None}
    assert len(set(table["query"])) == 50


def test_no_neighbour_gives_a_header_and_a_note(run, filled):
    outcome = run("similar", "001", "--year", "2999", "--format", "csv")
    assert (outcome.exit_code, len(outcome.stdout.splitlines())) == (0, 1)
    assert "No neighbour" in outcome.stderr


def test_a_query_in_the_library_loads_no_model(filled):
    code = """
import sys
from fabula.cli.commands import fabula
fabula(["similar", "A Christmas Carol", "--tag", "murder"], standalone_mode=False)
assert not {"numba", "pyarrow", "fabula.tagging"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


def test_two_files_compare_without_a_library(run, examples, default_library):
    files = (
        examples / "synopses" / "dracula.txt",
        examples / "screenplays" / "night-audit.fountain",
    )
    (record,) = records(run("compare", *files, "--format", "jsonl"))
    assert (record["a"], record["b"]) == ("dracula", "night-audit")
    assert set(record["parts"]) == set(signals.SIGNALS) - {"characters"}
    assert not default_library.exists()


def test_pairs_keep_their_order_and_an_unknown_story_is_named_once(run, filled, tmp_path):
    (tmp_path / "pairs.csv").write_text("a,b\n003,dracula\nx,001\nx,002\n001,006\n")
    outcome = run("compare", "--pairs", tmp_path / "pairs.csv", "--format", "jsonl")
    assert [(r["a"], "skipped" in r) for r in records(outcome)] == [("003", False), ("001", True)]
    assert (outcome.exit_code, outcome.stderr.count("'x'")) == (1, 1)


def test_calibration_changes_similarities_until_it_is_reset(run, filled, tmp_path):
    pairs = combinations(["001", "002", "003", "004", "dracula", "night-audit"], 2)
    rows = "".join(f"{a},{b},{'yes' if a == '001' else 'no'}\n" for a, b in pairs)
    (ratings := tmp_path / "ratings.csv").write_text(f"a,b,rating\n{rows}")
    before = run("compare", "001", "002").stdout
    assert "Agreement" in run("calibrate", ratings).stdout
    (report,) = records(run("calibrate", ratings, "--format", "json"))
    assert report["pairs"] == 15
    assert run("compare", "001", "002").stdout != before
    assert "needs 10 pairs" in run("calibrate", ratings, "--method", "paper").stderr
    run("calibrate", "--reset")
    assert run("compare", "001", "002").stdout == before


def test_a_query_with_another_model_leaves_the_library_as_it_was(
    run, examples, tmp_path, default_library
):
    run("library", "add", examples / "synopses")
    run("taxonomy", "--clusters", 3)
    run("train", examples / "tagged.csv", "--method", "frequent", "-o", tmp_path / "model")
    before = default_library.read_bytes()
    listed = run("library", "list", "--model", tmp_path / "model")
    assert listed.stdout != run("library", "list").stdout
    assert run("similar", "dracula", "--model", tmp_path / "model").exit_code == 0
    assert default_library.read_bytes() == before
