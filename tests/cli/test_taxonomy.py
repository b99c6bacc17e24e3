import json

import pytest


@pytest.fixture
def filled(run, examples, default_library):
    assert run("library", "add", examples / "synopses", examples / "screenplays").exit_code == 0
    return default_library


def taxonomy(run, *arguments, **options):
    outcome = run("taxonomy", *arguments, "--format", "json", **options)
    assert outcome.exit_code == 0, outcome.stderr
    return json.loads(outcome.stdout)


def test_json_gives_each_story_a_membership_of_each_cluster(run, filled):
    result = taxonomy(run, "--clusters", 3)
    assert all({"name", "size", "tags", "examples"} <= set(each) for each in result["clusters"])
    assert sum(cluster["size"] for cluster in result["clusters"]) == len(result["stories"])
    for story in result["stories"]:
        assert len(story["memberships"]) == 3
        assert sum(story["memberships"]) == pytest.approx(1, abs=0.001)


def test_the_table_and_the_page_show_the_clusters(run, filled, tmp_path):
    names = [cluster["name"] for cluster in taxonomy(run)["clusters"]]
    assert run("taxonomy", "-o", tmp_path / "map.html").exit_code == 0
    for shown in (run("taxonomy").stdout, (tmp_path / "map.html").read_text(encoding="utf-8")):
        assert all(name in shown for name in names)


def test_the_papers_method_takes_only_screenplays(run, filled):
    result = taxonomy(run, "--method", "paper", "--m", 1.5, "--momentum", 0.2)
    stories = {story["id"]: story for story in result["stories"]}
    assert stories["night-audit"]["memberships"]
    assert "screenplay" in stories["dracula"]["skipped"]


def test_stories_are_placed_in_the_last_taxonomy(run, filled, examples):
    built = taxonomy(run, "--clusters", 2)
    text = (examples / "synopses" / "dracula.txt").read_bytes()
    placed = taxonomy(run, "Night Audit", "-", stdin=text)
    before = {story["id"]: story for story in built["stories"]}
    assert placed["clusters"] == built["clusters"]
    assert placed["stories"][0] == before["night-audit"]
    assert placed["stories"][1]["memberships"] == before["dracula"]["memberships"]


def test_a_story_is_placed_without_a_library_and_none_is_made(run, examples, default_library):
    assert "gothic" in run("taxonomy", examples / "synopses" / "dracula.txt").stdout
    assert not default_library.exists()


def test_a_library_without_a_taxonomy_uses_the_shipped_types(run, filled):
    outcome = run("taxonomy", "dracula")
    assert "gothic" in outcome.stdout and "no taxonomy yet" in outcome.stderr


def test_a_bad_story_does_not_stop_the_rest(run, examples):
    outcome = run("taxonomy", "missing.txt", examples / "synopses" / "dracula.txt", "-", stdin="")
    assert outcome.exit_code == 1 and "missing.txt" in outcome.stderr
    assert "gothic" in outcome.stdout and "skipped" in outcome.stdout


def test_building_needs_a_library(run):
    outcome = run("taxonomy")
    assert outcome.exit_code == 1 and "fabula library add" in outcome.stderr


def test_more_clusters_than_stories_is_an_error(run, filled):
    outcome = run("taxonomy", "--clusters", 50)
    assert outcome.exit_code == 1 and "or fewer" in outcome.stderr


def test_the_library_is_never_overwritten(run, filled):
    assert run("taxonomy", "--format", "json", "-o", filled).exit_code == 1


@pytest.mark.parametrize(
    "words",
    ["--clusters 0", "--clusters many", "--m 1", "--momentum 0.5", "--seed -1", "x --clusters 3"],
)
def test_wrong_usage_exits_with_2(run, words):
    assert run("taxonomy", *words.split()).exit_code == 2
