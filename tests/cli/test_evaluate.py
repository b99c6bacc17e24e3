import json

import pytest

import fabula
from fabula.tagging.models import save_model

TEXT = "A widow returns to the island."
TABLE = f"""plot,tags,split
{TEXT},a|b|c,test
{TEXT},A|z,Test
{TEXT},,test
{TEXT},z,val
"""


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    """A table, and two models that give every story the tags in their names."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "films.csv").write_text(TABLE)
    for name in ("abc", "xyz"):
        save_model(fabula.FrequentTagger().fit([TEXT] * 2, [list(name)] * 2), name)


@pytest.fixture
def figures(run):
    def figures(*options, table="films.csv"):
        outcome = run("evaluate", table, "--model", "abc", "--format", "json", *options)
        assert outcome.exit_code == 0
        return json.loads(outcome.stdout)

    return figures


def test_the_test_split_is_measured_by_default(figures):
    found = figures()
    assert (found["split"], found["stories"], found["unlabelled"]) == ("test", 2, 1)
    assert list(found["top"]) == ["1", "3", "5", "10"]
    assert found["top"]["3"]["f1"] == {"value": 72.73, "low": 40, "high": 100}
    assert found["top"]["3"]["tag_recall"]["value"] == 75
    assert [tag["tag"] for tag in found["tags"]] == ["a", "b", "c", "z"]
    assert "difference" not in found


@pytest.mark.parametrize(("split", "stories"), [("all", 3), ("val", 1), ("validation", 1)])
def test_another_split_can_be_chosen(figures, split, stories):
    assert figures("--split", split)["stories"] == stories


def test_a_table_without_splits_is_measured_whole(figures, tmp_path):
    (tmp_path / "plain.csv").write_text(f"plot,tags\n{TEXT},a\n{TEXT},b\n")
    found = figures(table="plain.csv")
    assert (found["split"], found["stories"]) == ("all", 2)


def test_two_models_are_compared_on_the_same_stories(figures):
    gain = figures("--against", "xyz")["difference"]["3"]["f1"]
    assert gain == {"value": round(200 * (4 - 1) / 11, 2), "low": 0, "high": 100}


def test_the_table_shows_figures_gains_and_tags(run):
    shown = run("evaluate", "films.csv", "--model", "abc", "--against", "xyz").stdout
    for part in ("Split test: 2 stories", "72.7 (40.0 to 100.0)", "over xyz", "+54.5", "Each tag"):
        assert part in shown


def test_the_extension_picks_the_format(run, figures, tmp_path):
    assert run("evaluate", "films.csv", "--model", "abc", "-o", "out.json").stdout == ""
    assert json.loads((tmp_path / "out.json").read_text()) == figures()


def test_a_saved_report_is_the_same_from_any_terminal(run, tmp_path, monkeypatch):
    run("evaluate", "films.csv", "--model", "abc", "-o", "plain.txt")
    monkeypatch.setenv("COLUMNS", "30")
    monkeypatch.setenv("FORCE_COLOR", "1")
    run("evaluate", "films.csv", "--model", "abc", "-o", "narrow.txt")
    assert (tmp_path / "narrow.txt").read_bytes() == (tmp_path / "plain.txt").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["films.csv", "--split", "tset"], "found: test, val"),
        (["films.csv", "--against", "typo"], "typo: not a model"),
        (["films.csv", "--tags-column", "shelf"], "shelf"),
        (["films.csv", "--format", "json", "-o", "films.csv"], "also an input"),
        (["gone.csv"], "gone.csv"),
    ],
)
def test_a_bad_input_is_named_in_one_line(run, arguments, cause):
    outcome = run("evaluate", "--model", "abc", *arguments)
    (line,) = outcome.stderr.splitlines()
    assert (outcome.exit_code, outcome.stdout) == (1, "")
    assert cause in line
